// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "wire.h"

enum { VARINT, FIXED64, BYTES, GROUP_START, GROUP_END, FIXED32, MALFORMED };

/* protobuf's own limits: on groups within groups, and on the bytes of a varint. */
#define MAX_DEPTH 100
#define MAX_VALUE_BYTES 10
#define MAX_TAG_OR_LENGTH_BYTES 5

/* Unsorted fields take a pass for each range in use, so this bounds their time. */
#define MAX_PASSES 64
#define NO_RANGE 0xffffffffU

static bool skip(struct keymix_wire *wire, uint64_t length)
{
	if (length > wire->left)
		return false;
	wire->next += (uintptr_t)length;
	wire->left -= (uintptr_t)length;
	return true;
}

/* Read @size bytes, least significant first, and take the low @bits bits of each. */
KEYMIX_ALWAYS_INLINE void read_integer(struct keymix_wire *wire, uintptr_t size, uint32_t bits)
{
	const uint8_t *first = wire->next;
	uint64_t value = 0;

	wire->next += size;
	wire->left -= size;
	while (size--)
		value = keymix64_shl(value, bits) | (first[size] & ((1U << bits) - 1));
	wire->value = value;
}

static bool read_varint(struct keymix_wire *wire, uintptr_t max_bytes)
{
	/* Most tags, lengths and values have one byte. */
	if (wire->left && *wire->next < 0x80) {
		read_integer(wire, 1, 7);
		return true;
	}
	for (uintptr_t i = 1; i < max_bytes && i < wire->left; i++) {
		if (wire->next[i] >= 0x80)
			continue;
		/* The tenth byte has room for one bit. */
		if (i == 9 && wire->next[i] > 1)
			return false;
		read_integer(wire, i + 1, 7);
		return true;
	}
	return false;
}

/* Read a tag and the value after it, and return its wire type. */
static uint32_t read_item(struct keymix_wire *wire)
{
	uint32_t type;

	if (!read_varint(wire, MAX_TAG_OR_LENGTH_BYTES) || wire->value >> 32 || wire->value < 8)
		return MALFORMED;
	wire->number = (uint32_t)wire->value >> 3;
	type = (uint32_t)wire->value & 7;
	wire->data = NULL;

	if (type == VARINT || type == BYTES) {
		if (!read_varint(wire, type == VARINT ? MAX_VALUE_BYTES : MAX_TAG_OR_LENGTH_BYTES))
			return MALFORMED;
		if (type == VARINT)
			return type;
		wire->data = wire->next;
		return skip(wire, wire->value) ? type : MALFORMED;
	}
	/*
	 * FIXED32 or FIXED64. Two more comparisons would make gcc call a helper for a jump
	 * table.
	 */
	if (type % 4 == 1) {
		uintptr_t size = type == FIXED32 ? 4 : 8;

		if (size > wire->left)
			return MALFORMED;
		read_integer(wire, size, 8);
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

/*
 * Whether each group inside @group ends with its own number. A stack of numbers
 * would take 400 bytes, so each inner group is read again instead.
 */
static bool inner_groups_match(const struct keymix_wire *group)
{
	struct keymix_wire inner;

	inner.next = group->data;
	inner.left = (uintptr_t)group->value;
	while (inner.left) {
		uint32_t type = read_item(&inner);
		const uint8_t *next = inner.next;
		uintptr_t left = inner.left;

		if (type == GROUP_START && !read_group(&inner))
			return false;
		inner.next = next;
		inner.left = left;
	}
	return true;
}

/* Read a field of bytes that have been checked. */
static void read_field(struct keymix_wire *wire)
{
	if (read_item(wire) == GROUP_START)
		read_group(wire);
}

static void rewind_field(struct keymix_wire_reader *reader)
{
	reader->field.next = reader->bytes;
	reader->field.left = reader->length;
	reader->field.number = 0;
}

bool keymix_wire_open(struct keymix_wire_reader *reader, const void *bytes, uintptr_t length)
{
	struct keymix_wire *field = &reader->field;
	uint32_t lowest = NO_RANGE;

	reader->bytes = bytes;
	reader->length = length;
	reader->sorted = true;
	rewind_field(reader);
	while (field->left) {
		uint32_t previous = field->number, type = read_item(field);

		if (type == MALFORMED || type == GROUP_END)
			return false;
		if (type == GROUP_START && !(read_group(field) && inner_groups_match(field)))
			return false;
		if (field->number < previous)
			reader->sorted = false;
		if (field->number < lowest)
			lowest = field->number;
	}
	reader->passes = 0;
	reader->next_range = lowest / KEYMIX_WIRE_RANGE;
	if (reader->sorted)
		rewind_field(reader);
	return true;
}

static int32_t next_unsorted(struct keymix_wire_reader *reader)
{
	struct keymix_wire *field = &reader->field;
	uint32_t range, index;

	do {
		if (!field->left) {
			if (reader->next_range == NO_RANGE)
				return 0;
			if (reader->passes++ == MAX_PASSES)
				return -KEYMIX_ERANGE;
			reader->range = reader->next_range;
			reader->next_range = NO_RANGE;
			reader->counts_in_use = 0;
			rewind_field(reader);
		}
		read_field(field);
		range = field->number / KEYMIX_WIRE_RANGE;
		if (range > reader->range && range < reader->next_range)
			reader->next_range = range;
	} while (range != reader->range);

	index = field->number % KEYMIX_WIRE_RANGE;
	reader->position = reader->counts_in_use >> index & 1 ? reader->counts[index] : 0;
	reader->counts[index] = reader->position + 1;
	reader->counts_in_use |= (uint16_t)(1U << index);
	return 1;
}

int32_t keymix_wire_next(struct keymix_wire_reader *reader)
{
	uint32_t previous = reader->field.number;

	if (!reader->sorted)
		return next_unsorted(reader);
	if (!reader->field.left)
		return 0;
	read_field(&reader->field);
	reader->position = reader->field.number == previous ? reader->position + 1 : 0;
	return 1;
}
