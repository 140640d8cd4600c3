// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include <linux/kernel.h>
#include <linux/packing.h>
#include <linux/string.h>

#include "bench.h"
#include "packing/jobs.h"
#include "race.h"

#define SLOTS 64U
#define CALLS 65536U

/* Buffers, and structs of any shape. */
static u64 buffers[SLOTS][8], structs[SLOTS][8];

static u64 digest(void)
{
	u64 sum = 0;

	for (u32 i = 0; i < SLOTS * 8; i++)
		sum = sum * 31 + buffers[i / 8][i % 8] + 7 * structs[i / 8][i % 8];
	return sum;
}

/*
 * The compiler knows neither the addresses nor the size, and must finish each call's
 * stores. An error ends the loop with a sum that no other contender has.
 */
#define JOB_LOOP(name, shape, verb, result)                                              \
	LOOP u64 name(void)                                                              \
	{                                                                                \
		uintptr_t n = #verb[0] == 's' ? 5 : KEYMIX_LAYOUT_BYTES(shape);          \
		u64 sum = 0;                                                             \
		for (u32 i = 0; i < CALLS; i++) {                                        \
			struct shape *all = (void *)structs[i % SLOTS];                  \
			u8 *bytes = (void *)buffers[i % SLOTS];                          \
			asm volatile("" : "+r"(all), "+r"(bytes), "+r"(n) : : "memory"); \
			if (#verb[0] == 'g')                                             \
				sum += (u32)(result);                                    \
			else if (result)                                                 \
				return race_nanoseconds();                               \
		}                                                                        \
		return sum + digest();                                                   \
	}

#define JOB(shape, verb, ours, by_hand)                      \
	JOB_LOOP(keymix_##shape##_##verb, shape, verb, ours) \
	JOB_LOOP(by_hand_##shape##_##verb, shape, verb, by_hand)
ALL_JOBS
#undef JOB

/* The kernel's packing() takes one field in each call. It warns of a misfit, and cuts it. */
#define QUIRKS (QUIRK_LITTLE_ENDIAN | QUIRK_LSW32_IS_FIRST)
#define UNPACK_FIELD(type, name, high, low)                             \
	err |= packing(bytes, &value, high, low, size, UNPACK, QUIRKS); \
	all->name = value;
#define PACK_FIELD(type, name, high, low) \
	value = all->name;                \
	err |= packing(bytes, &value, high, low, size, PACK, QUIRKS);

ALWAYS int unpack_with_packing(struct context *all, u8 *bytes, size_t size)
{
	int err = 0;
	u64 value;

	CONTEXT_FIELDS(UNPACK_FIELD);
	return err;
}

ALWAYS int pack_with_packing(u8 *bytes, size_t size, const struct context *all)
{
	int err = 0;
	u64 value;

	memset(bytes, 0, 32);
	CONTEXT_FIELDS(PACK_FIELD);
	return err;
}

JOB_LOOP(packing_unpack, context, unpack, unpack_with_packing(all, bytes, n))
JOB_LOOP(packing_pack, context, pack, pack_with_packing(bytes, n, all))

/* Random bytes, and the structs that @unpack makes of them. */
static void race_job(const char *row, const char *which, race_loop *unpack, race_loop *ours,
		     const char *peer, race_loop *theirs)
{
	const struct contender both[] = { THROUGHPUT_ONLY("keymix", ours),
					  THROUGHPUT_ONLY(peer, theirs) };
	u64 state = race_nanoseconds();

	for (u32 i = 0; i < SLOTS * 8; i++)
		buffers[i / 8][i % 8] = keymix_splitmix(&state) & ~0x80ULL;
	unpack();
	RACE(row, which, both, CALLS, true);
}

#define JOB(shape, verb, ours, by_hand)                                        \
	race_job("kernel: packing, against hand-written C", #shape " " #verb,  \
		 by_hand_##shape##_unpack, keymix_##shape##_##verb, "by hand", \
		 by_hand_##shape##_##verb);

static int race_all(void)
{
	const char *row = "kernel: a context of 20 fields, against packing()";

	ALL_JOBS;
	race_job(row, "unpack", by_hand_context_unpack, keymix_context_unpack, "packing()",
		 packing_unpack);
	race_job(row, "pack", by_hand_context_unpack, keymix_context_pack, "packing()",
		 packing_pack);
	return 0;
}
KERNEL_RACES(race_all);
