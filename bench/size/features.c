// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * A program that makes every call. size.py links the functions named
 * use_FEATURE_* on their own to weigh that feature.
 */
#include <keymix/keymix.h>

#include "../keys.h"
#include "table.inc"

int32_t use_key_hash(uint32_t *hash, uint32_t kind, int32_t index, uint32_t dtype,
		     const struct keymix_seed *seed)
{
	struct op key;
	int32_t err = op_pack(&key, kind, index, dtype);

	if (!err)
		*hash = op_hash32(&key, seed);
	return err;
}

void use_seed_init(struct keymix_seed *seed, uint64_t value)
{
	keymix_seed_init(seed, value);
}

int32_t use_fields_edit(struct op *key, const struct op *other)
{
	if (op_equal(key, other))
		return op_set_index(key, op_get_index(other) + 1);
	return op_compare(key, other);
}

int32_t use_fields_value(struct op *key, const struct op *other)
{
	return op_from_value(key, op_value(other) + 1);
}

int32_t use_encode_key(struct op *key, uint8_t *bytes, uint32_t size)
{
	return op_to_bytes(key, bytes, size) | op_from_bytes(key, bytes, size);
}

int32_t use_format_key(const struct op *key, char *text, uint32_t size)
{
	return op_format(key, text, size);
}

const char *use_format_misfit(uint32_t kind, int32_t index, uint32_t dtype)
{
	return op_misfit(kind, index, dtype);
}

#include "layouts.h"
#include "hardware.h"

#define KEYMIX_W 32
#include "hashes.h"
#undef KEYMIX_W
#define KEYMIX_W 64
#include "hashes.h"
#undef KEYMIX_W

uint64_t use_hash64_key(const struct op *key, const struct keymix_seed *seed)
{
	return op_hash64(key, seed);
}

KEYMIX_MAP(routes, op, uint32_t);

int32_t use_map_init(struct routes *map, void *storage, uint32_t size, uint32_t seed)
{
	return routes_init(map, storage, size, seed);
}

int32_t use_map_insert(struct routes *map, const struct op *key, const uint32_t *value)
{
	return routes_insert(map, key, value);
}

int32_t use_map_remove(struct routes *map, const struct op *key)
{
	return routes_remove(map, key);
}

bool use_map_find(const struct routes *map, const struct op *key, uint32_t *value)
{
	return routes_find(map, key, value);
}

/* The rest of a map's calls. */
int32_t use_walk_set(struct routes *map, const struct op *key, const uint32_t *value)
{
	return routes_set(map, key, value);
}

bool use_walk_next(struct routes *map, uint32_t *cursor, struct op *key, uint32_t *value)
{
	return routes_next(map, cursor, key, value);
}

int32_t use_walk_copy(struct routes *to, const struct routes *from)
{
	return routes_copy(to, from);
}

int32_t use_walk_clear(struct routes *map)
{
	return routes_count(map) == routes_capacity(map) ? routes_clear(map) : 0;
}

uint32_t *use_walk_at(struct routes *map, const struct op *key)
{
	return routes_at(map, key);
}

int32_t use_walk_at_or_insert(struct routes *map, const struct op *key, const uint32_t *initial,
			      uint32_t **value)
{
	return routes_at_or_insert(map, key, initial, value);
}

int32_t use_walk_take(struct routes *map, const struct op *key, uint32_t *value)
{
	return routes_take(map, key, value);
}

uint32_t use_walk_find_many(const struct routes *map, const struct op *keys, uint32_t count,
			    uint32_t *values, bool *found)
{
	return routes_find_many(map, keys, count, values, found);
}

int32_t use_fallback_find(const struct routes *map, const struct op *key,
			  const struct keymix_fallback *order, uint32_t *value)
{
	return routes_find_first(map, key, order, value);
}

KEYMIX_SET(seen, op);

int32_t use_seen_init(struct seen *set, void *storage, uint32_t size, uint32_t seed)
{
	return seen_init(set, storage, size, seed);
}

int32_t use_seen_toggle(struct seen *set, const struct op *key)
{
	return seen_has(set, key) ? seen_remove(set, key) : seen_add(set, key);
}

bool use_seen_next(const struct seen *set, uint32_t *cursor, struct op *key)
{
	return seen_next(set, cursor, key);
}

KEYMIX_CACHE(peers, op, uint32_t);

int32_t use_cache_init(struct peers *cache, void *storage, uint32_t size, uint32_t seed)
{
	return peers_init(cache, storage, size, seed);
}

int32_t use_cache_put(struct peers *cache, const struct op *key, const uint32_t *value,
		      struct op *old_key, uint32_t *old_value)
{
	return peers_put(cache, key, value, old_key, old_value);
}

bool use_cache_find(struct peers *cache, const struct op *key, uint32_t *value)
{
	return peers_find(cache, key, value);
}

bool use_frozen_find(const struct op *key, uint32_t *value)
{
	return table_find(&table, key, value);
}

bool use_rules_find(const struct op *key, uint32_t *value)
{
	return filters_find(&filters, key, value);
}

bool use_words_find(const char *text, uint32_t length, uint32_t *value)
{
	return commands_find(&commands, text, length, value);
}

bool use_listing_rules(uint32_t *cursor, struct op *key, struct op *mask, uint32_t *value)
{
	return mask ? filters_next_masked(&filters, cursor, key, mask, value) :
		      filters_next(&filters, cursor, key, value);
}

bool use_listing_words(uint32_t *cursor, struct commands_string *string, uint32_t *value)
{
	return commands_next(&commands, cursor, string, value);
}

KEYMIX_MAP(handlers, keymix_op, uint64_t);
KEYMIX_DISPATCH(handlers);

int32_t use_dispatch_find(const struct handlers *map, const struct keymix_op *key, bool allow_cpu,
			  uint64_t *handler)
{
	return handlers_dispatch(map, key, allow_cpu, handler);
}

int32_t use_place_parse(struct keymix_place *place, const char *text, uint32_t length)
{
	return keymix_place_parse(place, text, length);
}

int32_t use_place_no_cuda(struct keymix_place *place, const char *text, uint32_t length)
{
	return keymix_place_parse_no_cuda(place, text, length, NULL, 0);
}

uint32_t use_place_kind(const char *name, uint32_t length)
{
	return keymix_place_kind(name, length, NULL, 0);
}

int32_t use_place_format(const struct keymix_place *place, char *text, uint32_t size)
{
	return keymix_place_format(place, text, size);
}

int32_t use_pool_init(struct keymix_pool *pool, void *storage, uint32_t capacity, uint32_t seed)
{
	return keymix_pool_init(pool, storage, keymix_pool_bytes(capacity), seed);
}

int32_t use_pool_edit(struct keymix_pool *pool, const struct keymix_place *place, void *context)
{
	return context ? keymix_pool_insert(pool, place, context) : keymix_pool_remove(pool, place);
}

void *use_pool_find(const struct keymix_pool *pool, const struct keymix_place *place)
{
	return keymix_pool_find(pool, place);
}

void *use_pool_next(const struct keymix_pool *pool, uint32_t *cursor, struct keymix_place *place)
{
	return keymix_pool_next(pool, KEYMIX_GPU, cursor, place);
}

int32_t use_pool_copy(struct keymix_pool *to, const struct keymix_pool *from)
{
	return keymix_pool_count(from) ? keymix_pool_copy(to, from) : 0;
}

uint64_t use_interop_horovod(const uint64_t *elements, const int32_t *values, uint32_t count)
{
	return keymix_horovod_combine(keymix_horovod_tuple(elements, count),
				      keymix_horovod_vector(values, count)) ^
	       keymix_horovod_combine32(keymix_horovod_tuple32(elements, count),
					keymix_horovod_vector32(values, count));
}

uint32_t use_interop_csharp(const struct keymix_csharp_list *lists, uint32_t n, uint64_t bits)
{
	return keymix_csharp_entry(keymix_csharp_fold(bits), keymix_csharp_float(n)) ^
	       keymix_csharp_oneof(n, keymix_csharp_float_element(n)) ^
	       keymix_csharp_double_element(bits) ^ keymix_csharp_bytes(lists, n) ^
	       keymix_csharp_repeated(lists->parts, n) ^ keymix_csharp_unknown(n, lists);
}
