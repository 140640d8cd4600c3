// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * A reader and a writer, one in a timer interrupt and one in the main loop. Each
 * key has a version, which alone decides its answer. A lookup must give the
 * answer of some version that the key had while the lookup ran.
 */
#include <port.h>

#include "../../kunit/suites/suite.h"

#define KEYS 12
#define LANDINGS (sizeof(int) < 4 ? 1000 : 10000)
/* The longest wait for an interrupt: more than a lookup, so that any instruction can be hit. */
#define CYCLES (sizeof(int) < 4 ? 6000 : 800)
#define ABSENT 0
#define TORN 2

struct triple {
	uint32_t word[3];
};

KEYMIX_KEY(wide, (uint32_t, a, 32), (uint32_t, b, 32), (uint32_t, c, 32));
KEYMIX_MAP(triples, wide, struct triple);
KEYMIX_MAP(words, wide, uint32_t);

static union {
	KEYMIX_MAP_STORAGE(triples, KEYS) triples;
	KEYMIX_MAP_STORAGE(words, KEYS) words;
	KEYMIX_POOL_STORAGE(KEYS) pool;
} storage;
static struct triples triples;
static struct words words;
static struct keymix_pool pool;
static struct wide keys[KEYS];

struct subject {
	/*
	 * A key is absent at each multiple of this; its next update inserts it, and the
	 * rest set.
	 */
	uint8_t period;
	uint32_t mask; /* the bits of a value that it keeps */
	int32_t (*write)(uint8_t id, uint32_t value);
	uint32_t (*read)(uint8_t id);
};

/* A value of several words cannot be set in place, so each set moves its bucket. */
static int32_t write_triple(uint8_t id, uint32_t value)
{
	struct triple all = { { value, ~value, value } };

	return value ? triples_set(&triples, &keys[id], &all) : triples_remove(&triples, &keys[id]);
}

static uint32_t read_triple(uint8_t id)
{
	struct triple all;

	if (!triples_find(&triples, &keys[id], &all))
		return ABSENT;
	return all.word[0] == ~all.word[1] && all.word[0] == all.word[2] ? all.word[0] : TORN;
}

static int32_t write_word(uint8_t id, uint32_t value)
{
	return value ? words_set(&words, &keys[id], &value) : words_remove(&words, &keys[id]);
}

static uint32_t read_word(uint8_t id)
{
	uint32_t value = ABSENT;

	words_find(&words, &keys[id], &value);
	return value;
}

/* Half of the places take the pool's direct path. */
#define PLACE(id) (&(struct keymix_place){ KEYMIX_CPU + (id) / 4, (id) % 4 + (id) % 2 * 0x10000UL })

static int32_t write_place(uint8_t id, uint32_t value)
{
	return value ? keymix_pool_insert(&pool, PLACE(id), (void *)(uintptr_t)value) :
		       keymix_pool_remove(&pool, PLACE(id));
}

static uint32_t read_place(uint8_t id)
{
	return (uintptr_t)keymix_pool_find(&pool, PLACE(id));
}

static const struct subject *subject;
static uint8_t begun[KEYS], done[KEYS];
static uint32_t landings, wrong, old_answers, new_answers;
static bool interrupt_writes;
static uint8_t ended;
/* The key of the call that the main loop is in, or KEYS. */
static uint8_t busy;

/* The fences keep each access on its side of the calls around it. */
static void set(uint8_t *byte, uint8_t value)
{
	keymix_write_fence();
	KEYMIX_STORE(byte, value);
	keymix_write_fence();
}

static uint8_t get(const uint8_t *byte)
{
	keymix_read_fence();
	return KEYMIX_LOAD(byte);
}

/* Odd, and different in every byte from that of the next version or key. */
static uint32_t answer(uint8_t id, uint8_t version)
{
	if (!(version & (subject->period - 1)))
		return ABSENT;
	return ((version * 16UL + id + 1) * 0x9e3779b9 << 1 | 1) & subject->mask;
}

/* The main loop and the interrupt each have a state of their own. */
static uint16_t below(uint32_t *state, uint16_t limit)
{
	*state = *state * 1664525 + 1013904223;
	return (*state >> 16) * limit >> 16;
}

static void update(uint8_t id, uint8_t *mark)
{
	uint8_t version = done[id] + 1;
	uint32_t value = answer(id, version);
	int32_t err;

	set(&begun[id], version);
	set(mark, id);
	err = subject->write(id, value);
	set(mark, KEYS);
	set(&done[id], version);
	if (err)
		wrong++;
}

static void look_up(uint8_t id, uint8_t *mark)
{
	uint8_t first = get(&done[id]), version = first, last;
	uint32_t found;

	set(mark, id);
	found = subject->read(id);
	set(mark, KEYS);
	last = get(&begun[id]);
	while (version != last && found != answer(id, version))
		version++;
	if (found != answer(id, version))
		wrong++;
	else if (first != last)
		++*(version == first ? &old_answers : &new_answers);
}

void port_tick(void)
{
	static uint32_t state;
	uint8_t id = get(&busy), unused;

	if (id != KEYS) {
		if (interrupt_writes) {
			/* The key being read, and then enough others to reuse its slot. */
			for (uint8_t i = 0; i < 8; i++, id = below(&state, KEYS))
				update(id, &unused);
		} else {
			for (id = 0; id < KEYS; id++)
				look_up(id, &unused);
		}
		landings++;
	}
	if (landings < LANDINGS)
		port_timer_arm(2 + below(&state, CYCLES));
	else
		set(&ended, true);
}

static void race(struct kunit *test, const struct subject *what, bool writes)
{
	uint32_t state = 1;

	for (uint8_t id = 0; id < KEYS; id++) {
		KUNIT_ASSERT_EQ(test, wide_pack(&keys[id], id / 4, id / 2 % 2, 0x10000 + id % 2),
				0);
		begun[id] = 0;
		done[id] = 0;
	}
	subject = what;
	interrupt_writes = writes;
	landings = 0;
	wrong = 0;
	old_answers = 0;
	new_answers = 0;
	busy = KEYS;
	ended = false;

	port_timer_arm(2);
	while (!get(&ended))
		(writes ? look_up : update)(below(&state, KEYS), &busy);
	keymix_read_fence();

	port_print("# of ");
	port_print_number(landings, 10);
	port_print(" interrupts inside a call, old answers: ");
	port_print_number(old_answers, 10);
	port_print(", new answers: ");
	port_print_number(new_answers, 10);
	port_print("\n");
	KUNIT_EXPECT_EQ(test, wrong, 0);
	/* They landed on both sides of the store, or the load, that decides. */
	KUNIT_EXPECT_LE(test, LANDINGS / 100, old_answers);
	KUNIT_EXPECT_LE(test, LANDINGS / 100, new_answers);
}

static void race_triples(struct kunit *test, bool writes)
{
	static const struct subject what = { 4, UINT32_MAX, write_triple, read_triple };

	KUNIT_ASSERT_EQ(test, triples_init(&triples, &storage, sizeof(storage.triples), 1), 0);
	race(test, &what, writes);
}

static void race_words(struct kunit *test, bool writes)
{
	static const struct subject what = { 4, UINT32_MAX, write_word, read_word };

	KUNIT_ASSERT_EQ(test, words_init(&words, &storage, sizeof(storage.words), 2), 0);
	race(test, &what, writes);
}

static void race_places(struct kunit *test, bool writes)
{
	static const struct subject what = { 2, UINTPTR_MAX, write_place, read_place };

	KUNIT_ASSERT_EQ(test, keymix_pool_init(&pool, &storage, sizeof(storage.pool), 3), 0);
	race(test, &what, writes);
}

static void an_interrupt_reads_wide_values_during_updates(struct kunit *test)
{
	race_triples(test, false);
}

static void an_interrupt_reads_one_word_values_during_updates(struct kunit *test)
{
	race_words(test, false);
}

static void an_interrupt_reads_a_pool_during_updates(struct kunit *test)
{
	race_places(test, false);
}

static void an_interrupt_writes_wide_values_during_lookups(struct kunit *test)
{
	race_triples(test, true);
}

static void an_interrupt_writes_one_word_values_during_lookups(struct kunit *test)
{
	race_words(test, true);
}

static void an_interrupt_writes_a_pool_during_lookups(struct kunit *test)
{
	race_places(test, true);
}

/* clang-format off */
SUITE(interrupt,
	KUNIT_CASE(an_interrupt_reads_wide_values_during_updates),
	KUNIT_CASE(an_interrupt_reads_one_word_values_during_updates),
	KUNIT_CASE(an_interrupt_reads_a_pool_during_updates),
	KUNIT_CASE(an_interrupt_writes_wide_values_during_lookups),
	KUNIT_CASE(an_interrupt_writes_one_word_values_during_lookups),
	KUNIT_CASE(an_interrupt_writes_a_pool_during_lookups));
/* clang-format on */
