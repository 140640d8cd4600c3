// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * A register whose flags a write clears, after a USB controller's port. The peer also leaves
 * them alone.
 * Runs on: kernel, cortex-m4
 */
#include "harness/row.h"

KEYMIX_REGISTER(port, uint32_t, KEYMIX_READ_ONLY((bool, connected, 0, 0)), (uint8_t, link, 8, 5),
		(bool, power, 9, 9), (uint8_t, light, 15, 14),
		KEYMIX_WRITE_1_CLEARS((bool, plugged, 17, 17)),
		KEYMIX_WRITE_1_CLEARS((bool, overload, 20, 20)),
		KEYMIX_WRITE_0_CLEARS((bool, woken, 24, 24)));

#define ONE_CLEARS (1U << 17 | 1U << 20)
#define ZERO_CLEARS (1U << 24)

struct input {
	struct port port;
	uint32_t word, link;
};

union output {
	uint32_t word;
};

static void make_fields(struct input *in, uint32_t i, uint32_t n)
{
	(void)n;
	MUST(port_unpack(&in->port, in->word));
	in->link = i % 16;
}

static const struct workload flags = { make_fields, { { "7 fields, 3 of them flags", 0 } } };

ALWAYS int32_t set_link(uint32_t *word, uint32_t link)
{
	if (link > 15)
		return -KEYMIX_ERANGE;
	*word = (*word & ~(ONE_CLEARS | 15 << 5)) | ZERO_CLEARS | link << 5;
	return 0;
}

ALWAYS int32_t update(uint32_t *word, const struct port *port)
{
	if (port->link >> 4 | port->light >> 2)
		return -KEYMIX_ERANGE;
	*word = (*word & ~(ONE_CLEARS | 0xc3e0)) | ZERO_CLEARS | port->link << 5 |
		port->power << 9 | port->light << 14;
	return 0;
}

/* As after a read of the hardware. */
#define READ (out->word = in->word, &out->word)

ROW("`_set_FIELD` beside flags", FLASH, flags, port_set_link(READ, in->link), "by hand",
    set_link(READ, in->link));
ROW("`_update` beside flags", FLASH, flags, port_update(READ, &in->port), "by hand",
    update(READ, &in->port));
ROW("`_clear_FIELD`", FLASH, flags, port_clear_plugged(in->word), "by hand",
    (in->word & ~ONE_CLEARS) | ZERO_CLEARS | 1U << 17);
