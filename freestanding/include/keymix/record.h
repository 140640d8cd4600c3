/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef KEYMIX_RECORD_H
#define KEYMIX_RECORD_H

#include <keymix/hash.h>

KEYMIX_BEGIN_DECLS

/**
 * DOC: Sets and records
 *
 * A set hashes its members in any order. A map is a set whose members are a key
 * and then a value. A record is a set of numbered fields, such as a protobuf
 * message. Whatever enters one must have been begun with the same seed.
 *
 * A field's last argument says whether its default (zero or empty) counts.
 * KEYMIX_PLAIN leaves the hash alone at the default, so a schema can grow and
 * old messages keep their hashes. KEYMIX_PRESENT always counts: pass it for an
 * optional field that is set and for the chosen member of a oneof, and make no
 * call for one that is not set.
 *
 * The calls are listed for keymix64; keymix32 has all of them.
 */
#define KEYMIX_PLAIN false
#define KEYMIX_PRESENT true

#define KEYMIX_W 32
#include <keymix/detail/record_family.h>
#undef KEYMIX_W
#define KEYMIX_W 64
#include <keymix/detail/record_family.h>
#undef KEYMIX_W

/* As in hash.h, these repeat the declarations of detail/record_family.h to document them. */
#ifdef KEYMIX_DOC

/**
 * keymix64_set_begin() - start the hash of an empty set or map
 * @set: the set
 * @seed: the seed, which must outlive @set
 *
 * Context: Any. No multiply.
 */
KEYMIX_INLINE void keymix64_set_begin(struct keymix64_set *set, const struct keymix_seed *seed);

/**
 * keymix64_set_add() - add a member
 * @set: the set
 * @member: the member's fields; a member that is added twice counts twice
 *
 * Context: Any. Up to three multiplies.
 */
KEYMIX_INLINE void keymix64_set_add(struct keymix64_set *set, const struct keymix64 *member);

/**
 * keymix64_set_remove() - take out a member
 * @set: the set
 * @member: a member that was added; the set keeps no list to check that against
 *
 * Context: Any. Up to three multiplies.
 * Return: 0, or -KEYMIX_ENOENT if the set is empty.
 */
KEYMIX_MUST_CHECK int32_t keymix64_set_remove(struct keymix64_set *set,
					      const struct keymix64 *member);

/**
 * keymix64_set_end() - the hash of the members so far
 * @set: the set, which stays usable
 *
 * Context: Any. Two multiplies.
 * Return: The hash.
 */
KEYMIX_INLINE uint64_t keymix64_set_end(const struct keymix64_set *set);

/**
 * keymix64_nest_set() - append a set to a sequence as one field
 * @h: the sequence
 * @set: the set, which stays usable
 *
 * Context: Any. Two multiplies.
 */
void keymix64_nest_set(struct keymix64 *h, const struct keymix64_set *set);

/**
 * keymix64_record_begin() - start the hash of a record with no fields
 * @record: the record
 * @seed: the seed, which must outlive @record
 *
 * Context: Any. No multiply.
 */
KEYMIX_INLINE void keymix64_record_begin(struct keymix64_record *record,
					 const struct keymix_seed *seed);

/**
 * keymix64_record_uint() - add an unsigned or bool field of any width
 * @record: the record
 * @number: the field's number
 * @value: its value
 * @present: KEYMIX_PLAIN or KEYMIX_PRESENT
 *
 * keymix64_record_int() takes a signed or enum value. keymix64_record_f32() and
 * keymix64_record_f64() take what keymix64_f32() and keymix64_f64() take.
 *
 * Context: Any. Three multiplies; four in keymix32.
 */
KEYMIX_INLINE void keymix64_record_uint(struct keymix64_record *record, uint32_t number,
					uint64_t value, bool present);

/**
 * keymix64_record_bytes() - add a string or bytes field
 * @record: the record
 * @number: the field's number
 * @data: its bytes, without a string's terminator
 * @length: their number
 * @present: KEYMIX_PLAIN or KEYMIX_PRESENT
 *
 * Context: Any. As keymix64_bytes(), and three more multiplies.
 */
void keymix64_record_bytes(struct keymix64_record *record, uint32_t number, const void *data,
			   uintptr_t length, bool present);

/**
 * keymix64_record_nest() - add a record as a field; even an empty one counts
 * @record: the record
 * @number: the field's number
 * @child: the inner record
 *
 * Context: Any. Five multiplies.
 */
void keymix64_record_nest(struct keymix64_record *record, uint32_t number,
			  const struct keymix64_record *child);

/**
 * keymix64_record_list() - add a repeated field; an empty one does not count
 * @record: the record
 * @number: the field's number
 * @list: a sequence that has taken each element in order
 *
 * Context: Any. Up to six multiplies.
 */
void keymix64_record_list(struct keymix64_record *record, uint32_t number,
			  const struct keymix64 *list);

/**
 * keymix64_record_map() - add a map or set field; an empty one does not count
 * @record: the record
 * @number: the field's number
 * @map: a set that has taken each entry
 *
 * Context: Any. Five multiplies.
 */
void keymix64_record_map(struct keymix64_record *record, uint32_t number,
			 const struct keymix64_set *map);

/**
 * keymix64_record_unknown() - add the fields that a reader's schema lacks
 * @record: the record
 * @wire: all of those fields, in protobuf's wire format
 * @length: the number of bytes
 *
 * A single varint, unsigned fixed, string or bytes field enters as it does for
 * a reader that knows it, so both get one hash. The wire does not say that a
 * value is zigzag, packed or a message, so those enter as plain integers or bytes.
 *
 * The values of one field keep their order, even with other fields between them.
 * Fields that are not sorted by number may use at most 64 of the ranges 1 to 15,
 * 16 to 31 and so on: any 64 numbers, or all numbers below 1024.
 *
 * Context: Any. Linear in @length: two passes, or if the fields are not sorted,
 * one and then one for each range.
 * Return: 0; -KEYMIX_EINVAL if the bytes are malformed, groups nest over 100
 * deep, @length is negative or @record is all zeros; or -KEYMIX_ERANGE if
 * unsorted fields use too many ranges.
 */
KEYMIX_MUST_CHECK int32_t keymix64_record_unknown(struct keymix64_record *record, const void *wire,
						  uintptr_t length);

/**
 * keymix64_record_end() - the hash of the fields so far
 * @record: the record, which stays usable
 *
 * Context: Any. Two multiplies.
 * Return: The hash.
 */
KEYMIX_INLINE uint64_t keymix64_record_end(const struct keymix64_record *record);

/**
 * keymix64_nest_record() - append a record to a sequence, such as a repeated field
 * @h: the sequence
 * @record: the record, which stays usable
 *
 * Context: Any. Two multiplies.
 */
void keymix64_nest_record(struct keymix64 *h, const struct keymix64_record *record);

#endif

KEYMIX_END_DECLS

/*
 * Each call that takes a number, with the checks of detail/arguments.h. The
 * source files that define these calls ask for the plain names.
 */
#ifndef KEYMIX_DEFINING_RECORD_CALLS
#define KEYMIX_NUMBER_ARG(number) KEYMIX_INTEGER_ARG(4, number)

#define keymix32_record_uint(record, number, value, present)                                  \
	keymix32_record_uint(record, KEYMIX_NUMBER_ARG(number), KEYMIX_INTEGER_ARG(8, value), \
			     present)
#define keymix32_record_int(record, number, value, present)                                  \
	keymix32_record_int(record, KEYMIX_NUMBER_ARG(number), KEYMIX_INTEGER_ARG(8, value), \
			    present)
#define keymix32_record_f32(record, number, value, present) \
	keymix32_record_f32(record, KEYMIX_NUMBER_ARG(number), KEYMIX_F32_ARG(value), present)
#define keymix32_record_f64(record, number, value, present) \
	keymix32_record_f64(record, KEYMIX_NUMBER_ARG(number), KEYMIX_F64_ARG(value), present)
#define keymix32_record_bytes(record, number, ...) \
	keymix32_record_bytes(record, KEYMIX_NUMBER_ARG(number), __VA_ARGS__)
#define keymix32_record_nest(record, number, ...) \
	keymix32_record_nest(record, KEYMIX_NUMBER_ARG(number), __VA_ARGS__)
#define keymix32_record_list(record, number, ...) \
	keymix32_record_list(record, KEYMIX_NUMBER_ARG(number), __VA_ARGS__)
#define keymix32_record_map(record, number, ...) \
	keymix32_record_map(record, KEYMIX_NUMBER_ARG(number), __VA_ARGS__)

#define keymix64_record_uint(record, number, value, present)                                  \
	keymix64_record_uint(record, KEYMIX_NUMBER_ARG(number), KEYMIX_INTEGER_ARG(8, value), \
			     present)
#define keymix64_record_int(record, number, value, present)                                  \
	keymix64_record_int(record, KEYMIX_NUMBER_ARG(number), KEYMIX_INTEGER_ARG(8, value), \
			    present)
#define keymix64_record_f32(record, number, value, present) \
	keymix64_record_f32(record, KEYMIX_NUMBER_ARG(number), KEYMIX_F32_ARG(value), present)
#define keymix64_record_f64(record, number, value, present) \
	keymix64_record_f64(record, KEYMIX_NUMBER_ARG(number), KEYMIX_F64_ARG(value), present)
#define keymix64_record_bytes(record, number, ...) \
	keymix64_record_bytes(record, KEYMIX_NUMBER_ARG(number), __VA_ARGS__)
#define keymix64_record_nest(record, number, ...) \
	keymix64_record_nest(record, KEYMIX_NUMBER_ARG(number), __VA_ARGS__)
#define keymix64_record_list(record, number, ...) \
	keymix64_record_list(record, KEYMIX_NUMBER_ARG(number), __VA_ARGS__)
#define keymix64_record_map(record, number, ...) \
	keymix64_record_map(record, KEYMIX_NUMBER_ARG(number), __VA_ARGS__)
#endif

#endif
