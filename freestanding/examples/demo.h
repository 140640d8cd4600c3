/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* One tour of keymix, which a driver and a firmware image both run. Their lines must be equal. */
#ifndef KEYMIX_DEMO_H
#define KEYMIX_DEMO_H

#include <keymix/keymix.h>

KEYMIX_KEY(demo_key, (uint8_t, kind, 5), (int16_t, index, 12), (uint8_t, dtype, 6));
KEYMIX_MAP(demo_handlers, keymix_op, const char *);
KEYMIX_DISPATCH(demo_handlers);

/* A network card's receive descriptor, an IPv4 header, and a CAN message in both byte orders. */
KEYMIX_LAYOUT(demo_desc, 16, KEYMIX_LITTLE_ENDIAN, (uint16_t, length, 29, 16), (bool, last, 31, 31),
	      KEYMIX_BYTES_AT(mac, 8, 6), (uint16_t, vlan, 123, 112));
KEYMIX_LAYOUT(demo_ipv4, 20, KEYMIX_NETWORK, (uint8_t, version, 0, 3), (uint16_t, length, 16, 31),
	      (bool, whole, 49, 49), (uint8_t, ttl, 64, 71), (uint8_t, protocol, 72, 79),
	      KEYMIX_BYTES_AT(source, 12, 4));
KEYMIX_LAYOUT(demo_can, 8, KEYMIX_LITTLE_ENDIAN, KEYMIX_INTEL(uint16_t, rpm, 0, 14),
	      KEYMIX_INTEL(int16_t, torque, 34, 11), KEYMIX_MOTOROLA(uint16_t, speed, 55, 12));

KEYMIX_KEY(demo_fdb, KEYMIX_BYTES(mac, 6), (uint16_t, vlan, 12));
KEYMIX_MAP(demo_ports, demo_fdb, const char *);

struct demo_text {
	void (*line)(const char *text);
	uint32_t length;
	char buffer[100];
};

static inline void demo_add(struct demo_text *out, const char *text)
{
	while (*text && out->length < sizeof(out->buffer) - 1)
		out->buffer[out->length++] = *text++;
}

static inline void demo_add_hex(struct demo_text *out, const char *label, uint64_t value,
				uint32_t digits)
{
	char hex[17];

	hex[digits] = '\0';
	for (; digits; value >>= 4)
		hex[--digits] = "0123456789abcdef"[value & 15];
	demo_add(out, label);
	demo_add(out, hex);
}

static inline void demo_end_line(struct demo_text *out, const char *text)
{
	demo_add(out, text);
	out->buffer[out->length] = '\0';
	out->line(out->buffer);
	out->length = 0;
}

static inline void demo_pack(struct demo_text *out, const struct keymix_seed *seed, uint32_t kind,
			     int32_t index, uint32_t dtype)
{
	struct demo_key key;
	char fields[32];

	demo_add(out, "key ");
	if (KEYMIX_PACK(demo_key, &key, kind, index, dtype)) {
		demo_add(out, "refused: no room in the field ");
		demo_end_line(out, KEYMIX_MISFIT(demo_key, kind, index, dtype));
		return;
	}
	demo_add(out, demo_key_format(&key, fields, sizeof(fields)) > 0 ? fields : "?");
	demo_add_hex(out, " = 0x", demo_key_value(&key), 6);
	demo_add_hex(out, " hash32 ", demo_key_hash32(&key, seed), 8);
	demo_add_hex(out, " hash64 ", demo_key_hash64(&key, seed), 16);
	demo_end_line(out, "");
}

static inline void demo_show(struct demo_text *out, const char *label, const char *fields)
{
	demo_add(out, label);
	demo_end_line(out, fields);
}

/* Look up the sender of a received frame in a switch's table. */
static inline int32_t demo_forward(struct demo_text *out, const struct demo_desc *desc)
{
	static const uint8_t known[] = { 0x02, 0x00, 0x5e, 0x10, 0x00, 0x01 };
	static KEYMIX_MAP_STORAGE(demo_ports, 4) storage;
	const char *uplink = " -> uplink", *port = " -> unknown";
	struct demo_ports ports;
	struct demo_fdb key;
	char fields[32];

	if (demo_ports_init(&ports, &storage, sizeof(storage), 42) ||
	    KEYMIX_PACK(demo_fdb, &key, known, 100) || demo_ports_insert(&ports, &key, &uplink) ||
	    KEYMIX_PACK(demo_fdb, &key, desc->mac, desc->vlan) ||
	    demo_fdb_format(&key, fields, sizeof(fields)) < 0)
		return -KEYMIX_EINVAL;
	demo_ports_find(&ports, &key, &port);
	demo_add(out, "lookup ");
	demo_show(out, fields, port);
	return 0;
}

static inline int32_t demo_decode(struct demo_text *out)
{
	static const uint8_t ring[] = { 0x01, 0x00, 0x3c, 0x80, 0xde, 0xad, 0xbe, 0xef,
					0x02, 0x00, 0x5e, 0x10, 0x00, 0x01, 0x64, 0xa0 };
	static const uint8_t packet[] = { 0x45, 0x00, 0x00, 0x1c, 0x1c, 0x46, 0x40,
					  0x00, 0x40, 0x11, 0x9c, 0x72, 0xc0, 0xa8,
					  0x00, 0x01, 0xc0, 0xa8, 0x00, 0xc7, 0x00,
					  0x35, 0xe9, 0x7c, 0x00, 0x08, 0x00, 0x00 };
	static const uint8_t frame[] = { 0xb8, 0xcb, 0xff, 0xff, 0x23, 0xfe, 0x4d, 0x2f };
	struct demo_desc desc;
	struct demo_ipv4 ipv4;
	struct demo_can can;
	char fields[72];

	if (demo_desc_unpack(&desc, ring, sizeof(ring)) ||
	    demo_ipv4_unpack(&ipv4, packet, sizeof(packet)) ||
	    demo_can_unpack(&can, frame, sizeof(frame)))
		return -KEYMIX_EINVAL;
	demo_show(out, "descriptor ",
		  demo_desc_format(&desc, fields, sizeof(fields)) > 0 ? fields : "?");
	demo_show(out, "IPv4 ", demo_ipv4_format(&ipv4, fields, sizeof(fields)) > 0 ? fields : "?");
	demo_show(out, "CAN ", demo_can_format(&can, fields, sizeof(fields)) > 0 ? fields : "?");
	return demo_forward(out, &desc);
}

static inline void demo_resolve(struct demo_text *out, const struct keymix_pool *pool,
				const char *text, uint32_t length)
{
	char name[KEYMIX_PLACE_TEXT_SIZE];
	struct keymix_place place;
	const char *context;

	demo_add(out, "place ");
	demo_add(out, text);
	if (keymix_place_parse(&place, text, length) ||
	    keymix_place_format(&place, name, sizeof(name)) < 0) {
		demo_end_line(out, " refused");
		return;
	}
	context = keymix_pool_find(pool, &place);
	demo_add(out, " is ");
	demo_add(out, name);
	demo_add(out, " -> ");
	demo_end_line(out, context ? context : "nothing");
}

static inline int32_t demo_places(struct demo_text *out)
{
	static const struct keymix_place gpu = { KEYMIX_GPU, 1 };
	static KEYMIX_POOL_STORAGE(4) storage;
	char *queue = "render queue";
	struct keymix_pool pool;
	int32_t err = keymix_pool_init(&pool, &storage, sizeof(storage), 42);

	if (!err)
		err = keymix_pool_insert(&pool, &gpu, queue);
	if (err)
		return err;
	demo_resolve(out, &pool, "/device:GPU:1", sizeof("/device:GPU:1") - 1);
	return 0;
}

#define DEMO_MATMUL 1
#define DEMO_F32 1
#define DEMO_TILED 1

static inline int32_t demo_register(struct demo_handlers *map, uint32_t kind, uint32_t layout,
				    const char *handler)
{
	struct keymix_op op;
	int32_t err =
		keymix_op_pack(&op, DEMO_MATMUL, kind, DEMO_F32, layout, KEYMIX_PLAIN_LIBRARY);

	return err ? err : demo_handlers_insert(map, &op, &handler);
}

static inline void demo_select(struct demo_text *out, const struct demo_handlers *map,
			       uint32_t kind, const char *name)
{
	static const char *const steps[] = {
		[KEYMIX_MATCH_EXACT] = "exact",
		[KEYMIX_MATCH_ANY_LAYOUT] = "any layout",
		[KEYMIX_MATCH_PLAIN] = "plain library",
		[KEYMIX_MATCH_PLAIN_ANY_LAYOUT] = "plain library, any layout",
		[KEYMIX_MATCH_CPU] = "the CPU",
		[KEYMIX_MATCH_CPU_ANY_LAYOUT] = "the CPU, any layout",
	};
	const char *handler = "nothing";
	struct keymix_op op;
	int32_t step =
		keymix_op_pack(&op, DEMO_MATMUL, kind, DEMO_F32, DEMO_TILED, KEYMIX_PLAIN_LIBRARY);

	if (!step)
		step = demo_handlers_dispatch(map, &op, true, &handler);
	demo_add(out, "dispatch tiled matmul on ");
	demo_add(out, name);
	demo_add(out, " -> ");
	demo_add(out, handler);
	demo_add(out, ", step: ");
	demo_end_line(out, step < 0 ? "none" : steps[step]);
}

static inline int32_t demo_dispatch(struct demo_text *out)
{
	static KEYMIX_MAP_STORAGE(demo_handlers, 4) storage;
	struct demo_handlers map;
	int32_t err = demo_handlers_init(&map, &storage, sizeof(storage), 42);

	if (!err)
		err = demo_register(&map, KEYMIX_GPU, DEMO_TILED, "gpu_tiled");
	if (!err)
		err = demo_register(&map, KEYMIX_CPU, KEYMIX_ANY_LAYOUT, "cpu_generic");
	if (err)
		return err;
	demo_select(out, &map, KEYMIX_GPU, "gpu");
	demo_select(out, &map, KEYMIX_DMA, "dma");
	return 0;
}

/**
 * keymix_demo() - pack and hash keys, decode frames, resolve places and dispatch
 * @line: called with each line of the results, which has no line end
 *
 * Context: Any that @line allows, one caller at a time.
 * Return: 0, or the error of a call that should have succeeded.
 */
static inline int32_t keymix_demo(void (*line)(const char *text))
{
	struct keymix_seed seed;
	struct demo_text out;
	int32_t err;

	out.line = line;
	out.length = 0;
	keymix_seed_init(&seed, 42);
	demo_pack(&out, &seed, 3, -1, 5);
	demo_pack(&out, &seed, 3, 2048, 5);
	err = demo_decode(&out);
	if (!err)
		err = demo_places(&out);
	return err ? err : demo_dispatch(&out);
}

#endif
