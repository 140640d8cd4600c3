/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The map's protocol on a weakly ordered machine, for spin: every sequence of
 * UPDATES updates against one lookup of key 0, in every order that the barriers
 * allow. -DNO_W1 and the like take a barrier out, and must lead to an error.
 *
 * The writer stores to mine[]. A cell reaches seen[] at any later time, and all
 * have by the end of a fence, which stands for a release too.
 * The reader makes its loads in any order that its own barriers allow, even the
 * slot's before the word's, by guessing the slot.
 */
#define UPDATES 4
#define SLOTS 4
#define PILOTS 3
#define FREE 9

/* Keys 0 and 1 share bucket 0. Key 2 has bucket 1. */
#define BUCKET(key) ((key) / 2)
#define TARGET(key, word) (((key) + (word) % PILOTS * ((key) == 1 -> 2 : 1)) % SLOTS)

#define WORD(bucket) (bucket)
#define TAG(slot) (2 + 4 * (slot))
#define KEY(slot) (3 + 4 * (slot))
#define LOW(slot) (4 + 4 * (slot))
#define HIGH(slot) (5 + 4 * (slot))
/* Update n gives its key the value n. This stands for the object that it points to. */
#define OBJECT(value) (17 + (value))
#define CELLS (18 + UPDATES)

byte mine[CELLS], seen[CELLS];
byte value_of[3], slot_of[3]; /* the writer's own knowledge; a value of 0 is absent */
byte allowed = 1; /* a bit for each value that key 0 has had during the lookup */
bool looking;
hidden byte i;

#ifdef ONE_WORD
#define WHOLE true
#else
#define WHOLE false
#endif

/* A bare key is its own tag, and has no cell: the reader always finds key 0 there. */
#ifdef BARE
#define TAG_OF(key) (key)
#define STORED(key) 0
#else
#define TAG_OF(key) BUCKET(key)
#define STORED(key) (key)
#endif

inline fence()
{
	d_step { for (i : 0 .. CELLS - 1) { seen[i] = mine[i] } skip }
}

inline fill(slot, key)
{
	/* Until a fence, the order of stores makes no difference here. */
	d_step { mine[KEY(slot)] = STORED(key); mine[LOW(slot)] = value_of[key];
		 mine[HIGH(slot)] = (WHOLE -> 0 : value_of[key]) }
#ifndef NO_W1
	fence();
#endif
	mine[TAG(slot)] = TAG_OF(key)
}

inline publish(bucket, word)
{
#ifndef NO_W3
	fence();
#endif
	mine[WORD(bucket)] = word + PILOTS;
#ifndef NO_W4
	fence()
#endif
}

#define MEMBER(key) (BUCKET(key) == bucket && value_of[key])
#define HAS_ROOM(key, word) (!MEMBER(key) || mine[TAG(TARGET(key, word))] == FREE)
#define FITS(word) (HAS_ROOM(0, word) && HAS_ROOM(1, word) && HAS_ROOM(2, word) && \
		    !(MEMBER(0) && MEMBER(1) && TARGET(0, word) == TARGET(1, word)))
#define WITH_PILOT(step) (mine[bucket] - mine[bucket] % PILOTS + (mine[bucket] + step) % PILOTS)

/* commit(). A claim is left out: to a reader, a claimed slot is a free one. */
inline move()
{
	if
	:: atomic { FITS(WITH_PILOT(1)) -> word = WITH_PILOT(1) }
	:: atomic { FITS(WITH_PILOT(2)) -> word = WITH_PILOT(2) }
	:: else -> goto done
	fi;
	for (other : 0 .. 2) {
		if
		:: MEMBER(other) -> fill(TARGET(other, word), other)
		:: else
		fi
	}
	publish(bucket, word);
	d_step {
		for (other : 0 .. 2) {
			if
			:: MEMBER(other) ->
				if
				:: slot_of[other] != FREE -> mine[TAG(slot_of[other])] = FREE
				:: else
				fi;
				slot_of[other] = TARGET(other, word)
			:: else
			fi
		}
		other = 0
	}
#ifndef NO_SECOND_PUBLISH
	publish(bucket, word + PILOTS);
#endif
	word = 0
}

inline become(value)
{
	value_of[key] = value;
	allowed = allowed | (key == 0) << value
}

proctype writer()
{
	byte update, key, bucket, other, word;

	for (update : 1 .. UPDATES) {
		atomic { select (key : 0 .. 2); bucket = BUCKET(key) }
		if
		:: atomic { value_of[key] -> become(0) } /* remove */
			mine[TAG(slot_of[key])] = FREE;
			slot_of[key] = FREE;
#ifndef NO_REMOVAL_PUBLISH
			publish(bucket, mine[bucket])
#endif
		:: value_of[key] -> move() /* make way for another bucket */
		:: d_step { become(update); mine[OBJECT(update)] = 1 } /* insert or set */
			if
			:: slot_of[key] != FREE && WHOLE ->
#ifndef NO_W2
				fence();
#endif
				mine[LOW(slot_of[key])] = update
			:: slot_of[key] == FREE && mine[TAG(TARGET(key, mine[bucket]))] == FREE ->
				slot_of[key] = TARGET(key, mine[bucket]);
				fill(slot_of[key], key)
			:: else -> move()
			fi
		fi;
		/* The update may be over for everyone before the lookup begins. */
		if
		:: atomic { !looking -> fence(); allowed = 1 << value_of[0] }
		:: true
		fi
	}
done:	skip
}

inline load(to, cell, flag)
{
	if
	:: seen[cell] != mine[cell] -> seen[cell] = mine[cell]
	:: true
	fi;
	to = seen[cell];
	loaded = loaded | flag
}

#define GOT(flags) ((loaded & (flags)) == (flags))
#define BEFORE 1
#define TAGGED 2
#define ENTRY 28
#define AFTER 32

#ifdef NO_R1
#define R1 true
#else
#define R1 GOT(BEFORE)
#endif
#ifdef NO_R2
#define R2 R1
#else
#define R2 GOT(TAGGED)
#endif
#ifdef NO_R3
#define R3 GOT(TAGGED | BEFORE)
#else
#define R3 GOT(BEFORE | TAGGED | ENTRY)
#endif

/* A changed word means a retry, and a retry is this same lookup begun later. */
proctype reader()
{
	byte loaded, slot, before, tag, key, low, high, after, object;

	atomic { looking = true; select (slot : 0 .. PILOTS - 1) }
end:	do
	:: atomic { !GOT(BEFORE) -> load(before, WORD(0), BEFORE);
		    if :: TARGET(0, before) != slot -> goto retry :: else fi }
	:: atomic { !GOT(TAGGED) && R1 -> load(tag, TAG(slot), TAGGED) }
	:: atomic { !GOT(4) && R2 -> load(key, KEY(slot), 4) }
	:: atomic { !GOT(8) && R2 -> load(low, LOW(slot), 8) }
	:: atomic { !GOT(16) && R2 -> load(high, HIGH(slot), 16) }
	:: atomic { !GOT(AFTER) && R3 -> load(after, WORD(0), AFTER) }
	:: atomic { GOT(63) ->
		if
		:: before != after
		:: before == after && (tag != 0 || key != 0) -> assert(allowed & 1)
		:: else ->
			assert(low && allowed >> low & 1 && (WHOLE || high == low));
			load(object, OBJECT(low), 0);
			assert(object)
		fi;
		break }
	od;
retry:	atomic { loaded = 0; slot = 0; before = 0; tag = 0; key = 0; low = 0; high = 0; after = 0 }
}

init
{
	atomic {
		d_step {
			for (i : 0 .. SLOTS - 1) { mine[TAG(i)] = FREE }
			for (i : 0 .. 2) { slot_of[i] = FREE }
			skip
		}
		fence();
		run writer();
		run reader()
	}
}
