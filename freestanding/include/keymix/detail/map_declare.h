/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The typed shell that KEYMIX_MAP(), KEYMIX_SET() and KEYMIX_CACHE() put over the untyped code. */
#ifndef KEYMIX_DETAIL_MAP_DECLARE_H
#define KEYMIX_DETAIL_MAP_DECLARE_H

#include <keymix/detail/declare.h>

#pragma GCC system_header
/* clang-format off */

/* KEYMIX_INLINE without KEYMIX_SECTION, which only lookups need. */
#define KEYMIX_WRITER static inline __attribute__((__unused__))

/* How each call into the untyped code begins. */
#define KEYMIX_UNTYPED(name) &keymix_self->core, name##_keymix_shape()

/* A write that is one untyped @call. The rest are its parameters after the map. */
#define KEYMIX_WRITE(function, name, call, ...)                                               \
	KEYMIX_WRITER KEYMIX_MUST_CHECK int32_t function(struct name *keymix_self, __VA_ARGS__) \
	{                                                                                     \
		return call;                                                                  \
	}
#define KEYMIX_INSERT(name, value, if_present) \
	keymix_map_insert(KEYMIX_UNTYPED(name), keymix_key, (const void *)value, if_present, NULL)

/* A function's body with room for a key, and for a value, which in C++ is not constructed. */
#define KEYMIX_WITH_ROOM(name, value_size, call)                                              \
	{                                                                                     \
		KEYMIX_ROOM(keymix_key_room, name##_keymix_key_size);                         \
		KEYMIX_ROOM(keymix_bytes, (value_size) + !(value_size));                      \
		void *const keymix_room = (value_size) != 0 ? keymix_bytes : NULL;            \
                                                                                              \
		return call;                                                                  \
	}
#define KEYMIX_ROOM(room, size) KEYMIX_ALIGNAS(KEYMIX_ATOMIC_BYTES) KEYMIX_NOT_ZEROED \
	uint8_t room[size] KEYMIX_ATTRIBUTE(__unused__)

#define KEYMIX_ROUND_UP(size, unit) (((size) + (unit) - 1) / (unit) * (unit))

/* What maps, sets and caches share. @members are the rest of an entry after its key. */
#define KEYMIX_MAP_BASE(name, key_name, members, value_size, value_align, has_stamp)          \
	KEYMIX_ASSERT(key_name##_keymix_must_be_declared_by_KEYMIX_KEY == 1, "keymix");       \
	typedef struct name##_keymix_entry {                                                  \
		struct key_name key; members KEYMIX_LINK_MEMBER                               \
	} name##_keymix_entry;                                                                \
	struct name {                                                                         \
		union {                                                                       \
			struct keymix_map core;                                               \
			const struct name##_keymix_entry *entries; /* for debuggers */        \
		};                                                                            \
	};                                                                                    \
	enum { name##_keymix_key_size = sizeof(struct key_name) };                            \
	KEYMIX_ASSERT(KEYMIX_ALIGNOF(struct name) == KEYMIX_ALIGNOF(struct keymix_map) &&     \
		      KEYMIX_ALIGNOF(struct name##_keymix_entry) >= (value_align),            \
		      "keymix: declare " #name " where no #pragma pack is in effect");        \
	KEYMIX_ALWAYS_INLINE const struct keymix_shape *name##_keymix_shape(void)             \
	{                                                                                     \
		enum {                                                                        \
			keymix_key_size = name##_keymix_key_size,                             \
			keymix_value_at = KEYMIX_ROUND_UP(keymix_key_size, value_align)       \
		};                                                                            \
		KEYMIX_CONST struct keymix_shape keymix_layout = {                            \
			sizeof(struct name##_keymix_entry), value_size,                       \
			has_stamp ? KEYMIX_ROUND_UP(keymix_value_at + (value_size),           \
						    KEYMIX_ALIGNOF(uint32_t)) : 0,            \
			keymix_key_size,                                                      \
			KEYMIX_LOWEST_BIT(keymix_key_size | 4 | KEYMIX_ATOMIC_BYTES),         \
			keymix_value_at,                                                      \
			KEYMIX_LOWEST_BIT((value_size) | (value_align) | KEYMIX_ATOMIC_BYTES) \
		};                                                                            \
									                      \
		return &keymix_layout;                                                        \
	}                                                                                     \
	KEYMIX_ALWAYS_INLINE uint64_t name##_bytes(uint64_t keymix_capacity)                  \
	{                                                                                     \
		return keymix_map_bytes(sizeof(struct name##_keymix_entry), keymix_capacity); \
	}                                                                                     \
	KEYMIX_ALWAYS_INLINE KEYMIX_MUST_CHECK int32_t name##_init(struct name *keymix_self,  \
		void *keymix_storage, uint64_t keymix_size, uint64_t keymix_random)           \
	{                                                                                     \
		return keymix_map_init(&keymix_self->core, keymix_storage,                    \
				       keymix_size_or_zero(keymix_size),                      \
				       sizeof(struct name##_keymix_entry), keymix_random);    \
	}                                                                                     \
	KEYMIX_WRITE(name##_remove, name, keymix_map_take(KEYMIX_UNTYPED(name), keymix_key, NULL), \
		     const struct key_name *keymix_key)                                       \
	KEYMIX_WRITER KEYMIX_MUST_CHECK int32_t name##_clear(struct name *keymix_self)        \
	{                                                                                     \
		return keymix_map_take_all(&keymix_self->core, sizeof(name##_keymix_entry));  \
	}                                                                                     \
	KEYMIX_WRITER KEYMIX_MUST_CHECK int32_t name##_copy(struct name *keymix_self,         \
							    const struct name *keymix_from)   \
	KEYMIX_WITH_ROOM(name, value_size, keymix_map_copy(KEYMIX_UNTYPED(name),              \
		&keymix_from->core, keymix_key_room, keymix_room))                            \
	KEYMIX_ALWAYS_INLINE uint32_t name##_count(const struct name *keymix_self)            \
	{                                                                                     \
		return keymix_map_count(&keymix_self->core);                                  \
	}                                                                                     \
	KEYMIX_ALWAYS_INLINE uint32_t name##_capacity(const struct name *keymix_self)         \
	{                                                                                     \
		return (uint32_t)keymix_self->core.capacity;                                  \
	}

/*
 * A lookup that needs room for a value. If that is large and keymix_out is NULL, a twin that
 * has no such room does the work. @arguments repeat @parameters, and @call uses keymix_room.
 */
#define KEYMIX_READER(linkage, type, name, verb, parameters, arguments, call)                 \
	linkage type name##_keymix_value##verb parameters                                     \
	KEYMIX_WITH_ROOM(name, sizeof(name##_value_t), call)                                  \
	linkage type name##_keymix_key##verb parameters KEYMIX_WITH_ROOM(name, 0U, call)      \
	KEYMIX_ALWAYS_INLINE type name##verb parameters                                       \
	{                                                                                     \
		return sizeof(name##_value_t) > 16 && !keymix_out ?                           \
			name##_keymix_key##verb arguments : name##_keymix_value##verb arguments; \
	}

/*
 * What maps and caches share. Through the struct, an incomplete type gives one error, which
 * quotes the member's name. The casts drop a value type's volatile.
 */
#define KEYMIX_MAP_OF_VALUES(name, key, value_type, stamp, has_stamp)                         \
	struct name##_keymix_value { value_type keymix_define_the_value_type_before_the_map; }; \
	typedef __typeof__(((struct name##_keymix_value *)0)->                                \
			   keymix_define_the_value_type_before_the_map) name##_value_t;       \
	KEYMIX_ASSERT(KEYMIX_IS_PLAIN(name##_value_t),                                        \
		      "keymix: the values of map " #name " cannot be copied byte by byte");   \
	KEYMIX_ASSERT(KEYMIX_ALIGNOF(name##_value_t) <= 8,                                    \
		      "keymix: the values of map " #name " are aligned to more than 8 bytes"); \
	KEYMIX_MAP_BASE(name, key, name##_value_t value; stamp, sizeof(name##_value_t),       \
			KEYMIX_ALIGNOF(name##_value_t), has_stamp)                            \
	KEYMIX_WRITE(name##_insert, name, KEYMIX_INSERT(name, keymix_in, KEYMIX_PRESENT_FAIL), \
		     const struct key *keymix_key, const name##_value_t *keymix_in)           \
	KEYMIX_WRITE(name##_set, name, KEYMIX_INSERT(name, keymix_in, KEYMIX_PRESENT_REPLACE), \
		     const struct key *keymix_key, const name##_value_t *keymix_in)           \
	KEYMIX_WRITE(name##_take, name,                                                       \
		     keymix_map_take(KEYMIX_UNTYPED(name), keymix_key, (void *)keymix_out),   \
		     const struct key *keymix_key, name##_value_t *keymix_out)                \
	KEYMIX_WRITER KEYMIX_MUST_CHECK int32_t name##_at_or_insert(struct name *keymix_self, \
		const struct key *keymix_key, const name##_value_t *keymix_in,                \
		name##_value_t **keymix_out)                                                  \
	{                                                                                     \
		void *keymix_value = NULL;                                                    \
		int32_t keymix_err = keymix_map_insert(KEYMIX_UNTYPED(name), keymix_key,      \
			(const void *)keymix_in, KEYMIX_PRESENT_KEEP, &keymix_value);         \
									                      \
		if (!keymix_err && keymix_out)                                                \
			*keymix_out = (name##_value_t *)keymix_value;                         \
		return keymix_err;                                                            \
	}                                                                                     \
	KEYMIX_WRITER name##_value_t *name##_at(struct name *keymix_self,                     \
						const struct key *keymix_key)                 \
	{                                                                                     \
		return (name##_value_t *)keymix_map_at(KEYMIX_UNTYPED(name), keymix_key);     \
	}                                                                                     \
	KEYMIX_READER(KEYMIX_INLINE_FOR_SPEED, bool, name, _find,                             \
		(const struct name *keymix_self, const struct key *keymix_key,                \
		 name##_value_t *keymix_out),                                                 \
		(keymix_self, keymix_key, keymix_out),                                        \
		keymix_map_find(KEYMIX_UNTYPED(name), keymix_key, (void *)keymix_out,         \
				keymix_room))                                                 \
	KEYMIX_READER(KEYMIX_INLINE, uintptr_t, name, _find_many,                             \
		(const struct name *keymix_self, const struct key *keymix_keys,               \
		 uintptr_t keymix_count, name##_value_t *keymix_out, bool *keymix_found),     \
		(keymix_self, keymix_keys, keymix_count, keymix_out, keymix_found),           \
		keymix_map_find_many(KEYMIX_UNTYPED(name), (const uint8_t *)keymix_keys,      \
			keymix_count, (uint8_t *)keymix_out, keymix_found, keymix_room))      \
	KEYMIX_READER(KEYMIX_INLINE, bool, name, _next,                                       \
		(const struct name *keymix_self, uint32_t *keymix_cursor,                     \
		 struct key *keymix_key, name##_value_t *keymix_out),                         \
		(keymix_self, keymix_cursor, keymix_key, keymix_out),                         \
		keymix_map_next(KEYMIX_UNTYPED(name), keymix_cursor, keymix_key,              \
				(void *)keymix_out, keymix_key_room, keymix_room))            \
	KEYMIX_FIND_FIRST(name, key)

#define KEYMIX_DECLARE_MAP(name, key, type) KEYMIX_MAP_OF_VALUES(name, key, type, , 0) struct name

#define KEYMIX_DECLARE_CACHE(name, key, type)                                                 \
	KEYMIX_MAP_OF_VALUES(name, key, type, uint32_t stamp;, 1)                             \
	KEYMIX_WRITE(name##_put, name, keymix_cache_put(KEYMIX_UNTYPED(name), keymix_key,     \
			(const void *)keymix_in, keymix_old_key, (void *)keymix_old),         \
		     const struct key *keymix_key, const name##_value_t *keymix_in,           \
		     struct key *keymix_old_key, name##_value_t *keymix_old)                  \
	struct name

#define KEYMIX_DECLARE_SET(name, key, unused)                                                 \
	KEYMIX_MAP_BASE(name, key, , 0U, 1U, 0)                                               \
	KEYMIX_WRITE(name##_add, name, KEYMIX_INSERT(name, NULL, KEYMIX_PRESENT_FAIL),        \
		     const struct key *keymix_key)                                            \
	KEYMIX_INLINE_FOR_SPEED bool name##_has(const struct name *keymix_self,               \
						const struct key *keymix_key)                 \
	{                                                                                     \
		return keymix_map_find(KEYMIX_UNTYPED(name), keymix_key, NULL, NULL);         \
	}                                                                                     \
	KEYMIX_INLINE bool name##_next(const struct name *keymix_self, uint32_t *keymix_cursor, \
				       struct key *keymix_key)                                \
	KEYMIX_WITH_ROOM(name, 0U, keymix_map_next(KEYMIX_UNTYPED(name), keymix_cursor,       \
		keymix_key, NULL, keymix_key_room, keymix_room))                              \
	struct name

#define KEYMIX_DECLARE(declare, name, key, ...)                                               \
	KEYMIX_UNLESS_STRUCT(key, declare)(name, key, __typeof__(__VA_ARGS__))

/* KEYMIX_CHECK_CAPACITY() is the constant 0, or stops the build if @n is out of range. */
#define KEYMIX_CAPACITY_TEXT "keymix: give storage a capacity from 1 to KEYMIX_MAP_MAX_CAPACITY"
#ifdef __cplusplus
extern "C++" {
template <bool in_range> struct keymix_capacity {
	static_assert(in_range, KEYMIX_CAPACITY_TEXT);
	enum : uint32_t { zero };
};
}
#define KEYMIX_CHECK_CAPACITY(n) +keymix_capacity<KEYMIX_IS_CAPACITY((uint64_t)(n))>::zero
#else
#define KEYMIX_CHECK_CAPACITY(n) \
	KEYMIX_REQUIRE(KEYMIX_IS_CAPACITY((uint64_t)(n)), , KEYMIX_CAPACITY_TEXT)
#endif

#endif
