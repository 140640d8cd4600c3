/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * A row makes one or a few public calls, and does the same work with one peer.
 * It is timed in the kernel and on the host, and counted on the emulated cores.
 * run.py says how a file of rows chooses among those.
 */
#ifndef KEYMIX_BENCH_ROW_H
#define KEYMIX_BENCH_ROW_H

#include <keymix/keymix.h>

#include "../../kunit/suites/must.h"

#ifdef __cplusplus
extern "C" {
#endif

/* MANY_INPUTS are too many for a branch predictor to learn. A core has no predictor. */
#define FEW_INPUTS 32U
#ifdef ON_CORE
#define MANY_INPUTS 512U
#else
#define MANY_INPUTS 65536U
#endif

/* Each file of rows defines these two for itself. */
struct input;
union output;

/* The inputs of a row, at a small and a large size n, or at just one. */
struct workload {
	/* Each input starts as random bytes, and then goes here in the order of @i. Or NULL. */
	void (*prepare)(struct input *in, uint32_t i, uint32_t n);
	struct {
		const char *label;
		uint32_t n;
	} sizes[2];
};

enum row_flags {
	/* Make MANY_INPUTS, and not FEW_INPUTS. For a lookup. */
	MANY = 1,
	/* The two results are hashes, and so differ. Otherwise they must be equal. */
	HASH = 2,
	/* On a core, give the flash of each side too, with all the code and constants it needs. */
	FLASH = 4,
	/* When timed, each result picks the next input, so that calls cannot overlap. */
	LATENCY = 8,
};

/*
 * One side of a row. A pass over all the inputs must leave things as it found them.
 * On a core it takes one input, and is global so that cores.py can link it alone.
 * Elsewhere it is the timed loop, in which the compiler must finish each call's stores.
 */
#ifdef ON_CORE
typedef uint32_t row_side(struct input *in, union output *out, uint32_t n);

#define ROW_SIDE(name, flags, expression)                                                          \
	__attribute__((__no_icf__)) uint32_t name(struct input *in, union output *out, uint32_t n) \
	{                                                                                          \
		(void)in, (void)out, (void)n;                                                      \
		return expression;                                                                 \
	}
#else
typedef uint32_t row_side(struct input *first, union output *out, uint32_t n, uint32_t count);

#define ROW_SIDE(name, flags, expression)                                                     \
	__attribute__((__no_icf__, __aligned__(64))) static uint32_t name(                    \
		struct input *first, union output *out, uint32_t n, uint32_t count)           \
	{                                                                                     \
		uint32_t row_result = 0;                                                      \
		for (struct input *row_next = first; row_next != first + count; row_next++) { \
			struct input *in =                                                    \
				(flags) & LATENCY ?                                           \
					first + ((row_next - first) ^ (row_result & 7)) :     \
					row_next;                                             \
			__asm__ __volatile__("" : "+r"(in), "+r"(out), "+r"(n) : : "memory"); \
			row_result = expression;                                              \
			KEEP(row_result);                                                     \
		}                                                                             \
		return row_result;                                                            \
	}
#endif

/* All members are as wide as a pointer, for cores.py. */
struct row {
	const char *file, *work, *peer_name;
	const struct workload *workload;
	row_side *keymix, *peer;
	uintptr_t flags, inputs, input_bytes, output_bytes;
};

/*
 * ROW(work, flags, workload, keymix, peer_name, peer), where @keymix and @peer
 * are expressions of in, out and n that give 32 bits. keymix is compiled as a
 * user's code would be. The peer has all that it calls inlined.
 */
#define ROW(...) EXPANDED_ROW(__COUNTER__, __VA_ARGS__)
#define EXPANDED_ROW(...) NUMBERED_ROW(__VA_ARGS__)
/* clang-format off */
#define NUMBERED_ROW(id, work, flags, workload, keymix, peer_name, peer)                       \
	ROW_SIDE(row_keymix_##id, flags, keymix)                                               \
	__attribute__((__flatten__)) ROW_SIDE(row_peer_##id, flags, peer)                      \
	static const struct row row_##id = {                                                   \
		__BASE_FILE__, work, peer_name, &(workload), row_keymix_##id, row_peer_##id,   \
		flags, (flags) & MANY ? MANY_INPUTS : FEW_INPUTS, sizeof(struct input),        \
		sizeof(union output)                                                           \
	};                                                                                     \
	static const struct row *const row_listed_##id                                         \
		__attribute__((__used__, __no_reorder__, __section__("keymix_rows"))) = &row_##id
/* clang-format on */

/* For hashes and maps. The compiler cannot know their values. */
extern struct keymix_seed row_seed;
extern uint32_t row_peer_seed;

/* For the harness. row_at() gives NULL after the last row. */
const struct row *row_at(uint32_t i);
struct input *row_input(const struct row *row, uint32_t i);
union output *row_output(void);

/* Make the inputs of size 0 or 1, and try both sides on them. Returns NULL, or what is wrong. */
const char *row_prepare(const struct row *row, uint32_t size);

/* Print the times of the rows whose file's name has @file in it. Returns false on a fault. */
bool row_time_all(const char *file);

#ifdef __cplusplus
}
#endif

/* The rest is for writing rows. */

#define ALWAYS static inline __attribute__((__always_inline__, __unused__))
#define COUNT_OF(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))
#define JOIN(a, b) JOIN_EXPANDED(a, b)
#define JOIN_EXPANDED(a, b) a##b

/* Makes the compiler compute @value here and then forget it, so no work is skipped or merged. */
#define KEEP(value) __asm__ __volatile__("" : "+r"(value))

/* The error of @first, or else the result of @second. */
#define THEN(first, second) ((uint32_t)(first) ?: (uint32_t)(second))

/* For a lookup that writes to the variable value: a caller that branches on the answer. */
#define FOUND(lookup)                       \
	({                                  \
		uint32_t value, answer = 0; \
		if (lookup) {               \
			KEEP(value);        \
			answer = value;     \
		}                           \
		answer;                     \
	})

/* A 64-bit result as a row's, so that both halves have to be computed. */
ALWAYS uint32_t fold(uint64_t value)
{
	return (uint32_t)value ^ (uint32_t)(value >> 32);
}

#endif
