// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The calls of a layout and a register, against plain shifts with the same checks.
 * Runs on: kernel, cortex-m0, cortex-m4, cortex-m4 -Og, cortex-m4 -O0
 */
#include "peers/bytes.h"

KEYMIX_LAYOUT(desc, 16, KEYMIX_LITTLE_ENDIAN, (uint16_t, queue, 11, 0), (uint16_t, length, 29, 16),
	      (bool, last, 31, 31), KEYMIX_BYTES_AT(mac, 8, 6));
KEYMIX_LAYOUT(ipv4, 20, KEYMIX_NETWORK, (uint8_t, version, 0, 3), (uint8_t, words, 4, 7),
	      (uint8_t, service, 8, 13), (uint8_t, congestion, 14, 15), (uint16_t, length, 16, 31),
	      (uint16_t, id, 32, 47), (uint8_t, flags, 49, 50), (uint16_t, offset, 51, 63),
	      (uint8_t, ttl, 64, 71), (uint8_t, protocol, 72, 79), (uint16_t, checksum, 80, 95),
	      (uint32_t, source, 96, 127), (uint32_t, target, 128, 159));
KEYMIX_LAYOUT(drive, 8, KEYMIX_LITTLE_ENDIAN, KEYMIX_INTEL(uint16_t, rpm, 0, 14),
	      KEYMIX_INTEL(uint8_t, mode, 14, 2), KEYMIX_MOTOROLA(uint16_t, pressure, 23, 10),
	      KEYMIX_INTEL(uint8_t, gear, 24, 4), KEYMIX_INTEL(uint8_t, brake, 32, 1),
	      KEYMIX_INTEL(int16_t, torque, 34, 11), KEYMIX_MOTOROLA(uint16_t, speed, 55, 12),
	      KEYMIX_INTEL(uint8_t, counter, 56, 4));
KEYMIX_REGISTER(ctrl, uint32_t, (bool, enable, 31, 31), (uint8_t, port, 22, 16),
		(uint16_t, queue, 11, 0));

struct input {
	struct desc desc;
	struct ipv4 ipv4;
	struct drive drive;
	struct ctrl ctrl;
	uint32_t value, small, size;
	uint8_t bytes[20];
};

union output {
	struct desc desc;
	struct ipv4 ipv4;
	struct drive drive;
	struct ctrl ctrl;
	uint32_t value;
	uint8_t bytes[20];
};

static void make_fields(struct input *in, uint32_t i, uint32_t n)
{
	(void)i;
	MUST(desc_unpack(&in->desc, in->bytes, sizeof(in->bytes)));
	MUST(ipv4_unpack(&in->ipv4, in->bytes, sizeof(in->bytes)));
	MUST(drive_unpack(&in->drive, in->bytes, sizeof(in->bytes)));
	MUST(ctrl_unpack(&in->ctrl, in->value));
	in->small %= 128;
	in->size = n;
}

static const struct workload descriptor = { make_fields, { { "4 fields, little-endian", 64 } } };
static const struct workload header = { make_fields, { { "IPv4, 13 fields", 64 } } };
static const struct workload frame = { make_fields, { { "CAN, 8 signals", 64 } } };
static const struct workload reg = { make_fields, { { "3 fields", 64 } } };

#define IN anywhere(in->bytes)
#define OUT anywhere(out->bytes)

ALWAYS int32_t unpack_desc(struct desc *d, const uint8_t *p, uint32_t length)
{
	uint32_t word;

	if (length < 16)
		return -KEYMIX_EINVAL;
	word = load_le32(p);
	d->queue = word & 0xfff;
	d->length = word >> 16 & 0x3fff;
	d->last = word >> 31;
	copy_few(d->mac, p + 8, 6);
	return 0;
}

ALWAYS int32_t unpack_ipv4(struct ipv4 *h, const uint8_t *p, uint32_t length)
{
	uint32_t word;

	if (length < 20)
		return -KEYMIX_EINVAL;
	word = load_be32(p);
	h->version = word >> 28;
	h->words = word >> 24 & 15;
	h->service = word >> 18 & 63;
	h->congestion = word >> 16 & 3;
	h->length = word;
	word = load_be32(p + 4);
	h->id = word >> 16;
	h->flags = word >> 13 & 3;
	h->offset = word & 0x1fff;
	h->ttl = p[8];
	h->protocol = p[9];
	h->checksum = load_be16(p + 10);
	h->source = load_be32(p + 12);
	h->target = load_be32(p + 16);
	return 0;
}

ALWAYS int32_t unpack_drive(struct drive *d, const uint8_t *p, uint32_t length)
{
	uint32_t low, high;

	if (length < 8)
		return -KEYMIX_EINVAL;
	low = load_le32(p);
	high = load_le32(p + 4);
	d->pressure = load_be16(p + 2) >> 6;
	d->speed = load_be16(p + 6) >> 4;
	d->rpm = low & 0x3fff;
	d->mode = low >> 14 & 3;
	d->gear = low >> 24 & 15;
	d->brake = high & 1;
	d->torque = (int32_t)(high << 19) >> 21;
	d->counter = high >> 24 & 15;
	return 0;
}

ROW("a layout's `_unpack`", FLASH, descriptor, desc_unpack(&out->desc, IN, in->size), "by hand",
    unpack_desc(&out->desc, IN, in->size));
ROW("a layout's `_unpack`", FLASH, frame, drive_unpack(&out->drive, IN, in->size), "by hand",
    unpack_drive(&out->drive, IN, in->size));
ROW("a layout's `_unpack`", FLASH, header, ipv4_unpack(&out->ipv4, IN, in->size), "by hand",
    unpack_ipv4(&out->ipv4, IN, in->size));

ALWAYS int32_t pack_desc(uint8_t *p, uint32_t size, const struct desc *d, bool keep)
{
	uint32_t word = d->queue | d->length << 16 | (uint32_t)d->last << 31;

	if (size < 16)
		return -KEYMIX_ENOSPC;
	if (d->queue >> 12 | d->length >> 14)
		return -KEYMIX_ERANGE;
	store_le32(p, keep ? word | (load_le32(p) & 0x4000f000) : word);
	copy_few(p + 8, d->mac, 6);
	if (!keep) {
		store_le32(p + 4, 0);
		store_le16(p + 14, 0);
	}
	return 0;
}

ALWAYS int32_t pack_ipv4(uint8_t *p, uint32_t size, const struct ipv4 *h, bool keep)
{
	if (size < 20)
		return -KEYMIX_ENOSPC;
	if ((h->version | h->words) >> 4 | h->service >> 6 | (h->congestion | h->flags) >> 2 |
	    h->offset >> 13)
		return -KEYMIX_ERANGE;
	store_be32(p, (uint32_t)h->version << 28 | h->words << 24 | h->service << 18 |
			      h->congestion << 16 | h->length);
	store_be32(p + 4, (uint32_t)h->id << 16 | (keep ? (p[6] & 0x80) << 8 : 0) | h->flags << 13 |
				  h->offset);
	store_be32(p + 8, (uint32_t)h->ttl << 24 | h->protocol << 16 | h->checksum);
	store_be32(p + 12, h->source);
	store_be32(p + 16, h->target);
	return 0;
}

ALWAYS int32_t pack_drive(uint8_t *p, uint32_t size, const struct drive *d)
{
	uint32_t low = d->rpm | d->mode << 14 | d->gear << 24;
	uint32_t high = d->brake | (d->torque & 0x7ff) << 2 | d->counter << 24;

	if (size < 8)
		return -KEYMIX_ENOSPC;
	if (d->rpm >> 14 | d->mode >> 2 | d->pressure >> 10 | (d->gear | d->counter) >> 4 |
	    d->brake >> 1 | (uint32_t)(d->torque + 1024) >> 11 | d->speed >> 12)
		return -KEYMIX_ERANGE;
	low |= __builtin_bswap32(d->pressure << 6);
	high |= __builtin_bswap32(d->speed << 4);
	store_le32(p, low);
	store_le32(p + 4, high);
	return 0;
}

ROW("a layout's `_pack`", FLASH, descriptor, desc_pack(OUT, in->size, &in->desc), "by hand",
    pack_desc(OUT, in->size, &in->desc, false));
ROW("a layout's `_pack`", FLASH, frame, drive_pack(OUT, in->size, &in->drive), "by hand",
    pack_drive(OUT, in->size, &in->drive));
ROW("a layout's `_pack`", FLASH, header, ipv4_pack(OUT, in->size, &in->ipv4), "by hand",
    pack_ipv4(OUT, in->size, &in->ipv4, false));
ROW("a layout's `_update`", FLASH, descriptor, desc_update(OUT, in->size, &in->desc), "by hand",
    pack_desc(OUT, in->size, &in->desc, true));
ROW("a layout's `_update`", FLASH, header, ipv4_update(OUT, in->size, &in->ipv4), "by hand",
    pack_ipv4(OUT, in->size, &in->ipv4, true));

ROW("a layout's `_get_FIELD`", FLASH, descriptor, desc_get_length(IN), "by hand",
    load_le16(IN + 2) & 0x3fff);
ROW("a layout's `_get_FIELD`", FLASH, header, ipv4_get_offset(IN), "by hand",
    load_be16(IN + 6) & 0x1fff);

ALWAYS int32_t set_length(uint8_t *p, uint32_t value)
{
	if (value >> 14)
		return -KEYMIX_ERANGE;
	store_le16(p + 2, (load_le16(p + 2) & 0xc000) | value);
	return 0;
}

ALWAYS int32_t set_offset(uint8_t *p, uint32_t value)
{
	if (value >> 13)
		return -KEYMIX_ERANGE;
	p[6] = (p[6] & 0xe0) | value >> 8;
	p[7] = value;
	return 0;
}

ROW("a layout's `_set_FIELD`", FLASH, descriptor, desc_set_length(OUT, in->small), "by hand",
    set_length(OUT, in->small));
ROW("a layout's `_set_FIELD`", FLASH, header, ipv4_set_offset(OUT, in->small), "by hand",
    set_offset(OUT, in->small));
ROW("`KEYMIX_SET_FIELD`", FLASH, descriptor, KEYMIX_SET_FIELD(desc, length, OUT, in->small),
    "by hand", set_length(OUT, in->small));

ALWAYS int32_t set_port(uint32_t *value, uint32_t port)
{
	if (port > 127)
		return -KEYMIX_ERANGE;
	*value = (*value & ~0x7f0000U) | port << 16;
	return 0;
}

ALWAYS int32_t unpack_ctrl(struct ctrl *c, uint32_t value)
{
	c->enable = value >> 31;
	c->port = value >> 16 & 127;
	c->queue = value & 0xfff;
	return 0;
}

ALWAYS int32_t pack_ctrl(uint32_t *value, const struct ctrl *c, uint32_t kept)
{
	if (c->port >> 7 | c->queue >> 12)
		return -KEYMIX_ERANGE;
	*value = (*value & kept) | (uint32_t)c->enable << 31 | c->port << 16 | c->queue;
	return 0;
}

ROW("a register's `_get_FIELD`", FLASH, reg, ctrl_get_port(in->value), "by hand",
    in->value >> 16 & 127);
ROW("a register's `_set_FIELD`", FLASH, reg, ctrl_set_port(&out->value, in->small), "by hand",
    set_port(&out->value, in->small));
ROW("a register's `_unpack`", FLASH, reg, ctrl_unpack(&out->ctrl, in->value), "by hand",
    unpack_ctrl(&out->ctrl, in->value));
ROW("a register's `_pack`", FLASH, reg, ctrl_pack(&out->value, &in->ctrl), "by hand",
    pack_ctrl(&out->value, &in->ctrl, 0));
ROW("a register's `_update`", FLASH, reg, ctrl_update(&out->value, &in->ctrl), "by hand",
    pack_ctrl(&out->value, &in->ctrl, 0x7f80f000));
