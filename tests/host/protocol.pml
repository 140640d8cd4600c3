/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * detail/map_write.h and detail/map_read.h on a weakly ordered machine, for spin.
 *
 * First the writer makes any sequence of UPDATES updates, and logs each store. Then a
 * reader looks up key 0, starting after any of them. Each of its loads may return any
 * store in the log that the barriers do not rule out. Readers store nothing that
 * decides an answer, so this covers every interleaving and every reordering.
 *
 * The barriers are the weakest of the kernel's and C11's. A fence orders only loads, or
 * only stores. A release does not order what follows it. Each update may come from
 * another thread, so no fence outlasts its update.
 *
 * It is the code of a 32-bit target, where R2 is only the order that an address gives, and
 * R4 also serves as R3. -DWORD64 gives that of a 64-bit one, which has filters, a first step
 * with no branch, and acquires that need no help from R4. -DWIDE gives values of two words.
 * -DNO_R1 and its like take a part out, and must lead to an error.
 */
#ifndef UPDATES
#define UPDATES 4
#endif
#define LOG (4 + 9 * UPDATES)

/* A key is two words. Half of key 1 and half of key 2 make key 0, and so does an unused entry. */
#define FIRST_WORD(key) ((key) / 2)
#define SECOND_WORD(key) ((key) % 2)
/* Keys 0 and 1 have bucket 0. The others' filter bits and key 2's bucket are chosen at the start. */
#define BUCKET(key) ((key) == 2 && !one_bucket -> 1 : 0)
#define BIT(key) ((key) && !one_bit -> 2 : 1)
#define INDEX(link) ((link) / 4)
#define FILTER(link) ((link) % 4)

/* The cells of memory. Each bucket has a version of its own, which is the harder case. */
#define VERSION(bucket) (bucket)
#define HEAD(bucket) (2 + (bucket))
#define REPLACING 4
#define SPARE 3 /* as the index of an entry */
#define LOW(index) (5 + (index))
#define HIGH(index) (9 + (index))
#define KEY_FIRST(index) (13 + (index))
#define KEY_SECOND(index) (16 + (index))
#define NEXT(index) (19 + (index))
#define CELLS 22

/* The log. Its element 0 stands for the zeros that all cells begin with. */
byte cell[LOG], stored[LOG];
byte fenced[LOG]; /* a load of this store and a read fence show all stores before that one */
bool released[LOG];
byte length = 1, last_fence;

bool one_bucket, one_bit;
byte memory[CELLS], free; /* as the writer sees them */

/* What the lookup may answer. Update n gives its key the value n, and 0 is a miss. */
byte current, allowed, home;
bool started;
/* A value is also a pointer, whose target was written just before this point in the log. */
byte target_written[UPDATES + 1];

/* The reader sees all stores before floor, and may write where others wrote before acquired. */
byte floor, acquired, last_read[CELLS];
/* What those two become at R4, and the floor of a load whose address came from the bucket. */
byte after_fence, last_release, linked_floor;
hidden byte i;

inline store(c, value)
{
	cell[length] = c; stored[length] = value; fenced[length] = last_fence;
	memory[c] = stored[length]; length++
}

inline release(c, value)
{
	store(c, value); fenced[length - 1] = length - 1; released[length - 1] = true
}

inline write_fence()
{
	last_fence = length
}

#ifdef NO_W1
#define W1 store
#else
#define W1 release
#endif
#ifdef NO_W2
#define W2 store
#else
#define W2 release
#endif
#ifdef NO_W3
#define W3 store
#else
#define W3 release
#endif
#ifdef NO_W4
#define W4() skip
#else
#define W4() write_fence()
#endif
#ifdef NO_W4_AGAIN
#define W4_AGAIN() skip
#else
#define W4_AGAIN() write_fence()
#endif
#ifdef NO_W5
#define W5 store
#else
#define W5 release
#endif

inline version_raise(bucket, step)
{
	W3(VERSION(bucket), memory[VERSION(bucket)] + step); W4()
}

inline store_value(index)
{
	store(LOW(index), n);
#ifdef WIDE
	store(HIGH(index), n)
#endif
}

/* Leaves link at 0 on a miss. */
inline search()
{
	from = HEAD(BUCKET(key));
	do
	:: link = memory[from];
	   if
	   :: !(link & BIT(key)) -> link = 0; break
	   :: (link & BIT(key)) && memory[KEY_FIRST(INDEX(link))] == FIRST_WORD(key) &&
	      memory[KEY_SECOND(INDEX(link))] == SECOND_WORD(key) -> break
	   :: else -> from = NEXT(INDEX(link))
	   fi
	od;
	skip
}

inline map_link()
{
	link = free; free = memory[NEXT(INDEX(link))];
	W4_AGAIN();
	store(KEY_FIRST(INDEX(link)), FIRST_WORD(key));
	store(KEY_SECOND(INDEX(link)), SECOND_WORD(key));
	store_value(INDEX(link));
	store(NEXT(INDEX(link)), memory[HEAD(BUCKET(key))]);
	W1(HEAD(BUCKET(key)), INDEX(link) * 4 | FILTER(memory[HEAD(BUCKET(key))]) | BIT(key))
}

inline map_unlink()
{
	W2(from, memory[NEXT(INDEX(link))]);
#ifndef NO_RAISE_ON_REMOVAL
	version_raise(BUCKET(key), 2);
#endif
	store(NEXT(INDEX(link)), free); free = link;
#ifdef WIDE
	store_value(SPARE) /* as a cache's put does with its victim */
#endif
}

inline map_replace()
{
#ifdef WIDE
	W4_AGAIN();
	store_value(SPARE);
	store(REPLACING, INDEX(link));
	version_raise(BUCKET(key), 1);
	store_value(INDEX(link));
	version_raise(BUCKET(key), 1)
#else
	W5(LOW(INDEX(link)), n)
#endif
}

inline free_all_entries()
{
	store(NEXT(2), 0); store(NEXT(1), 2 * 4 + 1); store(NEXT(0), 1 * 4 + 1); free = 1
}

inline map_clear()
{
	store(HEAD(0), 0); store(HEAD(1), 0);
#ifndef NO_RAISE_ON_CLEAR
	version_raise(0, 2); version_raise(1, 2);
#endif
	free_all_entries()
}

/* Begin at the oldest store that the reader may still see, and go on to any later one. */
inline load_after(least, c, to)
{
	d_step {
		at = last_read[c];
		for (i : at + 1 .. (least > floor -> least : floor) - 1) { at = (cell[i] == c -> i : at) }
		skip
	}
	do
	:: d_step {
		later = 0;
		for (i : at + 1 .. length - 1) { later = (!later && cell[i] == c -> i : later) }
		skip
	   }
	   if
	   :: later -> at = later
	   :: break
	   fi
	od;
	last_read[c] = at; later = 0;
	after_fence = (fenced[at] > after_fence -> fenced[at] : after_fence);
#ifndef WORD64
	last_release = (released[at] && at > last_release -> at : last_release);
#endif
	to = stored[at]
}

#define load(c, to) load_after(0, c, to)
#define load_linked(c, to) load_after(linked_floor, c, to)

inline dereference(c, to)
{
	load(c, to); linked_floor = fenced[at]
}

inline acquire(c, to)
{
	load(c, to);
	floor = (fenced[at] > floor -> fenced[at] : floor);
	acquired = (released[at] && at > acquired -> at : acquired)
}

#ifdef NO_R1
#define R1 load
#else
#define R1 acquire
#endif
#ifdef NO_R2
#define R2 load
#elif defined(WORD64)
#define R2 acquire
#else
#define R2 dereference
#endif
#if defined(NO_R3) || !defined(WORD64)
#define R3 load_linked
#else
#define R3 acquire
#endif

inline read_value()
{
#ifdef WIDE
	source = INDEX(link);
#ifndef NO_SPARE
	if
	:: version % 2 -> load(REPLACING, word); source = (word == source -> SPARE : source)
	:: else
	fi;
#endif
	/* The spare entry's address comes from no link. */
	linked_floor = (source == SPARE -> 0 : linked_floor);
	load_linked(LOW(source), low); load_linked(HIGH(source), high)
#else
	R3(LOW(INDEX(link)), low); high = low
#endif
}

/* One attempt. Another would be the same, from a later start. */
inline lookup()
{
	R1(VERSION(0), version);
	R2(HEAD(0), link);
	if
	:: !(link & BIT(0)) -> goto answer
	:: else
	fi;
#ifdef WORD64
	load(NEXT(INDEX(link)), source); load(KEY_FIRST(INDEX(link)), word);
	link = (word != FIRST_WORD(0) -> source : link);
#endif
	/* A chain here has at most 3 entries, as a real one has 16. */
	do
	:: (link & BIT(0)) && steps < 3 ->
		load_linked(KEY_FIRST(INDEX(link)), word);
		load_linked(KEY_SECOND(INDEX(link)), source);
		if
		:: word == FIRST_WORD(0) && source == SECOND_WORD(0) -> hit = true; read_value(); break
		:: else -> load_linked(NEXT(INDEX(link)), link); steps++
		fi
	:: else -> break
	od;
#ifndef NO_R4
	floor = (after_fence > floor -> after_fence : floor);
	/* The caller's stores follow a branch on the load below, so they are ordered too. */
	acquired = (last_release > acquired -> last_release : acquired);
#endif
	load(VERSION(0), word);
	if
	:: word != version -> goto done
	:: else
	fi;
answer:
	assert(low == high && hit == (low != 0) && (allowed & 1 << low));
	assert(acquired >= target_written[low]);
	/* For a walk: if the key is there throughout, its entry has it, and a lookup ends there. */
	if
	:: !(allowed & 1) ->
		load(KEY_FIRST(home), word); load(KEY_SECOND(home), source);
		assert(INDEX(link) == home && !word && !source)
	:: else
	fi;
done:
	skip
}

inline may_start_lookup()
{
	if
	:: !started -> started = true; floor = length; acquired = length; allowed = 1 << current
	:: true
	fi
}

init
{
	byte n, key, from, link, at, later, version, word, source, low, high, steps;
	bool hit;

	atomic {
		select(one_bucket : 0 .. 1);
#ifdef WORD64
		select(one_bit : 0 .. 1);
#else
		one_bit = true;
#endif
		free_all_entries();
		for (n : 1 .. UPDATES) {
			may_start_lookup();
			last_fence = 0;
			target_written[n] = length;
			select(key : 0 .. 2);
			d_step { search() }
			/* A cache's put is an unlink and a link, and a copy is a run of links. */
			if
			:: d_step { !link -> map_link(); current = (key -> current : n);
				    home = (key -> home : INDEX(link)) }
			:: d_step { link -> map_replace(); current = (key -> current : n) }
			:: d_step { link -> map_unlink(); current = (key -> current : 0) }
			:: d_step { !key && n > 1 -> map_clear(); current = 0 }
			fi;
			allowed = allowed | 1 << current
		}
		if
		:: started -> lookup()
		:: else
		fi
	}
}
