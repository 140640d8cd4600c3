/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* A reader of protobuf's wire format that needs no schema. */
#ifndef KEYMIX_WIRE_H
#define KEYMIX_WIRE_H

#include <keymix/types.h>

struct keymix_wire {
	const uint8_t *next;
	uint32_t left;

	/* The field last read. @data is NULL if it is a number. */
	uint32_t number;
	const uint8_t *data;
	uint64_t value; /* or the length of @data */
};

/* Read one field; a group comes as the bytes between its marks. False if malformed. */
bool keymix_wire_read(struct keymix_wire *wire);

#endif
