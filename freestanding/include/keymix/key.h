/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef KEYMIX_KEY_H
#define KEYMIX_KEY_H

#include <keymix/detail/fields.h>

KEYMIX_BEGIN_DECLS

#define KEYMIX_KEY_MAX_FIELDS 32
#define KEYMIX_KEY_MAX_BITS 512U

/* The out-of-line parts of a key's calls. @used has ones in the bits of its named fields. */
int32_t keymix_key_to_bytes(const void *key, uint32_t bits, void *bytes, uint32_t size);
int32_t keymix_key_from_bytes(void *key, uint32_t bits, const void *used, const void *bytes,
			      uint32_t length);
int32_t keymix_key_format(const void *key, const struct keymix_layout *layout, char *text,
			  uint32_t size);

/* Never defined: a call that survives stops the build. */
void keymix_value_needs_a_key_of_at_most_64_bits(void)
	KEYMIX_ATTRIBUTE(__error__("keymix: a key of over 64 bits has no single value"));

KEYMIX_ALWAYS_INLINE int32_t keymix_key_from_value(void *key, uint32_t bits, const void *used,
						   uint64_t value)
{
	if (keymix_misfits(value, bits, false))
		return -KEYMIX_ERANGE;
	if (value & ~keymix64_key_word(used, bits, 0))
		return -KEYMIX_EINVAL;
	keymix_key_store(key, bits, 0, value);
	return 0;
}

KEYMIX_END_DECLS

/* clang-format off */

/**
 * KEYMIX_KEY() - declare a composite key
 * @name: the name of its struct, and the prefix of its calls
 * @...: 1 to 32 fields, the most significant first, with at most 512 bits in all
 *
 * A field is (type, name, width) or KEYMIX_RESERVED(width). The type is bool, an
 * enum or an integer type, such as uint8_t or the kernel's s16, and decides
 * whether the field is signed. Plain char is refused, as its sign depends on
 * the target. The width runs from 1 to that of the type. A name that is also a
 * macro, such as the kernel's "current", cannot be used. No comma may follow
 * the last field.
 *
 * A key of up to 64 bits takes 1, 2, 4 or 8 bytes, and a wider one a multiple
 * of 4. An all-zero struct is the key whose fields are all 0.
 *
 * The calls below are those of a key named "op" with the fields (uint8_t, kind,
 * 5) and (int16_t, index, 12). Each may run in any context, and takes flash
 * only if it is used.
 */
#define KEYMIX_KEY(name, ...)                                                                 \
	enum { KEYMIX_PASS(KEYMIX_OFFSET, name, __VA_ARGS__) name##_keymix_bits };            \
	KEYMIX_PASS(KEYMIX_FACTS, name, __VA_ARGS__)                                          \
	struct name {                                                                         \
		KEYMIX_UNIT(KEYMIX_BITS(name))                                                \
		packed[KEYMIX_BITS(name) <= 64 ? 1 : KEYMIX_WORDS(KEYMIX_BITS(name))];        \
	};                                                                                    \
	KEYMIX_PASS(KEYMIX_ACCESS, name, __VA_ARGS__)                                         \
	KEYMIX_ALWAYS_INLINE KEYMIX_MUST_CHECK int32_t name##_pack(struct name *keymix_key                               \
					KEYMIX_PASS(KEYMIX_PARAMETER, name, __VA_ARGS__))     \
	{                                                                                     \
		if (keymix_unlikely(false KEYMIX_PASS(KEYMIX_CHECK, name, __VA_ARGS__)))      \
			return -KEYMIX_ERANGE;                                                \
		KEYMIX_PASS(KEYMIX_VALUES, name, __VA_ARGS__)                                 \
		return 0;                                                                     \
	}                                                                                     \
	KEYMIX_INLINE const char *name##_misfit(                                              \
		KEYMIX_DROP_FIRST(KEYMIX_PASS(KEYMIX_PARAMETER, name, __VA_ARGS__)))          \
	{                                                                                     \
		return KEYMIX_PASS(KEYMIX_BLAME, name, __VA_ARGS__) (const char *)NULL;       \
	}                                                                                     \
	KEYMIX_ALWAYS_INLINE void name##_keymix_used(struct name *keymix_key)                          \
	{                                                                                     \
		KEYMIX_PASS(KEYMIX_USED, name, __VA_ARGS__)                                   \
	}                                                                                     \
	KEYMIX_ALWAYS_INLINE void name##_keymix_signs(struct name *keymix_key)                         \
	{                                                                                     \
		KEYMIX_PASS(KEYMIX_SIGNS, name, __VA_ARGS__)                                  \
	}                                                                                     \
	KEYMIX_INLINE void name##_keymix_layout(struct keymix_layout *keymix_out)             \
	{                                                                                     \
		static const uint8_t keymix_fields[] = {                                      \
			KEYMIX_PASS(KEYMIX_BYTE, name, __VA_ARGS__)                           \
		};                                                                            \
									                      \
		keymix_out->fields = keymix_fields;                                           \
		keymix_out->names = KEYMIX_PASS(KEYMIX_NAME, name, __VA_ARGS__);              \
		keymix_out->bits = KEYMIX_BITS(name);                                         \
	}                                                                                     \
	KEYMIX_KEY_CALLS(name)                                                                \
	KEYMIX_ASSERT(KEYMIX_BITS(name) <= KEYMIX_KEY_MAX_BITS,                               \
		      "keymix: key " #name " has more than 512 bits")

/* The calls that do not depend on the fields. */
#define KEYMIX_KEY_CALLS(name)                                                                \
	KEYMIX_ALWAYS_INLINE bool name##_equal(const struct name *keymix_a, const struct name *keymix_b) \
	{                                                                                     \
		return !keymix_key_difference(keymix_a, keymix_b, KEYMIX_BITS(name));         \
	}                                                                                     \
	KEYMIX_INLINE_FOR_SPEED int32_t name##_compare(const struct name *keymix_a,                     \
					     const struct name *keymix_b)                     \
	{                                                                                     \
		struct name keymix_signs;                                                     \
									                      \
		name##_keymix_signs(&keymix_signs);                                           \
		return keymix_key_compare(keymix_a, keymix_b, &keymix_signs, KEYMIX_BITS(name)); \
	}                                                                                     \
	KEYMIX_INLINE_FOR_SPEED uint32_t name##_hash32(const struct name *keymix_key,                   \
					     const struct keymix_seed *keymix_secrets)        \
	{                                                                                     \
		return keymix32_key_hash(keymix_key, KEYMIX_BITS(name), keymix_secrets);      \
	}                                                                                     \
	KEYMIX_INLINE_FOR_SPEED uint64_t name##_hash64(const struct name *keymix_key,                   \
					     const struct keymix_seed *keymix_secrets)        \
	{                                                                                     \
		return keymix64_key_hash(keymix_key, KEYMIX_BITS(name), keymix_secrets);      \
	}                                                                                     \
	KEYMIX_ALWAYS_INLINE uint64_t name##_value(const struct name *keymix_key)                      \
	{                                                                                     \
		if (KEYMIX_BITS(name) > 64)                                                   \
			keymix_value_needs_a_key_of_at_most_64_bits();                        \
		return keymix64_key_word(keymix_key, KEYMIX_BITS(name), 0);                   \
	}                                                                                     \
	KEYMIX_INLINE_FOR_SPEED KEYMIX_MUST_CHECK int32_t name##_from_value(struct name *keymix_key, uint64_t keymix_raw) \
	{                                                                                     \
		struct name keymix_used;                                                      \
									                      \
		if (KEYMIX_BITS(name) > 64)                                                   \
			keymix_value_needs_a_key_of_at_most_64_bits();                        \
		name##_keymix_used(&keymix_used);                                             \
		return keymix_key_from_value(keymix_key, KEYMIX_BITS(name), &keymix_used,     \
					     keymix_raw);                                     \
	}                                                                                     \
	KEYMIX_ALWAYS_INLINE KEYMIX_MUST_CHECK int32_t name##_to_bytes(const struct name *keymix_key, void *keymix_bytes, \
					    uint32_t keymix_size)                             \
	{                                                                                     \
		return keymix_key_to_bytes(keymix_key, KEYMIX_BITS(name), keymix_bytes,       \
					   keymix_size);                                      \
	}                                                                                     \
	KEYMIX_INLINE_FOR_SPEED KEYMIX_MUST_CHECK int32_t name##_from_bytes(struct name *keymix_key, const void *keymix_bytes, \
						uint32_t keymix_length)                       \
	{                                                                                     \
		struct name keymix_used;                                                      \
									                      \
		name##_keymix_used(&keymix_used);                                             \
		return keymix_key_from_bytes(keymix_key, KEYMIX_BITS(name), &keymix_used,     \
					     keymix_bytes, keymix_length);                    \
	}                                                                                     \
	KEYMIX_INLINE KEYMIX_MUST_CHECK int32_t name##_format(const struct name *keymix_key, char *keymix_text, \
					    uint32_t keymix_size)                             \
	{                                                                                     \
		struct keymix_layout keymix_fields;                                           \
									                      \
		name##_keymix_layout(&keymix_fields);                                         \
		return keymix_key_format(keymix_key, &keymix_fields, keymix_text, keymix_size); \
	}

/**
 * KEYMIX_RESERVED() - a field of KEYMIX_KEY() that has no name and is always 0
 * @width: 1 to 64 bits
 *
 * A later version of the key can give these bits a name, and stored keys stay valid.
 */
#define KEYMIX_RESERVED(width) (width)

/**
 * KEYMIX_FIELD() - a field's bits as a constant, for a key of up to 64 bits
 * @key: the key's name
 * @field: the field's name
 * @value: a constant; one that does not fit stops the build
 *
 * OR the fields together for a case label under op_value(), or for KEYMIX_INIT().
 */
#define KEYMIX_FIELD(key, field, value)                                                       \
	(KEYMIX_CONSTANT(key, field, value)                                                   \
	 << (KEYMIX_SHIFT(key, field) % 64 +                                                  \
	     KEYMIX_REQUIRE(KEYMIX_BITS(key) <= 64, key##_get_##field,                        \
			    "keymix: field " #field " is in a key of over 64 bits, which"     \
			    " has no constant form")))

/**
 * KEYMIX_INIT() - the static initializer of a key of up to 64 bits
 * @key: the key's name
 * @value: KEYMIX_FIELD() constants ORed together; a field left out is 0
 */
#define KEYMIX_INIT(key, value)                                                               \
	{ { (KEYMIX_UNIT(KEYMIX_BITS(key)))((uint64_t)(value) + KEYMIX_REQUIRE(               \
		KEYMIX_BITS(key) <= 64 &&                                                     \
		!((uint64_t)(value) >> (KEYMIX_BITS(key) - 1) % 64 >> 1), key##_pack,         \
		"keymix: the constant does not fit key " #key)) } }

/* clang-format on */

/**
 * KEYMIX_KEY_BYTES() - the length of a key in op_to_bytes() and op_from_bytes()
 * @key: the key's name
 */
#define KEYMIX_KEY_BYTES(key) ((KEYMIX_BITS(key) + 7) / 8)

/* The contract of the calls. "make lint" compiles it against a real declaration. */
#ifdef KEYMIX_DOC

KEYMIX_KEY(op, (uint8_t, kind, 5), (int16_t, index, 12));

/**
 * op_pack() - make a key from its fields
 * @key: receives it
 * @kind: one argument for each named field, in order: uint64_t if it is unsigned
 * @index: and int64_t if it is signed
 *
 * The arguments have 64 bits so that the check sees the whole value. C converts
 * between the two types before it can: UINT64_MAX reaches a signed field as -1,
 * and -1 reaches an unsigned field of 64 bits as UINT64_MAX. -Wsign-conversion
 * reports both.
 *
 * Context: Any. Shifts, and a branch for each check.
 * Return: 0, or -KEYMIX_ERANGE if a value does not fit.
 */
KEYMIX_INLINE int32_t op_pack(struct op *key, uint64_t kind, int64_t index);

/**
 * op_misfit() - learn why op_pack() refused
 * @kind: the arguments of op_pack()
 * @index: in the same order
 *
 * Context: Any. A branch for each field.
 * Return: The name of the first field whose value does not fit, or NULL.
 */
KEYMIX_INLINE const char *op_misfit(uint64_t kind, int64_t index);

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
 * @value: the value, as for op_pack()
 *
 * Context: Any. Shifts and one branch.
 * Return: 0, or -KEYMIX_ERANGE if the value does not fit.
 */
KEYMIX_INLINE int32_t op_set_index(struct op *key, int64_t value);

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
 * if it has a reserved bit set.
 */
KEYMIX_INLINE int32_t op_from_value(struct op *key, uint64_t value);

/**
 * op_to_bytes() - write a key as one big-endian number of KEYMIX_KEY_BYTES(op) bytes
 * @key: the key
 * @bytes: receives them
 * @size: the room at @bytes
 *
 * Context: Any. Linear in the key's length.
 * Return: 0, or -KEYMIX_ENOSPC if they do not fit.
 */
KEYMIX_INLINE int32_t op_to_bytes(const struct op *key, void *bytes, uint32_t size);

/**
 * op_from_bytes() - make a key from what op_to_bytes() wrote
 * @key: receives it
 * @bytes: the bytes
 * @length: their number
 *
 * Context: Any. Linear in the key's length.
 * Return: 0, or -KEYMIX_EINVAL if @length is not KEYMIX_KEY_BYTES(op) or a spare
 * or reserved bit is set.
 */
KEYMIX_INLINE int32_t op_from_bytes(struct op *key, const void *bytes, uint32_t length);

/**
 * op_format() - write a key as text, such as "kind=3 index=-1"
 * @key: the key
 * @text: receives the text and a NUL
 * @size: the room at @text; a field needs at most 22 bytes beside its name
 *
 * Context: Any. Linear in the text's length; no division.
 * Return: The length of the text, or -KEYMIX_ENOSPC if it does not fit.
 */
KEYMIX_INLINE int32_t op_format(const struct op *key, char *text, uint32_t size);

#endif

#endif
