/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * A row makes one or a few public calls, and does the same work with a peer.
 * The same rows are counted on emulated cores (mcu/count_calls.py), timed in
 * the kernel (kernel/calls.c) and checked on the host (host.c).
 */
#ifndef KEYMIX_BENCH_ROW_H
#define KEYMIX_BENCH_ROW_H

#include <keymix/keymix.h>

#include "../race.h"

#define INPUTS 32
#define INPUT_BYTES 1088
#define OUTPUT_BYTES 256

/* Each file of rows defines these two for itself, and SUBJECT as its heading. */
struct input;
union output;

/* It must leave things as it found them, so that it can be repeated. */
typedef uint32_t operation(struct input *in, union output *out, uint32_t n);

/*
 * A small and a large size, or just one. Each of the INPUTS inputs starts as
 * random bytes, and then goes to @prepare, if there is one, in the order of @i.
 */
struct workload {
	void (*prepare)(struct input *in, uint32_t i, uint32_t n);
	struct {
		const char *label;
		uint32_t n;
	} sizes[2];
};

enum row_flags {
	COLD = 0,
	/* A program may make the call for each packet, message or lookup. */
	HOT = 1,
	/* The two results are hashes, and so differ. Otherwise they must be equal. */
	HASH = 2,
};

/* All members are as wide as a pointer, for count_calls.py. */
struct row {
	const char *title, *peer_name;
	const struct workload *workload;
	operation *keymix, *peer;
	uintptr_t flags;
};

/* For hashes and maps. The compiler cannot know their values. */
extern struct keymix_seed row_seed;
extern uint32_t row_peer_seed;

/* NULL after the last. */
const struct row *row_at(uint32_t i);
struct input *row_input(uint32_t i);
union output *row_output(void);

/* Make the inputs of size 0 or 1, and try both sides on them. Returns NULL, or what is wrong. */
const char *row_prepare(const struct row *row, uint32_t size);

/* A file need not use every argument. */
#define ROW_OPERATION(name, expression)                                                       \
	static __attribute__((__no_icf__)) uint32_t name(struct input *in, union output *out, \
							 uint32_t n)                          \
	{                                                                                     \
		(void)in, (void)out, (void)n;                                                 \
		return expression;                                                            \
	}

#define NUMBERED_ROW(id, calls, flags, workload, keymix, peer_name, peer)                          \
	ROW_OPERATION(keymix_##id, keymix)                                                         \
	__attribute__((__flatten__)) ROW_OPERATION(peer_##id,                                      \
						   peer) static const struct row row_##id = {      \
		SUBJECT "; " calls, peer_name, &(workload), keymix_##id, peer_##id, flags          \
	};                                                                                         \
	static const struct row *const listed_##id                                                 \
		__attribute__((__used__, __no_reorder__, __section__("keymix_rows"))) = &row_##id; \
	_Static_assert(sizeof(struct input) <= INPUT_BYTES &&                                      \
			       sizeof(union output) <= OUTPUT_BYTES,                               \
		       "an input or an output is too large")
#define EXPANDED_ROW(...) NUMBERED_ROW(__VA_ARGS__)

/*
 * ROW(calls, flags, workload, keymix, peer_name, peer), where @keymix and @peer
 * are expressions of in, out and n. keymix is compiled as a user's code would
 * be. The peer has all that it calls inlined.
 */
#define ROW(...) EXPANDED_ROW(__COUNTER__, __VA_ARGS__)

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

/* A 64-bit result as an operation's, so that both halves have to be computed. */
ALWAYS uint32_t fold(uint64_t value)
{
	return (uint32_t)value ^ (uint32_t)(value >> 32);
}

#endif
