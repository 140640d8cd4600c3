/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef KEYMIX_LAYOUT_H
#define KEYMIX_LAYOUT_H

#include <keymix/descriptor.h>
#include <keymix/fields.h>
#include <keymix/register.h>
#include <keymix/scale.h>

/* An error then points at the declaration, and not into its macro. */
#pragma GCC system_header

/* clang-format off */

/**
 * KEYMIX_LAYOUT() - declare the fields of a buffer as a datasheet, an RFC or a DBC file has them
 * @name: the name of its struct, which has a member for each field, and the prefix of its calls
 * @bytes: its size, up to 4096; a multiple of 4 for the two numberings of 32-bit words
 * @numbering: KEYMIX_LITTLE_ENDIAN and so on
 * @...: 1 to 512 fields, in any order and with any gaps
 *
 * A field is (type, name, one end bit, the other end bit), or a macro of fields.h
 * such as KEYMIX_ARRAY(). Types and names are as for KEYMIX_KEY(). A
 * field that overlaps another, lies past the end or is wider than its type stops
 * the build.
 *
 * A buffer may have any alignment, and no call touches a byte outside the layout.
 * It must be ordinary memory, and must not overlap the struct.
 *
 * The calls below are those of a layout named "desc" with the fields (uint16_t,
 * length, 29, 16) and KEYMIX_BYTES_AT(mac, 8, 6).
 */
#define KEYMIX_LAYOUT(name, bytes, numbering, ...)                                            \
	KEYMIX_DECLARATION(KEYMIX_NEW_LAYOUT, #name, name, KEYMIX_NEW_STRUCT, ~, bytes,       \
							   numbering, __VA_ARGS__)

/**
 * KEYMIX_LAYOUT_FOR() - KEYMIX_LAYOUT(), for a struct that you already have
 * @type: the struct; several layouts can share it
 * @name: the prefix of the layout's calls
 * @bytes: its size
 * @numbering: its numbering
 * @...: its fields, each with the name of a member
 *
 * A member that cannot hold each value of its field stops the build, and so does a bit-field.
 * No call touches the other members.
 */
#define KEYMIX_LAYOUT_FOR(type, name, bytes, numbering, ...)                                  \
	KEYMIX_DECLARATION(KEYMIX_NEW_LAYOUT, #name, name, KEYMIX_OWN_STRUCT, type, bytes,    \
							   numbering, __VA_ARGS__)

/**
 * KEYMIX_PACK_FIELDS() - desc_pack(), from named values that are checked in their own types
 * @name: the layout's name
 * @bytes: the buffer
 * @size: the room there
 * @...: such as .length = n, .mode[2] = 1 or .source.port = 80; a field left out is 0
 *
 * Each value is evaluated once, and takes no braces. A field of bytes takes a pointer.
 * A float stops the build. In C on a target of under 64 bits, so does a uint64_t for a signed
 * field, and a signed variable for an unsigned field of 64 bits: use KEYMIX_SET_FIELD() there.
 *
 * Context: Any. As desc_pack().
 * Return: 0, -KEYMIX_ERANGE if a value does not fit, or -KEYMIX_ENOSPC if the buffer is too short.
 */
#define KEYMIX_PACK_FIELDS(name, bytes, size, ...) \
	KEYMIX_WITH_VALUES(name, name##_keymix_pack(bytes, size, &keymix_fields), __VA_ARGS__)

/**
 * KEYMIX_FIELD_END() - the length that a short frame needs for a field, as a constant
 * @name: the layout's name
 * @field: the field's name
 *
 * The field's getter and setter touch no byte from there on.
 */
#define KEYMIX_FIELD_END(name, field) KEYMIX_END(name, field)

/**
 * KEYMIX_LAYOUT_BYTES() - the size of a layout, as a constant
 * @name: the layout's name
 */
#define KEYMIX_LAYOUT_BYTES(name) ((uint32_t)name##_keymix_size)

/* clang-format on */

/* The contract of the calls. The tests compile it against a real declaration. */
#ifdef KEYMIX_DOC

KEYMIX_LAYOUT(desc, 16, KEYMIX_LITTLE_ENDIAN, (uint16_t, length, 29, 16),
	      KEYMIX_BYTES_AT(mac, 8, 6));
KEYMIX_LAYOUT(packet, 24, KEYMIX_NETWORK, KEYMIX_NESTED(desc, source, 8));

/**
 * desc_unpack() - read every field; bits that no field has are ignored
 * @fields: receives them
 * @bytes: the buffer
 * @length: its length, which may be more than the layout's
 *
 * Context: Any. Loads and shifts.
 * Return: 0, or -KEYMIX_EINVAL if the buffer is shorter than the layout.
 */
KEYMIX_INLINE int32_t desc_unpack(struct desc *fields, const void *bytes, uintptr_t length);

/**
 * desc_pack() - write every field, and 0 to the layout's other bits
 * @bytes: the buffer
 * @size: the room there; bytes past the layout's size stay as they are
 * @fields: the values
 *
 * Context: Any. A check for each field that is narrower than its type, shifts and stores.
 * Return: 0, -KEYMIX_ENOSPC if the buffer is too short, or -KEYMIX_ERANGE if a value does not fit.
 */
KEYMIX_INLINE int32_t desc_pack(void *bytes, uintptr_t size, const struct desc *fields);

/**
 * desc_update() - write every field, and keep the layout's other bits
 * @bytes: the buffer
 * @size: the room there
 * @fields: the values
 *
 * Context: Any. As desc_pack(), and loads.
 * Return: As desc_pack().
 */
KEYMIX_INLINE int32_t desc_update(void *bytes, uintptr_t size, const struct desc *fields);

/**
 * desc_misfit() - learn why desc_pack() or desc_update() gave -KEYMIX_ERANGE
 * @fields: the values
 *
 * Context: Any. A branch for each field.
 * Return: The name of the first field whose value does not fit, or NULL. In an array it is the
 * element's, such as "mode[3]", up to the 64th. For a nested layout, ask its own _misfit() next.
 */
KEYMIX_INLINE const char *desc_misfit(const struct desc *fields);

/**
 * desc_get_length() - read one field where it lies
 * @bytes: a buffer of at least KEYMIX_FIELD_END() bytes
 *
 * For a byte array, desc_get_mac(bytes, out) copies it to @out.
 *
 * Context: Any. A load and shifts.
 * Return: The value, in the field's type.
 */
KEYMIX_INLINE uint16_t desc_get_length(const void *bytes);

/**
 * desc_set_length() - change one field where it lies, and keep all other bits
 * @bytes: a buffer of at least KEYMIX_FIELD_END() bytes; when optimizing, a shorter array
 *	stops the build
 * @value: the value; see KEYMIX_SET_FIELD()
 *
 * It stores only within the 32-bit words that hold the field. For a byte array,
 * desc_set_mac(bytes, in) copies it from @in, which may be in the buffer.
 *
 * Context: Any. A check, a load, shifts and a store.
 * Return: 0, or -KEYMIX_ERANGE if the value does not fit.
 */
KEYMIX_INLINE int32_t desc_set_length(void *bytes, keymix_unsigned_value value);

/**
 * packet_at_source() - the bytes of a nested layout, for that layout's calls
 * @bytes: the outer buffer
 *
 * For an array it is packet_at_source(bytes, index), which gives NULL for a bad index.
 *
 * Context: Any. An addition.
 * Return: A pointer into @bytes. As with strchr(), do not write through it if those are const.
 */
KEYMIX_INLINE void *packet_at_source(const void *bytes);

/**
 * desc_format() - write the fields as text, such as "length=60 mac=020000000001"
 * @fields: the values
 * @text: receives the text and a NUL
 * @size: the room at @text
 *
 * Context: Any. Linear in the text's length; no division.
 * Return: The length of the text, or -KEYMIX_ENOSPC if it does not fit.
 */
KEYMIX_INLINE int32_t desc_format(const struct desc *fields, char *text, uintptr_t size);

#endif

#endif
