/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Where a key lies in a live map. Its hash picks a bucket, the bucket's pilot and
 * the key pick one slot, and the key is there or nowhere.
 */
#ifndef KEYMIX_DETAIL_AIM_H
#define KEYMIX_DETAIL_AIM_H

#include <keymix/detail/shape.h>

/* A live map is never stored, so it hashes with the family that is fastest here. */
#define KEYMIX_NATIVE(name) KEYMIX_PASTE(keymix, KEYMIX_NATIVE_BITS, _##name)
typedef KEYMIX_PASTE(uint, KEYMIX_NATIVE_BITS, _t) keymix_native;
typedef KEYMIX_PASTE(keymix_any, KEYMIX_NATIVE_BITS, ) keymix_any_native;

/* A bucket's word has its pilot in the low bits, and a count of its changes above. */
#define KEYMIX_PILOTS ((uint32_t)1024)

struct keymix_map {
	keymix_native secret[3];
	keymix_native buckets;
	keymix_native slot_count; /* without the spare ones */
	keymix_any32 *words; /* one for each bucket */
	uint8_t *slots;
	uint8_t *links;
	/* On a 64-bit target a lookup reads only the 64 bytes above, which never change. */
	uint32_t capacity;
	uint32_t count;
#if KEYMIX_NATIVE_BITS == 32
	uint32_t link_size;
#endif
};

KEYMIX_ALWAYS_INLINE uint8_t *keymix_map_slot(const struct keymix_map *map,
					      const struct keymix_shape *shape, keymix_native slot)
{
	return map->slots + (uintptr_t)slot * shape->slot_size;
}

/* The tag of a bucket's slots, unless its keys are bare. */
KEYMIX_ALWAYS_INLINE uint32_t keymix_map_head(keymix_native bucket)
{
	return ~(uint32_t)bucket;
}

/* The tag of a slot that holds no entry. Among bare keys it is all ones, but 0 in a spare slot. */
KEYMIX_ALWAYS_INLINE keymix_native keymix_map_vacant(const struct keymix_shape *shape)
{
	if (!KEYMIX_IS_BARE(shape))
		return 0;
	return KEYMIX_WIDE_TAG(shape) ? ~(keymix_native)0 : 0xffffffffU;
}

/*
 * Each of these has struct keymix_hashed, keymix_map_hash() to fill it from a key,
 * and keymix_map_bucket() and keymix_map_target() to get a bucket and a slot from it.
 */
#if KEYMIX_NATIVE_BITS == 64
#include <keymix/detail/aim64.h>
#else
#include <keymix/detail/aim32.h>
#endif

#endif
