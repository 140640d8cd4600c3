// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Packing from named values, and arrays, split fields and nested layouts, against plain shifts
 * with the same checks.
 * Runs on: kernel, cortex-m4
 */
#include "peers/bytes.h"

/* A network card's transmit command, and a microcontroller's PLL and pin functions. */
KEYMIX_LAYOUT(send, 16, KEYMIX_LITTLE_ENDIAN, (uint64_t, address, 63, 0),
	      (uint16_t, length, 79, 64), (uint8_t, type, 87, 84), (bool, last, 88, 88),
	      (uint32_t, payload, 127, 110));
KEYMIX_REGISTER(pll, uint32_t, (uint8_t, m, 5, 0), (uint16_t, n, 14, 6), (uint8_t, p, 17, 16),
		(uint8_t, q, 27, 24));
KEYMIX_REGISTER(pins, uint32_t, KEYMIX_ARRAY(uint8_t, function, 3, 0, 8, 4));
/* Eight samples of 12 bits. */
KEYMIX_LAYOUT(adc, 12, KEYMIX_LITTLE_ENDIAN, KEYMIX_ARRAY(uint16_t, sample, 11, 0, 8, 12));
/* A RISC-V branch, and an x86 segment. */
KEYMIX_REGISTER(branch, uint32_t, (uint8_t, opcode, 6, 0),
		KEYMIX_SPLIT(int16_t, offset, (31, 31), (7, 7), (30, 25), (11, 8)));
KEYMIX_LAYOUT(segment, 8, KEYMIX_LITTLE_ENDIAN, KEYMIX_SPLIT(uint32_t, base, (63, 56), (39, 16)),
	      KEYMIX_SPLIT(uint32_t, limit, (51, 48), (15, 0)), (uint8_t, access, 47, 40),
	      (uint8_t, flags, 55, 52));
KEYMIX_LAYOUT(peer, 8, KEYMIX_NETWORK, (uint32_t, host, 0, 31), (uint16_t, port, 32, 47),
	      (uint16_t, vlan, 52, 63));
KEYMIX_LAYOUT(tunnel, 20, KEYMIX_NETWORK, (uint32_t, id, 0, 23), KEYMIX_NESTED(peer, near, 4),
	      KEYMIX_NESTED(peer, far, 12));

struct input {
	struct adc adc;
	struct segment segment;
	struct tunnel tunnel;
	uint64_t address;
	uint32_t word, index, tiny, small, medium, size;
	int32_t offset;
	uint8_t bytes[20];
};

union output {
	struct adc adc;
	struct segment segment;
	struct tunnel tunnel;
	uint32_t word;
	uint16_t sample;
	uint8_t bytes[20];
};

static void make_fields(struct input *in, uint32_t i, uint32_t n)
{
	MUST(adc_unpack(&in->adc, in->bytes, n));
	MUST(segment_unpack(&in->segment, in->bytes, n));
	MUST(tunnel_unpack(&in->tunnel, in->bytes, n));
	in->index = i % 8;
	in->tiny %= 4;
	in->small %= 16;
	in->medium %= 512;
	in->offset %= 2048;
	in->size = n;
}

#define WORKLOAD(name, label) static const struct workload name = { make_fields, { { label, 20 } } }
WORKLOAD(command, "5 fields in 16 bytes");
WORKLOAD(clock_tree, "4 fields");
WORKLOAD(nibbles, "a register of 8 by 4 bits");
WORKLOAD(samples, "a layout of 8 by 12 bits");
WORKLOAD(instruction, "a register, 4 ranges");
WORKLOAD(descriptor, "a layout of 4 fields, 2 split");
WORKLOAD(ends, "2 layouts of 3 fields in one");

#define IN anywhere(in->bytes)
#define OUT anywhere(out->bytes)

ALWAYS int32_t pack_send(uint8_t *p, uint32_t size, uint64_t address, uint32_t length,
			 uint32_t payload)
{
	if (size < 16)
		return -KEYMIX_ENOSPC;
	if (length >> 16 | payload >> 18)
		return -KEYMIX_ERANGE;
	store_le32(p, address);
	store_le32(p + 4, address >> 32);
	store_le32(p + 8, length | 3 << 20 | 1 << 24);
	store_le32(p + 12, payload << 14);
	return 0;
}

ALWAYS int32_t pack_pll(uint32_t *word, uint32_t m, uint32_t n, uint32_t p, uint32_t q)
{
	if (m >> 6 | n >> 9 | p >> 2 | q >> 4)
		return -KEYMIX_ERANGE;
	*word = m | n << 6 | p << 16 | q << 24;
	return 0;
}

ROW("`KEYMIX_PACK_FIELDS`", FLASH, command,
    KEYMIX_PACK_FIELDS(send, OUT, in->size, .address = in->address, .length = in->medium, .type = 3,
		       .last = true, .payload = in->small),
    "by hand", pack_send(OUT, in->size, in->address, in->medium, in->small));
ROW("`KEYMIX_PACK_REGISTER`", FLASH, clock_tree,
    KEYMIX_PACK_REGISTER(pll, &out->word, .m = in->index, .n = in->medium, .p = in->tiny,
			 .q = in->small),
    "by hand", pack_pll(&out->word, in->index, in->medium, in->tiny, in->small));

ALWAYS int32_t get_function(uint32_t word, uint32_t i, uint8_t *function)
{
	if (i > 7)
		return -KEYMIX_ERANGE;
	*function = word >> 4 * i & 15;
	return 0;
}

ALWAYS int32_t set_function(uint32_t *word, uint32_t i, uint32_t function)
{
	if (i > 7 || function > 15)
		return -KEYMIX_ERANGE;
	*word = (*word & ~(15U << 4 * i)) | function << 4 * i;
	return 0;
}

ALWAYS int32_t get_sample(const uint8_t *p, uint32_t i, uint16_t *sample)
{
	if (i > 7)
		return -KEYMIX_ERANGE;
	*sample = load_le16(p + i + i / 2) >> i % 2 * 4 & 0xfff;
	return 0;
}

ALWAYS int32_t set_sample(uint8_t *p, uint32_t i, uint32_t sample)
{
	if (i > 7 || sample >> 12)
		return -KEYMIX_ERANGE;
	p += i + i / 2;
	store_le16(p, (load_le16(p) & ~(0xfff << i % 2 * 4)) | sample << i % 2 * 4);
	return 0;
}

ALWAYS int32_t unpack_adc(struct adc *all, const uint8_t *p, uint32_t length)
{
	if (length < 12)
		return -KEYMIX_EINVAL;
	for (uint16_t *to = all->sample; to != all->sample + 8; to += 2, p += 3) {
		to[0] = load_le16(p) & 0xfff;
		to[1] = load_le16(p + 1) >> 4;
	}
	return 0;
}

ALWAYS int32_t pack_adc(uint8_t *p, uint32_t size, const struct adc *all)
{
	uint32_t bits = 0;

	if (size < 12)
		return -KEYMIX_ENOSPC;
	for (uint32_t i = 0; i < 8; i++)
		bits |= all->sample[i];
	if (bits >> 12)
		return -KEYMIX_ERANGE;
	for (const uint16_t *from = all->sample; from != all->sample + 8; from += 2, p += 3) {
		bits = from[0] | from[1] << 12;
		store_le16(p, bits);
		p[2] = bits >> 16;
	}
	return 0;
}

ROW("an array's `_get_FIELD`", FLASH, nibbles, pins_get_function(in->word, in->index, out->bytes),
    "by hand", get_function(in->word, in->index, out->bytes));
ROW("an array's `_get_FIELD`", FLASH, samples, adc_get_sample(IN, in->index, &out->sample),
    "by hand", get_sample(IN, in->index, &out->sample));
ROW("an array's `_set_FIELD`", FLASH, nibbles, pins_set_function(&out->word, in->index, in->small),
    "by hand", set_function(&out->word, in->index, in->small));
ROW("an array's `_set_FIELD`", FLASH, samples, adc_set_sample(OUT, in->index, in->medium),
    "by hand", set_sample(OUT, in->index, in->medium));
ROW("`_unpack` of an array", FLASH, samples, adc_unpack(&out->adc, IN, in->size), "by hand",
    unpack_adc(&out->adc, IN, in->size));
ROW("`_pack` of an array", FLASH, samples, adc_pack(OUT, in->size, &in->adc), "by hand",
    pack_adc(OUT, in->size, &in->adc));

ALWAYS int32_t get_offset(uint32_t word)
{
	return (int32_t)word >> 31 << 11 | (word >> 7 & 1) << 10 | (word >> 25 & 63) << 4 |
	       (word >> 8 & 15);
}

ALWAYS int32_t set_offset(uint32_t *word, uint32_t offset)
{
	if ((offset + 2048) >> 12)
		return -KEYMIX_ERANGE;
	*word = (*word & 0x01fff07f) | (offset & 0x80000000) | (offset >> 10 & 1) << 7 |
		(offset >> 4 & 63) << 25 | (offset & 15) << 8;
	return 0;
}

ALWAYS int32_t unpack_segment(struct segment *s, const uint8_t *p, uint32_t length)
{
	uint32_t low, high;

	if (length < 8)
		return -KEYMIX_EINVAL;
	low = load_le32(p);
	high = load_le32(p + 4);
	s->base = (high & 0xff000000) | (high & 0xff) << 16 | low >> 16;
	s->limit = (high & 0xf0000) | (low & 0xffff);
	s->access = high >> 8;
	s->flags = high >> 20 & 15;
	return 0;
}

ALWAYS int32_t pack_segment(uint8_t *p, uint32_t size, const struct segment *s)
{
	uint32_t base = s->base, limit = s->limit, rest = s->access << 8 | s->flags << 20;

	if (size < 8)
		return -KEYMIX_ENOSPC;
	if (limit >> 20 | s->flags >> 4)
		return -KEYMIX_ERANGE;
	store_le32(p, base << 16 | (limit & 0xffff));
	store_le32(p + 4, (base & 0xff000000) | (base >> 16 & 0xff) | (limit & 0xf0000) | rest);
	return 0;
}

ROW("a split field's `_get_FIELD`", FLASH, instruction, branch_get_offset(in->word), "by hand",
    get_offset(in->word));
ROW("a split field's `_set_FIELD`", FLASH, instruction, branch_set_offset(&out->word, in->offset),
    "by hand", set_offset(&out->word, in->offset));
ROW("`_unpack` of split fields", FLASH, descriptor, segment_unpack(&out->segment, IN, in->size),
    "by hand", unpack_segment(&out->segment, IN, in->size));
ROW("`_pack` of split fields", FLASH, descriptor, segment_pack(OUT, in->size, &in->segment),
    "by hand", pack_segment(OUT, in->size, &in->segment));

ALWAYS void unpack_peer(struct peer *peer, const uint8_t *p)
{
	peer->host = load_be32(p);
	peer->port = load_be16(p + 4);
	peer->vlan = load_be16(p + 6) & 0xfff;
}

ALWAYS int32_t unpack_tunnel(struct tunnel *t, const uint8_t *p, uint32_t length)
{
	if (length < 20)
		return -KEYMIX_EINVAL;
	t->id = load_be32(p) >> 8;
	unpack_peer(&t->near, p + 4);
	unpack_peer(&t->far, p + 12);
	return 0;
}

ALWAYS int32_t pack_tunnel(uint8_t *p, uint32_t size, const struct tunnel *t)
{
	if (size < 20)
		return -KEYMIX_ENOSPC;
	if (t->id >> 24 | (t->near.vlan | t->far.vlan) >> 12)
		return -KEYMIX_ERANGE;
	store_be32(p, t->id << 8);
	store_be32(p + 4, t->near.host);
	store_be32(p + 8, (uint32_t)t->near.port << 16 | t->near.vlan);
	store_be32(p + 12, t->far.host);
	store_be32(p + 16, (uint32_t)t->far.port << 16 | t->far.vlan);
	return 0;
}

ROW("a nested layout's `_get_FIELD`", FLASH, ends, peer_get_port(tunnel_at_far(IN)), "by hand",
    load_be16(IN + 16));
ROW("`_unpack` of nested layouts", FLASH, ends, tunnel_unpack(&out->tunnel, IN, in->size),
    "by hand", unpack_tunnel(&out->tunnel, IN, in->size));
ROW("`_pack` of nested layouts", FLASH, ends, tunnel_pack(OUT, in->size, &in->tunnel), "by hand",
    pack_tunnel(OUT, in->size, &in->tunnel));
