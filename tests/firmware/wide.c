// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The calls that tempt a compiler to use memcpy or 64-bit helpers: wide keys and large values. */
#include <keymix/keymix.h>

KEYMIX_KEY(flow, (uint64_t, high, 64), (int64_t, low, 61), KEYMIX_RESERVED(7), (bool, urgent, 1),
	   (uint64_t, target, 64), (uint64_t, session, 64), (int32_t, offset, 29));
KEYMIX_KEY(tag, (int64_t, serial, 41), (uint16_t, port, 9));

struct counters {
	uint64_t bytes[8];
};

struct label {
	char text[37];
};

#define USE_MAP(name, key, value_type)                                                          \
	KEYMIX_MAP(name, key, value_type);                                                      \
	int32_t use_##name(struct name *map, struct key *keys, value_type *values, bool *found, \
			   const struct keymix_fallback *order, const struct keymix_seed *seed) \
	{                                                                                       \
		return name##_set(map, keys, values) + name##_find(map, keys, values) +         \
		       name##_find_many(map, keys, key##_hash32(keys, seed), values, found) +   \
		       name##_find_first(map, keys, order, values) + key##_hash64(keys, seed) + \
		       key##_equal(keys, keys + 1) + key##_compare(keys, keys + 1) +            \
		       key##_from_bytes(keys, values, KEYMIX_KEY_BYTES(key));                   \
	}

USE_MAP(flows, flow, struct counters)
USE_MAP(tags, tag, struct label)

int32_t use_fields(struct flow *flow, struct tag *tag, uint64_t a, int64_t b)
{
	return flow_pack(flow, a, b, a >> 40, a, a, b >> 3) + tag_pack(tag, b, a) +
	       flow_set_low(flow, tag_get_serial(tag)) + tag_set_serial(tag, flow_get_low(flow));
}

/* A loop hides the length so far, so that every shift has a variable count. */
uint64_t use_sequence(struct keymix64 *h, struct keymix32 *narrow, const int16_t *values,
		      uint32_t count)
{
	while (count--) {
		keymix64_s16(h, values[count]);
		keymix64_f64(h, keymix32_end(narrow));
		keymix32_s8(narrow, (int8_t)count);
		keymix32_f64(narrow, keymix64_end(h));
	}
	return keymix64_end(h);
}
