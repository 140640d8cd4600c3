/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef KEYMIX_RHASHTABLE_H
#define KEYMIX_RHASHTABLE_H

#include <linux/bitops.h>
#include <linux/rhashtable.h>
#include <linux/sched.h> /* rhashtable_init() needs it in Linux 6.12 */

#include <keymix/map.h>

/*
 * rhashtable draws a 32-bit seed for each size of a table, and draws again if a chain
 * grows long. It is spread over all bits of the four secrets that a key's hash uses.
 */
KEYMIX_ALWAYS_INLINE u32 keymix_rhashtable_hash(const void *key, u32 bits, u32 seed)
{
	struct keymix_seed secrets KEYMIX_NOT_ZEROED;
	u64 spread = seed * KEYMIX_GOLDEN;

	KEYMIX_UNROLL
	for (u32 i = 0; i < 4; i++) {
		secrets.secret64[i] = rol64(spread, 17 * i) ^ (2 * i + 1) * KEYMIX_GOLDEN;
		secrets.secret32[i] = (u32)secrets.secret64[i];
	}
	return KEYMIX_NATIVE_BITS == 64 ? (u32)keymix64_key_hash(key, bits, &secrets) :
					  keymix32_key_hash(key, bits, &secrets);
}

/* clang-format off */

/**
 * KEYMIX_RHASHTABLE() - declare a typed rhashtable over a key, for a table that must grow
 * @name: the name of its struct, and the prefix of its calls
 * @key_name: the name of a KEYMIX_KEY()
 * @type: the type of the caller's objects
 * @key_member: the member of @type that is a struct @key_name
 * @head_member: the member of @type that is a struct rhash_head
 *
 * The rules are rhashtable's: any number of writers with no lock of the caller's,
 * readers under rcu_read_lock(), and a grace period before a removed object is
 * freed. For its other calls, such as a walk, pass &table->table and name_params.
 * It needs no keymix.ko.
 *
 * The calls below are those of KEYMIX_RHASHTABLE(sessions, op, struct session, key, head).
 */
#define KEYMIX_RHASHTABLE(name, key_name, type, key_member, head_member)                      \
	struct name { struct rhashtable table; };                                             \
	static __always_inline u32 name##_keymix_hash(const void *data, u32 length, u32 seed) \
	{                                                                                     \
		return keymix_rhashtable_hash(data, KEYMIX_BITS(key_name), seed);             \
	}                                                                                     \
	static __always_inline int name##_keymix_differs(struct rhashtable_compare_arg *wanted, \
							 const void *object)                  \
	{                                                                                     \
		return !key_name##_equal(&((const type *)object)->key_member,                 \
				    (const struct key_name *)wanted->key);                    \
	}                                                                                     \
	static const struct rhashtable_params name##_params = {                               \
		.key_len = sizeof(struct key_name),                                           \
		.key_offset = offsetof(type, key_member),                                     \
		.head_offset = offsetof(type, head_member),                                   \
		.hashfn = name##_keymix_hash,                                                 \
		.obj_cmpfn = name##_keymix_differs,                                           \
		.automatic_shrinking = true,                                                  \
	};                                                                                    \
	KEYMIX_INLINE __must_check int name##_init(struct name *self)                         \
	{                                                                                     \
		return rhashtable_init(&self->table, &name##_params);                         \
	}                                                                                     \
	KEYMIX_INLINE void name##_destroy(struct name *self,                                  \
					  void (*free_fn)(void *object, void *argument),      \
					  void *argument)                                     \
	{                                                                                     \
		rhashtable_free_and_destroy(&self->table, free_fn, argument);                 \
	}                                                                                     \
	KEYMIX_ALWAYS_INLINE type *name##_find(struct name *self,                             \
							  const struct key_name *wanted)      \
	{                                                                                     \
		return rhashtable_lookup(&self->table, wanted, name##_params);                \
	}                                                                                     \
	KEYMIX_INLINE __must_check int name##_insert(struct name *self, type *object)         \
	{                                                                                     \
		return rhashtable_lookup_insert_fast(&self->table, &object->head_member,      \
						     name##_params);                          \
	}                                                                                     \
	KEYMIX_INLINE int name##_remove(struct name *self, type *object)                      \
	{                                                                                     \
		return rhashtable_remove_fast(&self->table, &object->head_member,             \
					      name##_params);                                 \
	}                                                                                     \
	static_assert(__same_type(((type *)0)->key_member, struct key_name) &&                \
		      __same_type(((type *)0)->head_member, struct rhash_head),               \
		      "keymix: " #key_member " must be a struct " #key_name " and " #head_member \
		      " a struct rhash_head")

/* clang-format on */

/* The contract of the calls. */
#ifdef KEYMIX_DOC

struct session {
	struct op key;
	struct rhash_head head;
};

KEYMIX_RHASHTABLE(sessions, op, struct session, key, head);

/**
 * sessions_init() - make an empty table
 * @table: the table
 *
 * Context: Process; it allocates.
 * Return: 0, or rhashtable_init()'s error.
 */
KEYMIX_INLINE int sessions_init(struct sessions *table);

/**
 * sessions_destroy() - free a table, once it has no other user
 * @table: the table
 * @free_fn: called for each object that is still in it; may be NULL
 * @argument: passed to @free_fn
 *
 * Context: Process; it may sleep.
 */
KEYMIX_INLINE void sessions_destroy(struct sessions *table,
				    void (*free_fn)(void *object, void *argument), void *argument);

/**
 * sessions_find() - look up a key
 * @table: the table
 * @key: the key
 *
 * Context: Under rcu_read_lock(), which also keeps the object from being freed.
 * Return: The object, or NULL.
 */
KEYMIX_INLINE struct session *sessions_find(struct sessions *table, const struct op *key);

/**
 * sessions_insert() - add an object under the key that it holds
 * @table: the table
 * @object: the object
 *
 * Context: Process or softirq.
 * Return: 0, -EEXIST if the key is there, or rhashtable's error if the table cannot grow.
 */
KEYMIX_INLINE int sessions_insert(struct sessions *table, struct session *object);

/**
 * sessions_remove() - take out an object
 * @table: the table
 * @object: the object
 *
 * Context: Process or softirq.
 * Return: 0, or -ENOENT if the object is not there.
 */
KEYMIX_INLINE int sessions_remove(struct sessions *table, struct session *object);

#endif

#endif
