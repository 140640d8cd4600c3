/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef HASH_MESSAGE_H
#define HASH_MESSAGE_H

#include <keymix/record.h>
#include <pb.h>

/* The levels of messages within messages, the outermost included. Each takes stack. */
#define HASH_MESSAGE_DEPTH 6

/**
 * hash_message() - hash a statically allocated nanopb message as a keymix64 record
 * @hash: receives the hash
 * @fields: the message's descriptor, such as RewriterConfig_fields
 * @message: its struct
 * @unknown: the outermost message's fields that @fields lacks, as on the wire; may be NULL
 * @unknown_length: their length in bytes
 * @seed: the seed
 *
 * Padding, unused array elements and what follows a string's NUL take no part.
 * The elements of a repeated number enter as 64 bits, so a type may be widened.
 *
 * The descriptors cannot tell three things:
 *
 * * A float from a fixed32 or sfixed32, or a double from a fixed64. All enter as
 *   unsigned bits, so -0.0 differs from 0.0, and one NaN from another.
 * * A map from a repeated message, so the order of its entries counts.
 * * The fields that pb_decode() dropped. The caller keeps those for @unknown.
 *
 * Context: Any. Linear in the message; no recursion.
 * Return: 0; -KEYMIX_EINVAL for a callback, pointer or extension field, a count
 * or size beyond its array, a string with no NUL, or malformed @unknown; or
 * -KEYMIX_ERANGE if messages nest deeper than HASH_MESSAGE_DEPTH, or @unknown is
 * past the limit of keymix64_record_unknown().
 */
KEYMIX_MUST_CHECK int32_t hash_message(uint64_t *hash, const pb_msgdesc_t *fields,
				       const void *message, const void *unknown,
				       uintptr_t unknown_length, const struct keymix_seed *seed);

#endif
