// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "map_model.h"
#include "suite.h"

#define CAPACITY 24

static KEYMIX_POOL_STORAGE(CAPACITY) storage;
static uint8_t contexts[MODEL_KEYS];

/* The indices lie on both sides of the ordered ones' end. */
static void place_number(struct keymix_place *place, uint32_t n)
{
	static const uint32_t kinds[] = { KEYMIX_CPU, KEYMIX_GPU, KEYMIX_USER_KIND + 3,
					  0xffffffff };
	static const uint32_t indices[] = { 0, 1, 7, 8, 256, 65536, 0x80000000, 0xffffffff };

	place->kind = kinds[n % 4];
	place->index = n < 32 ? indices[n / 4] : n / 4 * 1000;
}

static void *find(const struct keymix_pool *pool, uint32_t n)
{
	struct keymix_place place;

	place_number(&place, n);
	return keymix_pool_find(pool, &place);
}

static int32_t update(struct keymix_pool *pool, uint32_t verb, uint32_t n)
{
	struct keymix_place place;

	place_number(&place, n);
	return verb == MODEL_REMOVE ? keymix_pool_remove(pool, &place) :
				      keymix_pool_insert(pool, &place, &contexts[n]);
}

static void fill(struct kunit *test, struct keymix_pool *pool, void *memory, uint32_t capacity)
{
	KUNIT_ASSERT_EQ(test, keymix_pool_init(pool, memory, keymix_pool_bytes(capacity), 5), 0);
	for (uint32_t n = 0; n < capacity; n++)
		KUNIT_ASSERT_EQ(test, update(pool, MODEL_INSERT, n), 0);
}

static void a_pool_follows_the_model(struct kunit *test)
{
	static struct model model;
	struct keymix_pool pool;
	uint64_t state = 1;

	KUNIT_ASSERT_EQ(test, keymix_pool_init(&pool, &storage, sizeof(storage), 1), 0);
	KUNIT_ASSERT_EQ(test, keymix_pool_capacity(&pool), CAPACITY);
	model_clear(&model);
	for (uint32_t i = 0; i < ROUNDS(3000); i++) {
		uint32_t verb = random_below(&state, 2) ? MODEL_INSERT : MODEL_REMOVE;
		uint32_t n = random_below(&state, 2 * CAPACITY);
		int32_t want = model_update(&model, CAPACITY, verb, n, 1);

		KUNIT_ASSERT_EQ(test, update(&pool, verb, n), want);
		KUNIT_ASSERT_EQ(test, keymix_pool_count(&pool), model.count);
		for (n = i % 8; n < MODEL_KEYS; n += 8)
			KUNIT_ASSERT_TRUE(test, find(&pool, n) ==
							(model.stamps[n] ? &contexts[n] : NULL));
	}
}

static void a_walk_by_kind_may_remove_its_place(struct kunit *test)
{
	struct keymix_place place;
	struct keymix_pool pool;
	void *context;

	fill(test, &pool, &storage, CAPACITY);
	for (uint32_t n = 0; n < 4; n++) {
		uint32_t cursor = 0, visits = 0, kind;

		place_number(&place, n);
		kind = place.kind;
		while ((context = keymix_pool_next(&pool, kind, &cursor, &place))) {
			KUNIT_EXPECT_TRUE(test, place.kind == kind);
			KUNIT_EXPECT_TRUE(test, keymix_pool_find(&pool, &place) == context);
			KUNIT_EXPECT_EQ(test, keymix_pool_remove(&pool, &place), 0);
			visits++;
		}
		KUNIT_EXPECT_EQ(test, visits, CAPACITY / 4);
	}
	KUNIT_EXPECT_EQ(test, keymix_pool_count(&pool), 0);
}

static void a_copy_needs_an_empty_pool_with_room(struct kunit *test)
{
	static KEYMIX_POOL_STORAGE(10) small_storage;
	struct keymix_pool small, large;

	fill(test, &small, &small_storage, 10);
	fill(test, &large, &storage, 1);
	KUNIT_EXPECT_EQ(test, keymix_pool_copy(&large, &small), -KEYMIX_EEXIST);
	KUNIT_ASSERT_EQ(test, update(&large, MODEL_REMOVE, 0), 0);
	KUNIT_EXPECT_EQ(test, keymix_pool_copy(&large, &small), -KEYMIX_ENOSPC);

	KUNIT_ASSERT_EQ(test, keymix_pool_init(&large, &storage, sizeof(storage), 2), 0);
	KUNIT_EXPECT_EQ(test, keymix_pool_copy(&large, &small), 0);
	for (uint32_t n = 0; n < MODEL_KEYS; n++)
		KUNIT_EXPECT_TRUE(test, find(&large, n) == (n < 10 ? &contexts[n] : NULL));
}

static void bad_storage_and_a_null_context_are_refused(struct kunit *test)
{
	static const struct keymix_place place = { KEYMIX_DMA, 0 };
	struct keymix_pool pool;

	fill(test, &pool, &storage, 2);
	KUNIT_EXPECT_EQ(test, keymix_pool_init(&pool, &storage, KEYMIX_POOL_BYTES(1) - 1, 1),
			-KEYMIX_EINVAL);
	KUNIT_EXPECT_EQ(test,
			keymix_pool_init(&pool, (uint8_t *)&storage + 1, sizeof(storage) - 1, 1),
			-KEYMIX_EINVAL);
	KUNIT_EXPECT_EQ(test, keymix_pool_init(&pool, &storage, -22, 1), -KEYMIX_EINVAL);
	KUNIT_EXPECT_EQ(test, keymix_pool_bytes(0x100000005), 0);
	KUNIT_EXPECT_EQ(test, keymix_pool_insert(&pool, &place, NULL), -KEYMIX_EINVAL);
	KUNIT_EXPECT_TRUE(test, find(&pool, 1) == &contexts[1]);
}

static void a_walk_of_one_kind_gives_small_indices_in_order(struct kunit *test)
{
	static const uint32_t kinds[] = { KEYMIX_CPU, KEYMIX_NVME, KEYMIX_USER_KIND + 1 };
	static const uint32_t added[] = { 900, 5, 0, 7, 2 }, wanted[] = { 0, 2, 5, 7, 900 };
	struct keymix_place place;
	struct keymix_pool pool;

	KUNIT_ASSERT_EQ(test, keymix_pool_init(&pool, &storage, sizeof(storage), 1), 0);
	for (uint32_t k = 0; k < ARRAY_SIZE(kinds); k++) {
		uint32_t cursor = 0;

		for (uint32_t i = 0; i < ARRAY_SIZE(added); i++) {
			place.kind = kinds[k];
			place.index = added[i];
			KUNIT_ASSERT_EQ(test, keymix_pool_insert(&pool, &place, contexts), 0);
		}
		for (uint32_t i = 0; i < ARRAY_SIZE(wanted); i++)
			KUNIT_EXPECT_TRUE(test,
					  keymix_pool_next(&pool, kinds[k], &cursor, &place) &&
						  place.index == wanted[i]);
		KUNIT_EXPECT_FALSE(test, keymix_pool_next(&pool, kinds[k], &cursor, &place));
	}
}

static void a_static_pool_before_init_misses_and_refuses_writes(struct kunit *test)
{
	static struct keymix_pool pool;
	struct keymix_place place;
	uint32_t cursor = 0;

	KUNIT_EXPECT_FALSE(test, find(&pool, 0) || keymix_pool_next(&pool, 0, &cursor, &place));
	KUNIT_EXPECT_EQ(test, update(&pool, MODEL_INSERT, 0), -KEYMIX_EINVAL);
	KUNIT_EXPECT_EQ(test, update(&pool, MODEL_REMOVE, 0), -KEYMIX_EINVAL);
}

SUITE(pool, KUNIT_CASE(a_walk_of_one_kind_gives_small_indices_in_order),
      KUNIT_CASE(a_static_pool_before_init_misses_and_refuses_writes),
      KUNIT_CASE(a_pool_follows_the_model), KUNIT_CASE(a_walk_by_kind_may_remove_its_place),
      KUNIT_CASE(a_copy_needs_an_empty_pool_with_room),
      KUNIT_CASE(bad_storage_and_a_null_context_are_refused));
