/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * KEYMIX_SPLIT(): an integer in up to four runs, f##_r1 to f##_r4, the most significant
 * first. A run that was not given repeats the first, and is not used.
 */
#ifndef KEYMIX_DETAIL_KINDS_SPLIT_H
#define KEYMIX_DETAIL_KINDS_SPLIT_H

#include <keymix/detail/kinds/scattered.h>

#pragma GCC system_header
/* clang-format off */

#define KEYMIX_IN_LAYOUT_keymix_split KEYMIX_RUNS, KEYMIX_AS_SPLIT
#define KEYMIX_IN_REGISTER_keymix_split KEYMIX_RUNS, KEYMIX_AS_SPLIT
#define KEYMIX_AS_SPLIT_FACTS(role, in, o, f, before, type, name, first, unused, tag, ...)    \
	KEYMIX_SPLIT_FACTS(role, in, o, f, before, type, name,                                \
			   KEYMIX_SIXTH_OF(__VA_ARGS__, 5, 4, 3, 2, 1, ~),                    \
			   __VA_ARGS__, first, first, first, ~)
#define KEYMIX_SIXTH_OF(a, b, c, d, e, sixth, ...) sixth

/* A run's bits are those of the value from r##_rest up. */
#define KEYMIX_RUN_FACTS(o, f, r, n, ends)                                                    \
	KEYMIX_BETWEEN(o, r, KEYMIX_FIRST_OF ends, KEYMIX_SECOND_OF ends),                    \
	r##_used = n <= f##_runs, r##_top = r##_low - 1LL + r##_width,                        \
	r##_size = r##_used ? +r##_width : 0
#define KEYMIX_EACH_RUN(m, how, in, o, f) m(how, in, o, f, f##_r1, 1) m(how, in, o, f, f##_r2, 2) \
	m(how, in, o, f, f##_r3, 3) m(how, in, o, f, f##_r4, 4)
#define KEYMIX_LESSER(a, b) (a < b ? a : b)
#define KEYMIX_GREATER(a, b) (a < b ? b : a)
#define KEYMIX_BITS_NEAR(how, in, o, f, r, n) \
	| (r##_low / 64 == f##_low / 64 ? KEYMIX_ONES(r##_width) << (r##_low & 63) : 0)
#define KEYMIX_APART(f, a, b) \
	(!f##_r##b##_used || f##_r##a##_top < f##_r##b##_low || f##_r##b##_top < f##_r##a##_low)

#define KEYMIX_SPLIT_FACTS(role, in, o, f, before, type, name, runs, one, two, three, four, ...) \
	KEYMIX_FACTS() { f##_runs = runs, KEYMIX_RUN_FACTS(o, f, f##_r1, 1, one),             \
	KEYMIX_RUN_FACTS(o, f, f##_r2, 2, two), KEYMIX_RUN_FACTS(o, f, f##_r3, 3, three),     \
	KEYMIX_RUN_FACTS(o, f, f##_r4, 4, four), f##_r4_rest = 0, f##_r3_rest = f##_r4_size,  \
	f##_r2_rest = f##_r3_rest + f##_r3_size, f##_r1_rest = f##_r2_rest + f##_r2_size,     \
	f##_width = f##_r1_rest + f##_r1_size, KEYMIX_INTEGER_FACTS(f, type),                 \
	f##_order = o##_keymix_order,                                                         \
	f##_low = KEYMIX_LESSER(KEYMIX_LESSER(f##_r1_low, f##_r2_low),                        \
				KEYMIX_LESSER(f##_r3_low, f##_r4_low)),                       \
	f##_top = KEYMIX_GREATER(KEYMIX_GREATER(f##_r1_top, f##_r2_top),                      \
				 KEYMIX_GREATER(f##_r3_top, f##_r4_top)),                     \
	KEYMIX_SCATTERED_FACTS(role, in, o, f, before, type, name,                            \
			       0 KEYMIX_EACH_RUN(KEYMIX_BITS_NEAR, ~, in, o, f),              \
			       KEYMIX_NUMBER_TEXT(f, name))                                   \
	KEYMIX_CHECK(o, name, f##_runs >= 2 && f##_runs <= 4, " needs two to four ranges")    \
	KEYMIX_CHECK_PLACE(o, f, name)                                                        \
	KEYMIX_CHECK(o, name, KEYMIX_APART(f, 1, 2) && KEYMIX_APART(f, 1, 3) &&               \
		     KEYMIX_APART(f, 1, 4) && KEYMIX_APART(f, 2, 3) && KEYMIX_APART(f, 2, 4) && \
		     KEYMIX_APART(f, 3, 4), " overlaps itself")
#define KEYMIX_AS_SPLIT_CLAIM(o, f, order) KEYMIX_EACH_RUN(KEYMIX_CLAIM_PART, ~, ~, o, f)
#define KEYMIX_CLAIM_PART(how, in, o, f, r, n) KEYMIX_CLAIM_IF(f, n, r##_used, +r##_low, +r##_top)

/* It is a number, but for the macros that it has. */
#define KEYMIX_RUNS(macro) KEYMIX_SECOND_OF(KEYMIX_RUNS_HAVE_##macro, KEYMIX_NUMBER_##macro)
#define KEYMIX_RUNS_HAVE_READ ~, KEYMIX_RUNS_READ
#define KEYMIX_RUNS_HAVE_PUT ~, KEYMIX_RUNS_PUT
#define KEYMIX_RUNS_HAVE_GETTER ~, KEYMIX_RUNS_GETTER
#define KEYMIX_RUNS_HAVE_SETTER ~, KEYMIX_RUNS_SETTER

/* The runs joined, as a value. A field of up to 32 bits is joined in 32 bits. */
#define KEYMIX_JOINED(how, in, o, f, type)                                                    \
	(type)keymix_sign_extend(0 KEYMIX_EACH_RUN(KEYMIX_JOIN, how, in, o, f),               \
				 f##_width, f##_signed)
#define KEYMIX_JOIN(how, in, o, f, r, n)                                                      \
	| (r##_used ? (KEYMIX_CHOOSE(f##_width > 32, uint64_t, uint32_t))                     \
		in##_GET_RUN(how, o, f, r##_low, r##_width, 0, 0) << r##_rest : 0)
#define KEYMIX_SET_PART(how, in, o, f, r, n)                                                  \
	if (r##_used)                                                                         \
		in##_SET_RUN(how, o, f, r##_low, r##_width, 0, 0, keymix_whole >> r##_rest)
#define KEYMIX_RUNS_READ(in, o, f, name, type) \
	keymix_self->name = KEYMIX_JOINED(KEYMIX_WITH_ALL, in, o, f, type);
#define KEYMIX_RUNS_PUT(in, o, f, name, type, before)                                         \
	{                                                                                     \
		const uint64_t keymix_whole = (uint64_t)keymix_self->name;                    \
		KEYMIX_EACH_RUN(KEYMIX_SET_PART, KEYMIX_WITH_ALL, in, o, f)                   \
	}

/* A descriptor's words between the runs are left alone. */
#define KEYMIX_OPEN_RUNS(in, o, f) \
	in##_OPEN(o, f, f##_low, f##_top, ~(0U KEYMIX_EACH_RUN(KEYMIX_WORDS_OF_RUN, ~, in, o, f)))
#define KEYMIX_WORDS_OF_RUN(how, in, o, f, r, n)                                              \
	| keymix_words_between(KEYMIX_WORD_WITH(o, f##_order, r##_low) - keymix_from,         \
			       KEYMIX_WORD_WITH(o, f##_order, r##_top) - keymix_from)
#define KEYMIX_RUNS_GETTER(in, o, f, name, type)                                              \
	KEYMIX_ALWAYS_INLINE type o##_get_##name(in##_SOURCE(o))                              \
	{                                                                                     \
		KEYMIX_OPEN_RUNS(in, o, f)                                                    \
		return KEYMIX_JOINED(KEYMIX_ALONE, in, o, f, type);                           \
	}
#define KEYMIX_RUNS_SETTER(in, o, f, name, type)                                              \
	KEYMIX_CHECKED o##_set_##name(in##_TARGET(o), KEYMIX_ARGUMENT(f##_signed) keymix_in)  \
	{                                                                                     \
		if (KEYMIX_MISFITS(f, keymix_in))                                             \
			return -KEYMIX_ERANGE;                                                \
		{                                                                             \
			const uint64_t keymix_whole = KEYMIX_BITS_IN(keymix_in);              \
			KEYMIX_OPEN_RUNS(in, o, f)                                            \
			KEYMIX_EACH_RUN(KEYMIX_SET_PART, KEYMIX_ALONE, in, o, f)              \
			in##_CLOSE(o, f)                                                      \
		}                                                                             \
		return 0;                                                                     \
	}

#endif
