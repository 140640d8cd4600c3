// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The memory that is promised on a microcontroller. */
#include "../../kunit/suites/suite.h"

KEYMIX_KEY(id, (uint32_t, number, 32));
KEYMIX_MAP(ids, id, uint32_t);

static void sixty_four_entries_of_two_words_take_1120_bytes(struct kunit *test)
{
	static KEYMIX_MAP_STORAGE(ids, 64) storage;
	struct ids map;
	struct id key;

	KUNIT_EXPECT_LE(test, sizeof(storage) + sizeof(map), 1120);
	KUNIT_ASSERT_EQ(test, ids_init(&map, &storage, sizeof(storage), 1), 0);
	for (uint32_t i = 0; i < 64; i++) {
		KUNIT_ASSERT_EQ(test, id_pack(&key, i), 0);
		KUNIT_EXPECT_EQ(test, ids_insert(&map, &key, &i), 0);
	}
}

static void a_pool_of_16_places_takes_under_450_bytes(struct kunit *test)
{
	KUNIT_EXPECT_LE(test, sizeof(KEYMIX_POOL_STORAGE(16)) + sizeof(struct keymix_pool), 450);
}

SUITE(memory, KUNIT_CASE(sixty_four_entries_of_two_words_take_1120_bytes),
      KUNIT_CASE(a_pool_of_16_places_takes_under_450_bytes));
