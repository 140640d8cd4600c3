/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef KEYMIX_KEY_H
#define KEYMIX_KEY_H

#include <keymix/detail/key_macros.h>
#include <keymix/value.h>

#define KEYMIX_KEY_MAX_FIELDS 32
#define KEYMIX_KEY_MAX_BITS 512U

/* clang-format off */

/**
 * KEYMIX_PACK() - op_pack(), with each value checked in its own type
 * @name: the key's name
 * @key: receives the key
 * @...: as for op_pack(), each evaluated once. A float, or a constant that does not fit,
 *	stops the build. A compound literal needs parentheses around it.
 *
 * KEYMIX_MISFIT(name, ...) is the same form of op_misfit().
 *
 * Context: Any. As op_pack().
 * Return: 0, or -KEYMIX_ERANGE if a value does not fit.
 */
#define KEYMIX_PACK(name, key, ...) KEYMIX_CHECKED_PACK(name, key, __VA_ARGS__)
#define KEYMIX_MISFIT(name, ...) KEYMIX_CHECKED_MISFIT(name, __VA_ARGS__)

/* From here on, an error points at the declaration and not into its macro. */
#pragma GCC system_header

/**
 * KEYMIX_KEY() - declare a composite key
 * @name: the name of its struct, and the prefix of its calls
 * @...: 1 to 32 fields, the most significant first, with at most 512 bits in all
 *
 * A field is (type, name, width), KEYMIX_BYTES(), KEYMIX_STRING() or KEYMIX_RESERVED().
 * The type is bool, an enum or an integer type, such as uint8_t or the kernel's s16,
 * and decides whether the field is signed. The width runs from 1 to that of the type.
 *
 * Plain char is refused, as its sign depends on the target, and so are __be16 and its
 * like, whose value does. An enum class that is an int, as it is by default, counts as
 * unsigned in a narrower field; for negative values, write "enum class e : int8_t".
 * A name cannot also be a macro, as the kernel's "current" is.
 *
 * A key of up to 64 bits takes 1, 2, 4 or 8 bytes, and a wider one a multiple
 * of 4. An all-zero struct is the key whose fields are all 0.
 *
 * The calls below are those of a key named "op" with the fields (uint8_t, kind, 5) and
 * (int16_t, index, 12), and of one named "fdb" with KEYMIX_BYTES(mac, 6) and
 * KEYMIX_STRING(name, 16). Each may run in any context, and takes flash only if it is used.
 */
#define KEYMIX_KEY(name, ...) KEYMIX_DECLARATION(KEYMIX_NEW_KEY, #name, name, __VA_ARGS__)

/**
 * KEYMIX_BYTES() - a field of KEYMIX_KEY() that is an array of bytes, such as an address
 * @name: its name
 * @count: the number of bytes
 *
 * _pack() takes a pointer to them. They count as one big-endian unsigned number, so
 * they compare as memcmp() does, and _to_bytes() keeps their order.
 */
#define KEYMIX_BYTES(name, count) (~, name, count, KEYMIX_BYTES_FIELD, keymix_bytes)

/**
 * KEYMIX_STRING() - a field of KEYMIX_KEY() that is text
 * @name: its name
 * @count: the most bytes that the text can have; no NUL is counted
 *
 * _pack() takes a pointer and a length, and refuses text that is too long or holds
 * a NUL. The text counts as KEYMIX_BYTES(), padded with zeros.
 */
#define KEYMIX_STRING(name, count) (~, name, count, KEYMIX_STRING_FIELD, keymix_string)

/**
 * KEYMIX_RESERVED() - a field of KEYMIX_KEY() that has no name and is always 0
 * @width: 1 to 64 bits
 *
 * A later version of the key can give these bits a name, and stored keys stay valid.
 */
#define KEYMIX_RESERVED(width) (~, ~, width, ~, keymix_reserved)

/**
 * KEYMIX_INIT() - the static initializer of a key of up to 64 bits
 * @key: the key's name
 * @value: KEYMIX_FIELD() constants ORed together; a field left out is 0
 *
 * A bit that belongs to no named field stops the build.
 */
#define KEYMIX_INIT(key, value)                                                               \
	{ { (key##_keymix_unit)(KEYMIX_LOW_BITS(value) + KEYMIX_REQUIRE(                      \
		KEYMIX_BITS(key) <= 64 && !KEYMIX_NO_FLOAT(value) &&                          \
		!(KEYMIX_LOW_BITS(value) & ~(uint64_t)key##_keymix_named), key##_keymix_bits, \
		"keymix: the constant has a bit outside the named fields of key " #key)) } }

/* How a frozen table in format 1 or 2 checks a field: width - 1, and 64 more if it is signed. */
#define KEYMIX_FIELD_IS(key, field, low, code)                                                \
	(KEYMIX_LOW(key, field) == (low) && KEYMIX_WIDTH(key, field) == (code) % 64 + 1 &&    \
	 KEYMIX_SIGNED(key, field) == (code) / 64)

/* clang-format on */

/**
 * KEYMIX_KEY_BYTES() - the length of a key in op_to_bytes() and op_from_bytes()
 * @key: the key's name
 */
#define KEYMIX_KEY_BYTES(key) ((KEYMIX_BITS(key) + 7) / 8)

/* The contract of the calls. The tests compile it against a real declaration. */
#ifdef KEYMIX_DOC

KEYMIX_KEY(op, (uint8_t, kind, 5), (int16_t, index, 12));
KEYMIX_KEY(fdb, KEYMIX_BYTES(mac, 6), KEYMIX_STRING(name, 16));

/**
 * op_pack() - make a key from its fields
 * @key: receives it
 * @kind: one argument for each named field, in order
 * @index: bytes take a pointer, and text a pointer and a length
 *
 * In C, prefer KEYMIX_PACK(), which sees every wrong sign on every target.
 *
 * Context: Any. Shifts, and a branch for each check.
 * Return: 0, or -KEYMIX_ERANGE if a value does not fit.
 */
KEYMIX_INLINE int32_t op_pack(struct op *key, keymix_unsigned_value kind,
			      keymix_signed_value index);

/**
 * op_misfit() - learn why op_pack() refused
 * @kind: the arguments of op_pack()
 * @index: in the same order
 *
 * Context: Any. A branch for each field.
 * Return: The name of the first field whose value does not fit, or NULL.
 */
KEYMIX_INLINE const char *op_misfit(keymix_unsigned_value kind, keymix_signed_value index);

/**
 * op_get_index() - read a field
 * @key: the key
 *
 * Context: Any. Shifts.
 * Return: The value, in the field's type.
 */
KEYMIX_INLINE int16_t op_get_index(const struct op *key);

/**
 * op_set_index() - change a field
 * @key: the key
 * @value: the value; see KEYMIX_SET_FIELD()
 *
 * Once each field has been set, the key is whole, whatever its memory held before.
 *
 * Context: Any. Shifts and one branch.
 * Return: 0, or -KEYMIX_ERANGE if the value does not fit.
 */
KEYMIX_INLINE int32_t op_set_index(struct op *key, keymix_signed_value value);

/**
 * fdb_get_mac() - read a field of bytes; fdb_set_mac() takes a pointer to new ones
 * @key: the key
 * @bytes: receives them; it must not lie in the key
 *
 * Context: Any. Linear in the field's size.
 */
KEYMIX_INLINE void fdb_get_mac(const struct fdb *key, void *bytes);

/**
 * fdb_get_name() - read a field of text
 * @key: the key
 * @text: receives it, padded with NULs; it needs one byte more than the field has
 *
 * Context: Any. Linear in the field's size.
 * Return: The length of the text.
 */
KEYMIX_INLINE uintptr_t fdb_get_name(const struct fdb *key, char *text);

/**
 * fdb_set_name() - change a field of text
 * @key: the key
 * @text: the text, which needs no NUL
 * @length: its length
 *
 * Context: Any. Linear in the field's size.
 * Return: 0, or -KEYMIX_ERANGE if the text is too long or holds a NUL.
 */
KEYMIX_INLINE int32_t fdb_set_name(struct fdb *key, const char *text, uintptr_t length);

/**
 * op_equal() - whether two keys have the same fields
 * @a: a key
 * @b: another
 *
 * Context: Any. An XOR for each word.
 * Return: True if they do.
 */
KEYMIX_INLINE bool op_equal(const struct op *a, const struct op *b);

/**
 * op_compare() - order two keys field by field, signed ones by value
 * @a: a key
 * @b: another
 *
 * Context: Any. A comparison for each word.
 * Return: -1, 0 or 1 as @a comes before, with or after @b.
 */
KEYMIX_INLINE int32_t op_compare(const struct op *a, const struct op *b);

/**
 * op_hash64() - hash a key with keymix64; op_hash32() uses keymix32
 * @key: the key
 * @seed: the seed
 *
 * Context: Any. A multiply for each two words, and one more.
 * Return: The hash.
 */
KEYMIX_INLINE uint64_t op_hash64(const struct op *key, const struct keymix_seed *seed);

/**
 * op_value() - a key of up to 64 bits as one number
 * @key: the key; a wider one stops the build
 *
 * Context: Any. One load.
 * Return: The fields side by side, the last one ending at bit 0.
 */
KEYMIX_INLINE uint64_t op_value(const struct op *key);

/**
 * op_from_value() - make a key from what op_value() gave
 * @key: receives it
 * @value: the number
 *
 * Context: Any. Two branches.
 * Return: 0, -KEYMIX_ERANGE if @value is wider than the key, or -KEYMIX_EINVAL
 * if it has a reserved bit set or a NUL within a text.
 */
KEYMIX_INLINE int32_t op_from_value(struct op *key, uint64_t value);

/**
 * op_to_bytes() - write a key as one big-endian number of KEYMIX_KEY_BYTES(op) bytes
 * @key: the key
 * @bytes: receives them, and may be the key's own memory
 * @size: the room at @bytes
 *
 * Context: Any. Linear in the key's length.
 * Return: 0, or -KEYMIX_ENOSPC if they do not fit.
 */
KEYMIX_INLINE int32_t op_to_bytes(const struct op *key, void *bytes, uintptr_t size);

/**
 * op_from_bytes() - make a key from what op_to_bytes() wrote
 * @key: receives it
 * @bytes: the bytes, which may lie in @key
 * @length: their number
 *
 * Context: Any. Linear in the key's length.
 * Return: 0, or -KEYMIX_EINVAL if @length is not KEYMIX_KEY_BYTES(op), a spare
 * or reserved bit is set, or a text has a NUL within it.
 */
KEYMIX_INLINE int32_t op_from_bytes(struct op *key, const void *bytes, uintptr_t length);

/**
 * op_format() - write a key as text, such as "kind=3 index=-1"
 * @key: the key
 * @text: receives the text and a NUL
 * @size: the room at @text; a number needs at most 22 bytes beside its name
 *
 * Bytes are written in hex. Text is quoted, and each quote, backslash or byte outside
 * printable ASCII in it is escaped as C does, with two hex digits.
 *
 * Context: Any. Linear in the text's length; no division.
 * Return: The length of the text, or -KEYMIX_ENOSPC if it does not fit.
 */
KEYMIX_INLINE int32_t op_format(const struct op *key, char *text, uintptr_t size);

#endif

#endif
