/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The typed shell that KEYMIX_MAP(), KEYMIX_SET() and KEYMIX_CACHE() put over the untyped code. */
#ifndef KEYMIX_DETAIL_MAP_DECLARE_H
#define KEYMIX_DETAIL_MAP_DECLARE_H

#include <keymix/detail/declare.h>

#pragma GCC system_header
/* clang-format off */

/* KEYMIX_INLINE without KEYMIX_SECTION, which only lookups need. */
#define KEYMIX_WRITER static inline __attribute__((__unused__))

/* Room for a value, which in C++ need not have a default constructor. */
#define KEYMIX_VALUE_BUFFER(name)                                                             \
	KEYMIX_ALIGNAS(KEYMIX_PIECE(name##_value_t)) KEYMIX_NOT_ZEROED                        \
	uint8_t keymix_buffer[sizeof(name##_value_t) + !sizeof(name##_value_t)]
#define KEYMIX_KEY_BUFFER(name)                                                               \
	KEYMIX_ALIGNAS(KEYMIX_ATOMIC_BYTES) KEYMIX_NOT_ZEROED                                 \
	uint8_t keymix_key_buffer[name##_keymix_key_size] KEYMIX_ATTRIBUTE(__unused__)

#define KEYMIX_ROUND_UP(size, unit) (((size) + (unit) - 1) / (unit) * (unit))

/* Through the struct, an incomplete type gives one error, which quotes the member's name. */
#define KEYMIX_MAP_VALUE_TYPE(name, value_type)                                               \
	struct name##_keymix_value { value_type keymix_define_the_value_type_before_the_map; }; \
	typedef __typeof__(((struct name##_keymix_value *)0)->                                \
			   keymix_define_the_value_type_before_the_map) name##_value_t;       \
	KEYMIX_ASSERT(KEYMIX_IS_PLAIN(name##_value_t),                                        \
		      "keymix: the values of map " #name " cannot be copied byte by byte");   \
	KEYMIX_ASSERT(KEYMIX_ALIGNOF(name##_value_t) <= 8,                                    \
		      "keymix: the values of map " #name " are aligned to more than 8 bytes");

/*
 * The types and calls that maps, sets and caches share. @members are the rest of an entry
 * after its key.
 */
#define KEYMIX_MAP_BASE(name, key_name, members, value_size, value_align, has_stamp)          \
	KEYMIX_ASSERT(KEYMIX_IS_KEY(key_name), "keymix: the key of " #name " is unknown: write " \
		      "KEYMIX_KEY(" #key_name ", fields...) before it; a plain number needs"  \
		      " a key of one field");                                                 \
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
	KEYMIX_WRITER KEYMIX_MUST_CHECK int32_t name##_remove(struct name *keymix_self,       \
		const struct key_name *keymix_key)                                            \
	{                                                                                     \
		return keymix_map_take(&keymix_self->core, name##_keymix_shape(), keymix_key, \
				       NULL);                                                 \
	}                                                                                     \
	KEYMIX_WRITER KEYMIX_MUST_CHECK int32_t name##_clear(struct name *keymix_self)        \
	{                                                                                     \
		return keymix_map_take_all(&keymix_self->core, sizeof(name##_keymix_entry));  \
	}                                                                                     \
	KEYMIX_WRITER KEYMIX_MUST_CHECK int32_t name##_copy(struct name *keymix_to,           \
							    const struct name *keymix_from)   \
	{                                                                                     \
		KEYMIX_KEY_BUFFER(name);                                                      \
		KEYMIX_ALIGNAS(KEYMIX_ATOMIC_BYTES) KEYMIX_NOT_ZEROED                         \
		uint8_t keymix_buffer[(value_size) + !(value_size)];                          \
									                      \
		return keymix_map_copy(&keymix_to->core, name##_keymix_shape(),               \
				       &keymix_from->core, keymix_key_buffer, keymix_buffer); \
	}                                                                                     \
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
	{                                                                                     \
		KEYMIX_KEY_BUFFER(name);                                                      \
		KEYMIX_VALUE_BUFFER(name);                                                    \
		void *keymix_room = keymix_buffer;                                            \
                                                                                              \
		return call;                                                                  \
	}                                                                                     \
	linkage type name##_keymix_key##verb parameters                                       \
	{                                                                                     \
		KEYMIX_KEY_BUFFER(name);                                                      \
		void *keymix_room = NULL;                                                     \
                                                                                              \
		return call;                                                                  \
	}                                                                                     \
	KEYMIX_ALWAYS_INLINE type name##verb parameters                                       \
	{                                                                                     \
		return sizeof(name##_value_t) > 16 && !keymix_out ?                           \
			name##_keymix_key##verb arguments : name##_keymix_value##verb arguments; \
	}

/* The calls of maps and caches that have a value. The casts drop a value type's volatile. */
#define KEYMIX_MAP_VALUE_CALLS(name, key)                                                     \
	KEYMIX_WRITER KEYMIX_MUST_CHECK int32_t name##_insert(struct name *keymix_self,       \
		const struct key *keymix_key, const name##_value_t *keymix_in)                \
	{                                                                                     \
		return keymix_map_insert(&keymix_self->core, name##_keymix_shape(), keymix_key, \
					 (const void *)keymix_in, KEYMIX_PRESENT_FAIL, NULL); \
	}                                                                                     \
	KEYMIX_WRITER KEYMIX_MUST_CHECK int32_t name##_set(struct name *keymix_self,          \
		const struct key *keymix_key, const name##_value_t *keymix_in)                \
	{                                                                                     \
		return keymix_map_insert(&keymix_self->core, name##_keymix_shape(), keymix_key, \
					 (const void *)keymix_in, KEYMIX_PRESENT_REPLACE, NULL); \
	}                                                                                     \
	KEYMIX_WRITER KEYMIX_MUST_CHECK int32_t name##_at_or_insert(struct name *keymix_self, \
		const struct key *keymix_key, const name##_value_t *keymix_in,                \
		name##_value_t **keymix_out)                                                  \
	{                                                                                     \
		void *keymix_value = NULL;                                                    \
		int32_t keymix_err = keymix_map_insert(&keymix_self->core,                    \
			name##_keymix_shape(), keymix_key, (const void *)keymix_in,           \
			KEYMIX_PRESENT_KEEP, &keymix_value);                                  \
									                      \
		if (!keymix_err && keymix_out)                                                \
			*keymix_out = (name##_value_t *)keymix_value;                         \
		return keymix_err;                                                            \
	}                                                                                     \
	KEYMIX_WRITER name##_value_t *name##_at(struct name *keymix_self,                     \
						const struct key *keymix_key)                 \
	{                                                                                     \
		return (name##_value_t *)keymix_map_at(&keymix_self->core,                    \
						       name##_keymix_shape(), keymix_key);    \
	}                                                                                     \
	KEYMIX_WRITER KEYMIX_MUST_CHECK int32_t name##_take(struct name *keymix_self,         \
		const struct key *keymix_key, name##_value_t *keymix_out)                     \
	{                                                                                     \
		return keymix_map_take(&keymix_self->core, name##_keymix_shape(), keymix_key, \
				       (void *)keymix_out);                                   \
	}                                                                                     \
	KEYMIX_READER(KEYMIX_INLINE_FOR_SPEED, bool, name, _find,                             \
		(const struct name *keymix_self, const struct key *keymix_key,                \
		 name##_value_t *keymix_out),                                                 \
		(keymix_self, keymix_key, keymix_out),                                        \
		keymix_map_find(&keymix_self->core, name##_keymix_shape(), keymix_key,        \
				(void *)keymix_out, keymix_room))                             \
	KEYMIX_READER(KEYMIX_INLINE, uintptr_t, name, _find_many,                             \
		(const struct name *keymix_self, const struct key *keymix_keys,               \
		 uintptr_t keymix_count, name##_value_t *keymix_out, bool *keymix_found),     \
		(keymix_self, keymix_keys, keymix_count, keymix_out, keymix_found),           \
		keymix_map_find_many(&keymix_self->core, name##_keymix_shape(),               \
				     (const uint8_t *)keymix_keys, keymix_count,              \
				     (uint8_t *)keymix_out, keymix_found, keymix_room))       \
	KEYMIX_READER(KEYMIX_INLINE, bool, name, _next,                                       \
		(const struct name *keymix_self, uint32_t *keymix_cursor,                     \
		 struct key *keymix_key, name##_value_t *keymix_out),                         \
		(keymix_self, keymix_cursor, keymix_key, keymix_out),                         \
		keymix_map_next(&keymix_self->core, name##_keymix_shape(), keymix_cursor,     \
				keymix_key, (void *)keymix_out, keymix_key_buffer, keymix_room)) \
	KEYMIX_FIND_FIRST(name, key)

#define KEYMIX_DECLARE_MAP(name, key, value_type)                                             \
	KEYMIX_MAP_VALUE_TYPE(name, value_type)                                               \
	KEYMIX_MAP_BASE(name, key, name##_value_t value;, sizeof(name##_value_t),             \
			KEYMIX_ALIGNOF(name##_value_t), 0)                                    \
	KEYMIX_MAP_VALUE_CALLS(name, key)                                                     \
	struct name

#define KEYMIX_DECLARE_CACHE(name, key, value_type)                                           \
	KEYMIX_MAP_VALUE_TYPE(name, value_type)                                               \
	KEYMIX_MAP_BASE(name, key, name##_value_t value; uint32_t stamp;,                     \
			sizeof(name##_value_t), KEYMIX_ALIGNOF(name##_value_t), 1)            \
	KEYMIX_MAP_VALUE_CALLS(name, key)                                                     \
	KEYMIX_WRITER KEYMIX_MUST_CHECK int32_t name##_put(struct name *keymix_self,          \
		const struct key *keymix_key, const name##_value_t *keymix_in,                \
		struct key *keymix_old_key, name##_value_t *keymix_old)                       \
	{                                                                                     \
		return keymix_cache_put(&keymix_self->core, name##_keymix_shape(), keymix_key, \
			(const void *)keymix_in, keymix_old_key, (void *)keymix_old);         \
	}                                                                                     \
	struct name

#define KEYMIX_DECLARE_SET(name, key, unused)                                                 \
	KEYMIX_MAP_BASE(name, key, , 0U, 1U, 0)                                               \
	KEYMIX_WRITER KEYMIX_MUST_CHECK int32_t name##_add(struct name *keymix_self,          \
							   const struct key *keymix_key)      \
	{                                                                                     \
		return keymix_map_insert(&keymix_self->core, name##_keymix_shape(), keymix_key, \
					 NULL, KEYMIX_PRESENT_FAIL, NULL);                    \
	}                                                                                     \
	KEYMIX_INLINE_FOR_SPEED bool name##_has(const struct name *keymix_self,               \
						const struct key *keymix_key)                 \
	{                                                                                     \
		return keymix_map_find(&keymix_self->core, name##_keymix_shape(), keymix_key, \
				       NULL, NULL);                                           \
	}                                                                                     \
	KEYMIX_INLINE bool name##_next(const struct name *keymix_self, uint32_t *keymix_cursor, \
				       struct key *keymix_key)                                \
	{                                                                                     \
		KEYMIX_KEY_BUFFER(name);                                                      \
									                      \
		return keymix_map_next(&keymix_self->core, name##_keymix_shape(), keymix_cursor, \
				       keymix_key, NULL, keymix_key_buffer, NULL);            \
	}                                                                                     \
	struct name

#define KEYMIX_DECLARE(declare, name, key, ...)                                               \
	KEYMIX_UNLESS_STRUCT(key, declare)(name, key, __typeof__(__VA_ARGS__))

/*
 * Whether KEYMIX_KEY() has declared @key, with no error if it has not. As a parameter,
 * int(X) is a function if X is a type, and otherwise an int that is named X.
 */
#ifdef __cplusplus
extern "C++" {
char (&keymix_takes_int(void (*)(int)))[2];
char keymix_takes_int(...);
}
#define KEYMIX_IS_KEY(key) (sizeof(keymix_takes_int((void (*)(int(key##_keymix_key)))0)) == 1)
#else
#define KEYMIX_IS_KEY(key) \
	!__builtin_types_compatible_p(void (*)(int(key##_keymix_key)), void (*)(int))
#endif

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
