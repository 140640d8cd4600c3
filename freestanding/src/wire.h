/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* A reader of protobuf's wire format that needs no schema. */
#ifndef KEYMIX_WIRE_H
#define KEYMIX_WIRE_H

#include <keymix/types.h>

/* Field numbers are taken in ranges of this many: 0 to 15, 16 to 31 and so on. */
#define KEYMIX_WIRE_RANGE 16U

/* A position in the bytes, and the field that ends there. */
struct keymix_wire {
	const uint8_t *next;
	uintptr_t left;

	uint32_t number;
	const uint8_t *data; /* NULL if the field is an integer */
	uint64_t value; /* the integer, or the length of @data */
};

/*
 * Gives each field with its position among the fields of its number.
 *
 * If the numbers never fall, as serializers write them, one pass does that. If
 * they do, each number needs a counter, and there is no memory for them all. So
 * each pass then gives only the fields of one range of numbers.
 */
struct keymix_wire_reader {
	struct keymix_wire field;
	uint32_t position; /* how many earlier fields have the number of @field */

	const uint8_t *bytes;
	uintptr_t length;
	bool sorted;
	uint8_t passes;
	uint16_t counts_in_use; /* a bit for each of @counts; clearing those could call memset */
	uint32_t range; /* of this pass */
	uint32_t next_range; /* the lowest range above @range seen in this pass */
	uint32_t counts[KEYMIX_WIRE_RANGE];
};

/* Check all the bytes, and return false if they are malformed. */
bool keymix_wire_open(struct keymix_wire_reader *reader, const void *bytes, uintptr_t length);

/*
 * Move to another field; a group comes as the bytes between its marks. Returns
 * 1, 0 if all have been given, or -KEYMIX_ERANGE if that takes too many passes.
 */
int32_t keymix_wire_next(struct keymix_wire_reader *reader);

#endif
