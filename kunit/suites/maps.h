/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Shapes of map, by numbered keys, for the suites, the host's tests and the fuzzer. */
#ifndef KEYMIX_SUITE_MAPS_H
#define KEYMIX_SUITE_MAPS_H

#include "keys.h"
#include "map_model.h"

/* What a call returns here if it succeeded but gave a wrong value. */
#define WRONG_VALUE (-1)

/*
 * For a map, and a function that makes its key number n:
 *
 * name_look()    gives the stamp under a key, 0 for a miss, or WRONG_VALUE
 * name_update()  makes an update
 * name_bucket()  finds a key's bucket
 * name_crowd()   uses the map's secrets to find keys, beyond the model's, in the bucket of key 0
 */
/* clang-format off */
#define MODEL_CALLS(name, key_name, make_key)                                                      \
	KEYMIX_INLINE int32_t name##_look(const struct name *map, uint32_t n)                      \
	{                                                                                          \
		struct key_name key;                                                               \
		name##_value_t value;                                                              \
		make_key(&key, n);                                                                 \
		return name##_find(map, &key, &value) ? model_stamp(&value, sizeof(value), n) : 0; \
	}                                                                                          \
	KEYMIX_INLINE int32_t name##_update(struct name *map, uint32_t verb, uint32_t n,           \
					    uint8_t stamp)                                         \
	{                                                                                          \
		name##_value_t value, *given = &value;                                             \
		struct key_name key;                                                               \
		int32_t err;                                                                       \
		make_key(&key, n);                                                                 \
		model_value(&value, sizeof(value), verb == MODEL_TAKE ? n + 1 : n, stamp);         \
		err = verb == MODEL_REMOVE ? name##_remove(map, &key) :                            \
		      verb == MODEL_TAKE ? name##_take(map, &key, &value) :                        \
		      verb == MODEL_SET ? name##_set(map, &key, &value) :                          \
		      verb == MODEL_INSERT ? name##_insert(map, &key, &value) :                    \
		      name##_at_or_insert(map, &key, &value, &given);                              \
		return err || verb < MODEL_AT_OR_INSERT ||                                         \
		       model_stamp(given, sizeof(value), n) > 0 ? err : WRONG_VALUE;               \
	}                                                                                          \
	KEYMIX_INLINE struct keymix_bucket name##_bucket(const struct name *map, uint32_t n)       \
	{                                                                                          \
		struct keymix_bucket bucket;                                                       \
		struct key_name key;                                                               \
		make_key(&key, n);                                                                 \
		keymix_map_bucket(&map->core, &key, sizeof(key), &bucket);                         \
		return bucket;                                                                     \
	}                                                                                          \
	KEYMIX_INLINE void name##_crowd(const struct name *map, uint32_t *numbers, uint32_t count) \
	{                                                                                          \
		const keymix_link *head = name##_bucket(map, 0).head;                              \
		for (uint32_t n = MODEL_KEYS; count; n++)                                          \
			if (name##_bucket(map, n).head == head)                                    \
				numbers[--count] = n;                                              \
	}
/* clang-format on */

struct odd {
	uint8_t bytes[19]; /* no target replaces this in one store */
};

KEYMIX_KEY(byte, (uint8_t, all, 8));
KEYMIX_KEY(full32, (uint32_t, all, 32));
KEYMIX_KEY(full64, (uint64_t, all, 64));
KEYMIX_MAP(words, op, uint32_t);
KEYMIX_MAP(spans, span, struct odd);
KEYMIX_MAP(bytes, byte, uint16_t);
KEYMIX_MAP(ints, full32, struct odd);
KEYMIX_MAP(longs, full64, uint64_t);

KEYMIX_INLINE void op_number(struct op *key, uint32_t n)
{
	MUST(op_pack(key, n % 4, (int32_t)(n / 4 % 2048) - 3, n / 8192 % 64));
}

/* A mixture of two keys' words is often a third key. */
KEYMIX_INLINE void span_number(struct span *key, uint32_t n)
{
	MUST(span_pack(key, -(int32_t)(n % 2), n / 4 % 4, n / 16, false, n / 2 % 2));
}

/* Keys 0 and 63 are all zeros and all ones: no key is reserved. */
KEYMIX_INLINE void byte_number(struct byte *key, uint32_t n)
{
	MUST(byte_pack(key, (uint8_t)(n * 4 + n % 4)));
}

/* Keys 0 and 1 are all ones and all zeros. An entry that was never used holds the latter. */
KEYMIX_INLINE void full32_number(struct full32 *key, uint32_t n)
{
	MUST(full32_pack(key, n - 1));
}

KEYMIX_INLINE void full64_number(struct full64 *key, uint32_t n)
{
	MUST(full64_pack(key, n < 2 ? n - (uint64_t)1 : (uint64_t)(n / 2) << 32 | (n % 2 - 1)));
}

MODEL_CALLS(words, op, op_number)
MODEL_CALLS(spans, span, span_number)
MODEL_CALLS(bytes, byte, byte_number)
MODEL_CALLS(ints, full32, full32_number)
MODEL_CALLS(longs, full64, full64_number)

#endif
