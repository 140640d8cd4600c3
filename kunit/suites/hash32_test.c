// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "suite.h"

#define KEYMIX_W 32
#include "hash_cases.h"

/*
 * A long run of zeros soon makes a word of the state 0. An input that starts with
 * the secret does so at once. The position of a later 1 must still count.
 */
static void a_state_does_not_stick_in_a_run_of_zeros(struct kunit *test)
{
	KEYMIX_WORD of_bytes[4], of_fields[4];
	struct KEYMIX_HASH h;

	use_seed(13);
	for (uint32_t place = 0; place < 4; place++) {
		begin(&h);
		for (uint32_t i = 0; i < 20; i++) {
			uint32_t word = i ? i == 2 + 4 * place : seed.secret32[0];

			store_word(data + 4 * i, word);
			append(&h, word);
		}
		of_bytes[place] = hash(data, 80);
		of_fields[place] = end(&h);
	}
	KUNIT_EXPECT_TRUE(test, all_differ(of_bytes, 4));
	KUNIT_EXPECT_TRUE(test, all_differ(of_fields, 4));
}

SUITE(hash32, CASES, KUNIT_CASE(a_state_does_not_stick_in_a_run_of_zeros));
