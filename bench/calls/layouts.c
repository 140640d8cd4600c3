// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The rows of layout.h: a little-endian descriptor, an IPv4 header and a register. */
#define SUBJECT "Layouts and registers"
#include "bytes.h"
#include "text.h"

KEYMIX_LAYOUT(desc, 16, KEYMIX_LITTLE_ENDIAN, (uint16_t, queue, 11, 0), (uint16_t, length, 29, 16),
	      (bool, last, 31, 31), KEYMIX_BYTES_AT(mac, 8, 6));
KEYMIX_LAYOUT(ipv4, 20, KEYMIX_NETWORK, (uint8_t, version, 0, 3), (uint8_t, words, 4, 7),
	      (uint8_t, service, 8, 13), (uint8_t, congestion, 14, 15), (uint16_t, length, 16, 31),
	      (uint16_t, id, 32, 47), (uint8_t, flags, 49, 50), (uint16_t, offset, 51, 63),
	      (uint8_t, ttl, 64, 71), (uint8_t, protocol, 72, 79), (uint16_t, checksum, 80, 95),
	      (uint32_t, source, 96, 127), (uint32_t, target, 128, 159));
KEYMIX_REGISTER(ctrl, uint32_t, (bool, enable, 31, 31), (uint8_t, port, 22, 16),
		(uint16_t, queue, 11, 0));

struct input {
	struct desc desc;
	struct ipv4 ipv4;
	struct ctrl ctrl;
	uint32_t value, small, size;
	uint8_t bytes[20];
};

union output {
	struct desc desc;
	struct ipv4 ipv4;
	struct ctrl ctrl;
	uint32_t value;
	uint8_t bytes[20];
	char text[64];
};

static void make_fields(struct input *in, uint32_t i, uint32_t n)
{
	(void)i;
	MUST(desc_unpack(&in->desc, in->bytes, sizeof(in->bytes)));
	MUST(ipv4_unpack(&in->ipv4, in->bytes, sizeof(in->bytes)));
	MUST(ctrl_unpack(&in->ctrl, in->value));
	in->small %= 128;
	in->size = n;
}

static void make_misfits(struct input *in, uint32_t i, uint32_t n)
{
	make_fields(in, i, n);
	in->desc.queue |= i % 3 == 1 ? 0x8000 : 0;
	in->desc.length |= i % 3 == 2 ? 0x8000 : 0;
}

static const struct workload descriptor = { make_fields, { { "a descriptor of 4 fields", 64 } } };
static const struct workload misfits = { make_misfits, { { "a descriptor of 4 fields", 64 } } };
static const struct workload header = { make_fields, { { "an IPv4 header of 13", 64 } } };
static const struct workload reg = { make_fields, { { "a register of 3 fields", 64 } } };

#define IN anywhere(in->bytes)
#define OUT anywhere(out->bytes)

ALWAYS void copy_mac(uint8_t *to, const uint8_t *from)
{
	copy_few(to, from, 6);
}

ALWAYS int32_t unpack_desc(struct desc *d, const uint8_t *p, uint32_t length)
{
	uint32_t word;

	if (length < 16)
		return -KEYMIX_EINVAL;
	word = load_le32(p);
	d->queue = word & 0xfff;
	d->length = word >> 16 & 0x3fff;
	d->last = word >> 31;
	copy_mac(d->mac, p + 8);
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
	h->checksum = p[10] << 8 | p[11];
	h->source = load_be32(p + 12);
	h->target = load_be32(p + 16);
	return 0;
}

ROW("desc_unpack", HOT, descriptor, desc_unpack(&out->desc, IN, in->size), "by hand",
    unpack_desc(&out->desc, IN, in->size));
ROW("desc_unpack", HOT, header, ipv4_unpack(&out->ipv4, IN, in->size), "by hand",
    unpack_ipv4(&out->ipv4, IN, in->size));

ALWAYS int32_t pack_desc(uint8_t *p, uint32_t size, const struct desc *d, bool keep)
{
	uint32_t word = d->queue | d->length << 16 | (uint32_t)d->last << 31;

	if (size < 16)
		return -KEYMIX_ENOSPC;
	if (d->queue >> 12 | d->length >> 14)
		return -KEYMIX_ERANGE;
	store_le32(p, keep ? word | (load_le32(p) & 0x4000f000) : word);
	copy_mac(p + 8, d->mac);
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

ROW("desc_pack", HOT, descriptor, desc_pack(OUT, in->size, &in->desc), "by hand",
    pack_desc(OUT, in->size, &in->desc, false));
ROW("desc_pack", HOT, header, ipv4_pack(OUT, in->size, &in->ipv4), "by hand",
    pack_ipv4(OUT, in->size, &in->ipv4, false));
ROW("desc_update", HOT, descriptor, desc_update(OUT, in->size, &in->desc), "by hand",
    pack_desc(OUT, in->size, &in->desc, true));
ROW("desc_update", HOT, header, ipv4_update(OUT, in->size, &in->ipv4), "by hand",
    pack_ipv4(OUT, in->size, &in->ipv4, true));

ALWAYS uint32_t get_offset(const uint8_t *p)
{
	return (p[6] & 0x1f) << 8 | p[7];
}

ALWAYS uint32_t get_length(const uint8_t *p)
{
	return load_le16(p + 2) & 0x3fff;
}

ROW("desc_get_length", HOT, descriptor, desc_get_length(IN), "by hand", get_length(IN));
ROW("desc_get_length", HOT, header, ipv4_get_offset(IN), "by hand", get_offset(IN));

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

ROW("desc_set_length", HOT, descriptor, desc_set_length(OUT, in->small), "by hand",
    set_length(OUT, in->small));
ROW("desc_set_length", HOT, header, ipv4_set_offset(OUT, in->small), "by hand",
    set_offset(OUT, in->small));
ROW("KEYMIX_SET_FIELD", HOT, descriptor, KEYMIX_SET_FIELD(desc, length, OUT, in->small), "by hand",
    set_length(OUT, in->small));
ROW("desc_get_mac", HOT, descriptor, (desc_get_mac(IN, OUT), 0), "by hand",
    (copy_mac(OUT, IN + 8), 0));
ROW("desc_set_mac", HOT, descriptor, (desc_set_mac(OUT, IN), 0), "by hand",
    (copy_mac(OUT + 8, IN), 0));
ROW("desc_misfit", COLD, misfits, first_letter(desc_misfit(&in->desc)), "by hand",
    first_letter(in->desc.queue >> 12  ? "queue" :
		 in->desc.length >> 14 ? "length" :
					 NULL));

ALWAYS int32_t format_desc(const struct desc *d, char *text, uint32_t size)
{
	char draft[64], *end = draft;

	end = put_unsigned(put_text(end, "queue="), d->queue);
	end = put_unsigned(put_text(end, " length="), d->length);
	end = put_unsigned(put_text(end, " last="), d->last);
	end = put_text(end, " mac=");
	for (uint32_t i = 0; i < sizeof(d->mac); i++) {
		*end++ = "0123456789abcdef"[d->mac[i] >> 4];
		*end++ = "0123456789abcdef"[d->mac[i] & 15];
	}
	return deliver(text, size, draft, end);
}

ROW("desc_format", COLD, descriptor, desc_format(&in->desc, out->text, in->size), "by hand",
    format_desc(&in->desc, out->text, in->size));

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

ROW("ctrl_get_port", HOT, reg, ctrl_get_port(in->value), "by hand", in->value >> 16 & 127);
ROW("ctrl_set_port", HOT, reg, ctrl_set_port(&out->value, in->small), "by hand",
    set_port(&out->value, in->small));
ROW("ctrl_unpack", HOT, reg, ctrl_unpack(&out->ctrl, in->value), "by hand",
    unpack_ctrl(&out->ctrl, in->value));
ROW("ctrl_pack", HOT, reg, ctrl_pack(&out->value, &in->ctrl), "by hand",
    pack_ctrl(&out->value, &in->ctrl, 0));
ROW("ctrl_update", HOT, reg, ctrl_update(&out->value, &in->ctrl), "by hand",
    pack_ctrl(&out->value, &in->ctrl, 0x7f80f000));
