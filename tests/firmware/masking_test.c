// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* On the cores whose writers hold interrupts off for a moment. */
#include "../../kunit/suites/maps.h"
#include "../../kunit/suites/suite.h"

/* Let interrupts in or hold them off, and return whether they were let in before. */
static bool allow_interrupts(bool allow)
{
	uintptr_t was;

#if defined(__AVR__)
	__asm__ __volatile__("in %A0, 0x3f\n\tout 0x3f, %A1" : "=&r"(was) : "r"(allow << 7));
	return was & 0x80;
#elif defined(__riscv)
	__asm__ __volatile__(".option arch, +zicsr\n\tcsrrw %0, mstatus, %1"
			     : "=r"(was)
			     : "r"(allow << 3));
	return was & 8;
#else
	__asm__ __volatile__("mrs %0, primask\n\tmsr primask, %1" : "=&r"(was) : "r"(!allow));
	return !was;
#endif
}

static void a_write_leaves_interrupts_as_they_were(struct kunit *test)
{
	static KEYMIX_MAP_STORAGE(words, 2) storage;
	struct words map;

	KUNIT_ASSERT_EQ(test, words_init(&map, &storage, sizeof(storage), 1), 0);
	for (uint32_t allow = 0; allow < 2; allow++) {
		allow_interrupts(allow);
		KUNIT_EXPECT_EQ(test, words_update(&map, MODEL_INSERT, allow, 1), 0);
		KUNIT_EXPECT_EQ(test, allow_interrupts(false), allow);
	}
}

SUITE(masking, KUNIT_CASE(a_write_leaves_interrupts_as_they_were));
