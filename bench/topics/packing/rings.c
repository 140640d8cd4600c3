// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Descriptors, against plain shifts with the same checks, accesses and barriers, on a
 * little-endian core.
 * Runs on: kernel, cortex-m4
 */
#include "harness/row.h"

#ifdef __KERNEL__
#include <linux/packing.h>
#else
#define dma_wmb() __asm__ __volatile__("dmb" : : : "memory")
#define dma_rmb dma_wmb
#endif

/* An Ethernet controller's transmit ring, NVMe's completions and a CAN controller's RAM. */
KEYMIX_DESCRIPTOR(tx, 16, KEYMIX_LITTLE_ENDIAN, uint32_t, (uint64_t, address, 63, 0),
		  (uint16_t, length, 77, 64), (bool, interrupt, 95, 95), (uint16_t, total, 110, 96),
		  (uint8_t, checksum, 113, 112), (bool, last, 124, 124), (bool, first, 125, 125),
		  KEYMIX_OWNER(owned, 127));
KEYMIX_DESCRIPTOR(done, 16, KEYMIX_LITTLE_ENDIAN, uint32_t, (uint32_t, result, 31, 0),
		  (uint16_t, head, 79, 64), (uint16_t, queue, 95, 80), (uint16_t, command, 111, 96),
		  KEYMIX_OWNER(phase, 112), (uint16_t, status, 127, 113));
KEYMIX_DESCRIPTOR(message, 16, KEYMIX_LITTLE_ENDIAN, uint32_t, (uint32_t, id, 28, 0),
		  (bool, extended, 30, 30), (uint8_t, length, 51, 48), (uint8_t, marker, 63, 56),
		  (uint64_t, data, 127, 64));

union slot {
	struct tx_slot tx;
	struct done_slot done;
	struct message_slot message;
	volatile uint32_t words[4];
};

struct input {
	union slot slot;
	struct tx tx;
	struct message message;
};

union output {
	union slot slot;
	struct done done;
	struct message message;
};

static void make_fields(struct input *in, uint32_t i, uint32_t n)
{
	(void)n;
	in->slot.words[3] |= 1 << 16;
	in->tx.length %= 1 << 14;
	in->tx.total %= 1 << 15;
	in->tx.checksum %= 4;
	in->tx.interrupt = i & 1;
	in->tx.last = i & 2;
	in->tx.first = i & 4;
	in->tx.owned = true;
	in->message.id %= 1 << 29;
	in->message.extended = i & 1;
	in->message.length %= 16;
}

static const struct workload sending = { make_fields, { { "8 fields in 4 words", 0 } } };
static const struct workload finished = { make_fields, { { "6 fields in 4 words", 0 } } };
static const struct workload messages = { make_fields, { { "5 fields in 4 words", 0 } } };

ALWAYS int32_t publish(volatile uint32_t *words, const struct tx *t)
{
	uint32_t last = t->total | t->checksum << 16 | t->last << 28 | t->first << 29 |
			(uint32_t)t->owned << 31;

	if (t->length >> 14 | t->total >> 15 | t->checksum >> 2)
		return -KEYMIX_ERANGE;
	words[0] = t->address;
	words[1] = t->address >> 32;
	words[2] = t->length | (uint32_t)t->interrupt << 31;
	dma_wmb();
	words[3] = last;
	return 0;
}

ALWAYS int32_t consume(struct done *d, const volatile uint32_t *words, bool phase)
{
	uint32_t last = words[3], third;

	if ((last >> 16 & 1) != phase)
		return -KEYMIX_EAGAIN;
	dma_rmb();
	d->result = words[0];
	third = words[2];
	d->head = third;
	d->queue = third >> 16;
	d->command = last;
	d->phase = phase;
	d->status = last >> 17;
	return 0;
}

ALWAYS bool get_phase(const volatile uint32_t *words)
{
	uint32_t last = words[3];

	dma_rmb();
	return last >> 16 & 1;
}

ALWAYS int32_t set_length(volatile uint32_t *words, uint32_t length)
{
	if (length >> 14)
		return -KEYMIX_ERANGE;
	words[2] = (words[2] & ~0x3fffU) | length;
	return 0;
}

ALWAYS int32_t write_message(volatile uint32_t *words, const struct message *m)
{
	if (m->id >> 29 | m->length >> 4)
		return -KEYMIX_ERANGE;
	words[0] = m->id | m->extended << 30;
	words[1] = m->length << 16 | (uint32_t)m->marker << 24;
	words[2] = m->data;
	words[3] = m->data >> 32;
	return 0;
}

ALWAYS void read_message(struct message *m, const volatile uint32_t *words)
{
	uint32_t first = words[0], second = words[1], third = words[2];

	m->id = first & 0x1fffffff;
	m->extended = first >> 30 & 1;
	m->length = second >> 16 & 15;
	m->marker = second >> 24;
	m->data = (uint64_t)words[3] << 32 | third;
}

ROW("a descriptor's `_publish`", FLASH, sending, tx_publish(&out->slot.tx, &in->tx), "by hand",
    publish(out->slot.words, &in->tx));
ROW("a descriptor's `_consume`", FLASH, finished, done_consume(&out->done, &in->slot.done, true),
    "by hand", consume(&out->done, in->slot.words, true));
ROW("a descriptor's `_get_FIELD` of the owner", FLASH, finished, done_get_phase(&in->slot.done),
    "by hand", get_phase(in->slot.words));
ROW("a descriptor's `_get_FIELD`", FLASH, finished, done_get_status(&in->slot.done), "by hand",
    in->slot.words[3] >> 17);
ROW("a descriptor's `_set_FIELD`", FLASH, sending, tx_set_length(&out->slot.tx, in->tx.length),
    "by hand", set_length(out->slot.words, in->tx.length));
ROW("a descriptor's `_write`", FLASH, messages, message_write(&out->slot.message, &in->message),
    "by hand", write_message(out->slot.words, &in->message));
ROW("`KEYMIX_WRITE_FIELDS`", FLASH, messages,
    KEYMIX_WRITE_FIELDS(message, &out->slot.message, .id = in->message.id, .length = 8,
			.data = in->message.data),
    "by hand",
    write_message(out->slot.words,
		  (&(struct message){
			  .id = in->message.id, .length = 8, .data = in->message.data })));
ROW("a descriptor's `_read`", FLASH, messages, (message_read(&out->message, &in->slot.message), 0),
    "by hand", (read_message(&out->message, in->slot.words), 0));

#ifdef __KERNEL__
/* packing() goes byte by byte, so it works on a copy. */
static u64 field(void *copy, u64 value, int high, int low, enum packing_op op)
{
	packing(copy, &value, high, low, 16, op, QUIRK_LITTLE_ENDIAN | QUIRK_LSW32_IS_FIRST);
	return value;
}

ALWAYS int publish_with_packing(volatile u32 *words, const struct tx *t)
{
	u32 copy[4] = {};

	field(copy, t->address, 63, 0, PACK);
	field(copy, t->length, 77, 64, PACK);
	field(copy, t->interrupt, 95, 95, PACK);
	field(copy, t->total, 110, 96, PACK);
	field(copy, t->checksum, 113, 112, PACK);
	field(copy, t->last, 124, 124, PACK);
	field(copy, t->first, 125, 125, PACK);
	field(copy, t->owned, 127, 127, PACK);
	for (int i = 0; i < 3; i++)
		words[i] = copy[i];
	dma_wmb();
	words[3] = copy[3];
	return 0;
}

ALWAYS int consume_with_packing(struct done *d, const volatile u32 *words, bool phase)
{
	u32 copy[4] = { [3] = words[3] };

	if (field(copy, 0, 112, 112, UNPACK) != phase)
		return -KEYMIX_EAGAIN;
	dma_rmb();
	for (int i = 0; i < 3; i++)
		copy[i] = words[i];
	d->result = field(copy, 0, 31, 0, UNPACK);
	d->head = field(copy, 0, 79, 64, UNPACK);
	d->queue = field(copy, 0, 95, 80, UNPACK);
	d->command = field(copy, 0, 111, 96, UNPACK);
	d->phase = phase;
	d->status = field(copy, 0, 127, 113, UNPACK);
	return 0;
}

ROW("a descriptor's `_publish`", 0, sending, tx_publish(&out->slot.tx, &in->tx), "packing()",
    publish_with_packing(out->slot.words, &in->tx));
ROW("a descriptor's `_consume`", 0, finished, done_consume(&out->done, &in->slot.done, true),
    "packing()", consume_with_packing(&out->done, in->slot.words, true));
#endif
