/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * KEYMIX_SPLIT(): an integer in up to four runs, f##_r1 to f##_r4, the most significant
 * first. A run that was not given repeats the first, and is not used.
 */
#ifndef KEYMIX_DETAIL_KINDS_SPLIT_H
#define KEYMIX_DETAIL_KINDS_SPLIT_H

#include <keymix/detail/kinds/number.h>

/* Keeps these macros' expansions out of an error message. */
#pragma GCC system_header

/* clang-format off */

#define KEYMIX_IN_LAYOUT_keymix_split ~, KEYMIX_AS_SPLIT
#define KEYMIX_IN_DESCRIPTOR_keymix_split ~, KEYMIX_AS_SPLIT
#define KEYMIX_IN_REGISTER_keymix_split ~, KEYMIX_AS_SPLIT
#define KEYMIX_AS_SPLIT(...) KEYMIX_TUPLE(KEYMIX_RUNS, KEYMIX_AS_SPLIT, __VA_ARGS__)
#define KEYMIX_AS_SPLIT_FACTS(in, o, f, role, before, type, name, first, unused, tag, ...)    \
	KEYMIX_SPLIT_FACTS(in, o, f, role, before, type, name,                                \
			   KEYMIX_SIXTH_OF(__VA_ARGS__, 5, 4, 3, 2, 1, ~),                    \
			   __VA_ARGS__, first, first, first, ~)
#define KEYMIX_SIXTH_OF(a, b, c, d, e, sixth, ...) sixth

/* A run's bits are those of the value from r##_rest up. */
#define KEYMIX_RUN_FACTS(in, o, f, r, n, ends)                                                \
	KEYMIX_BETWEEN(o, r, KEYMIX_FIRST_OF ends, KEYMIX_SECOND_OF ends),                    \
	r##_used = n <= f##_runs, KEYMIX_INTEGER_FACTS(r, uint64_t),                          \
	r##_top = r##_low - 1LL + r##_width, in##_PLACE(o, r),                                \
	r##_bits = (int64_t)(KEYMIX_RUN_BITS(r)), r##_size = r##_used ? +r##_width : 0
#define KEYMIX_EACH_RUN(m, in, o, f) \
	m(in, o, f, f##_r1, 1) m(in, o, f, f##_r2, 2) m(in, o, f, f##_r3, 3) m(in, o, f, f##_r4, 4)
#define KEYMIX_LESSER(a, b) (a < b ? a : b)
#define KEYMIX_GREATER(a, b) (a < b ? b : a)
#define KEYMIX_BITS_NEAR(in, o, f, r, n) | (r##_low / 64 == f##_low / 64 ? r##_bits : 0)
#define KEYMIX_APART(f, a, b) \
	(!f##_r##b##_used || f##_r##a##_top < f##_r##b##_low || f##_r##b##_top < f##_r##a##_low)

#define KEYMIX_SPLIT_FACTS(in, o, f, role, before, type, name, runs, one, two, three, four, ...) \
	KEYMIX_FACTS { f##_runs = runs, KEYMIX_RUN_FACTS(in, o, f, f##_r1, 1, one),           \
	KEYMIX_RUN_FACTS(in, o, f, f##_r2, 2, two), KEYMIX_RUN_FACTS(in, o, f, f##_r3, 3, three), \
	KEYMIX_RUN_FACTS(in, o, f, f##_r4, 4, four), f##_r4_rest = 0, f##_r3_rest = f##_r4_size, \
	f##_r2_rest = f##_r3_rest + f##_r3_size, f##_r1_rest = f##_r2_rest + f##_r2_size,     \
	f##_width = f##_r1_rest + f##_r1_size, KEYMIX_INTEGER_FACTS(f, type),                 \
	f##_low = KEYMIX_LESSER(KEYMIX_LESSER(f##_r1_low, f##_r2_low),                        \
				KEYMIX_LESSER(f##_r3_low, f##_r4_low)),                       \
	f##_top = KEYMIX_GREATER(KEYMIX_GREATER(f##_r1_top, f##_r2_top),                      \
				 KEYMIX_GREATER(f##_r3_top, f##_r4_top)),                     \
	f##_order = o##_keymix_order,                                                         \
	in##_TAKES(o, f, before, role, f##_low / 64,                                          \
		   0 KEYMIX_EACH_RUN(KEYMIX_BITS_NEAR, in, o, f), 0, KEYMIX_NUMBER_TEXT(f, name)), \
	KEYMIX_RANGE_FACTS(f), KEYMIX_BY_NAME(o, name, f, KEYMIX_SCATTERED(f))                \
	in##_MASK(o, f, name) in##_PASSES(f, before) };                                       \
	KEYMIX_ASSERT(f##_runs >= 2 && f##_runs <= 4, "keymix: field " #name " of " #o        \
		      " needs two to four ranges");                                           \
	KEYMIX_CHECK_WIDTH(in, o, f, name, type) KEYMIX_CHECK_PLACE(o, f, name)               \
	KEYMIX_ASSERT((KEYMIX_APART(f, 1, 2) && KEYMIX_APART(f, 1, 3) &&                      \
		      KEYMIX_APART(f, 1, 4) && KEYMIX_APART(f, 2, 3) && KEYMIX_APART(f, 2, 4) && \
		      KEYMIX_APART(f, 3, 4)), "keymix: field " #name " of " #o " overlaps itself");
#define KEYMIX_AS_SPLIT_CLAIM(o, f, signals) KEYMIX_EACH_RUN(KEYMIX_CLAIM_PART, ~, o, f)
#define KEYMIX_CLAIM_PART(in, o, f, r, n) KEYMIX_CLAIM_IF(f, n, r##_used, +r##_low, +r##_top)

#define KEYMIX_RUNS_TYPE KEYMIX_NUMBER_TYPE
#define KEYMIX_RUNS_MEMBER KEYMIX_NUMBER_MEMBER
#define KEYMIX_RUNS_MATCH KEYMIX_NUMBER_MATCH
#define KEYMIX_RUNS_TEST KEYMIX_NUMBER_TEST
#define KEYMIX_RUNS_BLAME KEYMIX_NUMBER_BLAME
#define KEYMIX_RUNS_PRINT KEYMIX_NUMBER_PRINT
#define KEYMIX_RUNS_GIVEN KEYMIX_NUMBER_GIVEN
#define KEYMIX_RUNS_DEFAULT KEYMIX_NUMBER_DEFAULT
#define KEYMIX_RUNS_PROBE KEYMIX_NUMBER_PROBE
#define KEYMIX_RUNS_TAKE KEYMIX_NUMBER_TAKE
#define KEYMIX_RUNS_CLEARER KEYMIX_NUMBER_CLEARER

/* The runs joined, as a value. A field of up to 32 bits is joined in 32 bits. */
#define KEYMIX_JOINED(f, type, runs) (type)keymix_sign_extend(0 runs, f##_width, f##_signed)
#define KEYMIX_JOIN(f, r, bits) \
	| (r##_used ? (KEYMIX_CHOOSE(f##_width > 32, uint64_t, uint32_t))bits << r##_rest : 0)
#define KEYMIX_PART_OF(r) (keymix_whole >> r##_rest & (uint64_t)r##_mask)
#define KEYMIX_READ_RUN(in, o, f, r, n) KEYMIX_JOIN(f, r, in##_READ(o, r, in##_GET(o, r)))
#define KEYMIX_GET_RUN(in, o, f, r, n) KEYMIX_JOIN(f, r, in##_GET(o, r))
#define KEYMIX_PUT_RUN(in, o, f, r, n)                                                        \
	if (r##_used) {                                                                       \
		in##_PUT(o, r, KEYMIX_PART_OF(r))                                             \
	}
#define KEYMIX_SET_RUN(in, o, f, r, n)                                                        \
	if (r##_used) {                                                                       \
		in##_SET(o, r, KEYMIX_PART_OF(r))                                             \
	}

#define KEYMIX_RUNS_READ(in, o, f, name, type) \
	keymix_self->name = KEYMIX_JOINED(f, type, KEYMIX_EACH_RUN(KEYMIX_READ_RUN, in, o, f));
#define KEYMIX_RUNS_PUT(in, o, f, name, type, before)                                         \
	{                                                                                     \
		const uint64_t keymix_whole = (uint64_t)keymix_self->name;                    \
											      \
		KEYMIX_EACH_RUN(KEYMIX_PUT_RUN, in, o, f)                                     \
	}

/* A descriptor's words between the runs are left alone. */
#define KEYMIX_OPEN_RUNS(open, in, o, f) \
	open(o, f, f##_low, f##_top, ~(0U KEYMIX_EACH_RUN(KEYMIX_WORDS_OF_RUN, in, o, f)))
#define KEYMIX_WORDS_OF_RUN(in, o, f, r, n)                                                   \
	| keymix_words_between(KEYMIX_WORD_WITH(o, f##_order, r##_low) - keymix_from,         \
			       KEYMIX_WORD_WITH(o, f##_order, r##_top) - keymix_from)
#define KEYMIX_RUNS_GETTER(in, o, f, name, type)                                              \
	KEYMIX_ALWAYS_INLINE type o##_get_##name(in##_SOURCE(o))                              \
	{                                                                                     \
		KEYMIX_OPEN_RUNS(in##_OPEN, in, o, f)                                         \
		return KEYMIX_JOINED(f, type, KEYMIX_EACH_RUN(KEYMIX_GET_RUN, in, o, f));     \
	}
#define KEYMIX_RUNS_SETTER(in, o, f, name, type)                                              \
	KEYMIX_SETTER int32_t o##_set_##name(in##_TARGET(o),                                  \
		KEYMIX_ARGUMENT(f##_signed) keymix_in)                                        \
	{                                                                                     \
		const uint64_t keymix_whole = KEYMIX_BITS_IN(keymix_in);                      \
											      \
		if (KEYMIX_MISFITS(f, keymix_in))                                             \
			return -KEYMIX_ERANGE;                                                \
		{                                                                             \
			KEYMIX_OPEN_RUNS(in##_OPEN_TARGET, in, o, f)                          \
			KEYMIX_EACH_RUN(KEYMIX_SET_RUN, in, o, f)                             \
			in##_CLOSE(o, f)                                                      \
		}                                                                             \
		return 0;                                                                     \
	}

/* clang-format on */

#endif
