// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "wire.h"

enum { VARINT, FIXED64, BYTES, GROUP_START, GROUP_END, FIXED32, MALFORMED };

/* Of groups within groups: protobuf's own limit, which here bounds the time. */
#define MAX_DEPTH 100

static bool skip(struct keymix_wire *wire, uint64_t length)
{
	if (length > wire->left)
		return false;
	wire->next += (uint32_t)length;
	wire->left -= (uint32_t)length;
	return true;
}

/* Gather the low @bits bits of each byte from @first up to the cursor. */
static void gather(struct keymix_wire *wire, const uint8_t *first, uint32_t bits)
{
	uint64_t value = 0;

	for (const uint8_t *p = wire->next; p != first; p--)
		value = keymix64_shl(value, bits) | (p[-1] & ((1U << bits) - 1));
	wire->value = value;
}

static bool read_varint(struct keymix_wire *wire)
{
	const uint8_t *first = wire->next;

	for (uint32_t i = 0; skip(wire, 1); i++) {
		/* The tenth byte has room for one bit. */
		if (i == 9 && first[i] > 1)
			return false;
		if (first[i] < 0x80) {
			gather(wire, first, 7);
			return true;
		}
	}
	return false;
}

/* Read a tag and the value after it, and return its wire type. */
static uint32_t read_item(struct keymix_wire *wire)
{
	const uint8_t *first;
	uint32_t type;

	if (!read_varint(wire) || wire->value >> 32 || wire->value < 8)
		return MALFORMED;
	wire->number = (uint32_t)wire->value >> 3;
	type = (uint32_t)wire->value & 7;
	wire->data = NULL;
	first = wire->next;

	if (type == VARINT || type == BYTES) {
		if (!read_varint(wire))
			return MALFORMED;
		if (type == VARINT)
			return type;
		wire->data = wire->next;
		return skip(wire, wire->value) ? type : MALFORMED;
	}
	if (type == FIXED32 || type == FIXED64) {
		if (!skip(wire, type == FIXED32 ? 4 : 8))
			return MALFORMED;
		gather(wire, first, 8);
	}
	return type < MALFORMED ? type : MALFORMED;
}

/* Read on to the end of the group that has just started. */
static bool read_group(struct keymix_wire *wire)
{
	uint32_t number = wire->number, depth = 1;
	const uint8_t *first = wire->next, *end;

	do {
		uint32_t type;

		end = wire->next;
		type = read_item(wire);
		depth += type == GROUP_START;
		depth -= type == GROUP_END;
		if (type == MALFORMED || depth > MAX_DEPTH)
			return false;
	} while (depth);
	wire->data = first;
	wire->value = (uintptr_t)end - (uintptr_t)first;
	return wire->number == number;
}

bool keymix_wire_read(struct keymix_wire *wire)
{
	uint32_t type = read_item(wire);
	struct keymix_wire inner;

	if (type != GROUP_START)
		return type != MALFORMED && type != GROUP_END;
	if (!read_group(wire))
		return false;

	/* With no stack of numbers, each inner group is read again to match its marks. */
	for (inner.next = wire->data, inner.left = (uint32_t)wire->value; inner.left;) {
		const uint8_t *next;
		uint32_t left;

		type = read_item(&inner);
		next = inner.next;
		left = inner.left;
		if (type == GROUP_START && !read_group(&inner))
			return false;
		inner.next = next;
		inner.left = left;
	}
	return true;
}
