/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef KEYMIX_LAYOUT_H
#define KEYMIX_LAYOUT_H

#include <keymix/detail/layout_macros.h>
#include <keymix/value.h>

#define KEYMIX_LAYOUT_MAX_FIELDS 128
#define KEYMIX_LAYOUT_MAX_BYTES 4096

/**
 * DOC: Numberings
 *
 * A layout's numbering says where its bit 0 is. docs/packing.md draws each.
 *
 * * KEYMIX_LITTLE_ENDIAN: the lowest bit of the first byte, as in USB, PCI and NVMe
 * * KEYMIX_BIG_ENDIAN: the lowest bit of the last byte, as in packing() with no quirk
 * * KEYMIX_NETWORK: the highest bit of the first byte, as in an RFC's diagram
 * * KEYMIX_BE32_LOW_FIRST: the lowest bit of the first big-endian 32-bit word
 * * KEYMIX_LE32_HIGH_FIRST: the lowest bit of the last little-endian 32-bit word
 */
#define KEYMIX_LITTLE_ENDIAN KEYMIX_NUMBERING(0)
#define KEYMIX_BIG_ENDIAN KEYMIX_NUMBERING(KEYMIX_REVERSED)
#define KEYMIX_NETWORK KEYMIX_NUMBERING(KEYMIX_REVERSED | KEYMIX_MSB_0)
#define KEYMIX_BE32_LOW_FIRST KEYMIX_NUMBERING(KEYMIX_SWAPPED)
#define KEYMIX_LE32_HIGH_FIRST KEYMIX_NUMBERING(KEYMIX_REVERSED | KEYMIX_SWAPPED)

/* An error then points at the declaration, and not into its macro. */
#pragma GCC system_header

/* clang-format off */

/**
 * KEYMIX_LAYOUT() - declare the fields of a buffer as a datasheet, an RFC or a DBC file has them
 * @name: the name of its struct, which has a member for each field, and the prefix of its calls
 * @bytes: its size, up to 4096; a multiple of 4 for the two numberings of 32-bit words
 * @numbering: KEYMIX_LITTLE_ENDIAN and so on
 * @...: 1 to 128 fields, in any order and with any gaps
 *
 * A field is (type, name, one end bit, the other end bit), KEYMIX_BYTES_AT(),
 * KEYMIX_INTEL() or KEYMIX_MOTOROLA(). Types and names are as for KEYMIX_KEY(). A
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
	KEYMIX_UNLESS_STRUCT(name, KEYMIX_NEW_LAYOUT)(name, bytes, numbering, #__VA_ARGS__,   \
						      __VA_ARGS__)

/**
 * KEYMIX_BYTES_AT() - a field of a layout that is an array of bytes, such as an address
 * @name: its name
 * @first: the offset of its first byte in the buffer, whatever the numbering
 * @count: the number of its bytes, which keep their order
 */
#define KEYMIX_BYTES_AT(name, first, count) ((keymix_bytes_at), name, first, count)

/**
 * KEYMIX_INTEL() - a little-endian signal of a DBC file, whatever the layout's numbering
 * @type: its type; a signed one where the file has a minus
 * @name: its name
 * @start: the number before the bar in 34|11@1-, which is its least significant bit
 * @width: the number after the bar
 */
#define KEYMIX_INTEL(type, name, start, width) ((keymix_intel), type, name, start, width)

/**
 * KEYMIX_MOTOROLA() - a big-endian signal of a DBC file, whatever the layout's numbering
 * @type: its type; a signed one where the file has a minus
 * @name: its name
 * @start: the number before the bar in 55|12@0+, which is its most significant bit
 * @width: the number after the bar
 */
#define KEYMIX_MOTOROLA(type, name, start, width) ((keymix_motorola), type, name, start, width)

/**
 * KEYMIX_LAYOUT_BYTES() - the size of a layout, as a constant
 * @name: the layout's name
 */
#define KEYMIX_LAYOUT_BYTES(name) ((uint32_t)name##_keymix_size)

/**
 * KEYMIX_REGISTER() - declare the fields of an integer, such as the value of a register
 * @name: the name of its struct, which has a member for each field, and the prefix of its calls
 * @type: an unsigned type of up to 64 bits, whose bit 0 is the least significant
 * @...: 1 to 64 fields, each (type, name, one end bit, the other end bit)
 *
 * The calls work on a value. Read and write the hardware yourself, with readl() and
 * writel() or through a volatile pointer.
 *
 * The calls below are those of a register named "ctrl" of type uint32_t with the
 * field (uint8_t, port, 23, 16). It also has ctrl_misfit() and ctrl_format(), as a
 * layout does.
 */
#define KEYMIX_REGISTER(name, type, ...) \
	KEYMIX_UNLESS_STRUCT(name, KEYMIX_NEW_REGISTER)(name, type, #__VA_ARGS__, __VA_ARGS__)

/* clang-format on */

/* The contract of the calls. The tests compile it against a real declaration. */
#ifdef KEYMIX_DOC

KEYMIX_LAYOUT(desc, 16, KEYMIX_LITTLE_ENDIAN, (uint16_t, length, 29, 16),
	      KEYMIX_BYTES_AT(mac, 8, 6));
KEYMIX_REGISTER(ctrl, uint32_t, (uint8_t, port, 23, 16));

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
 * Return: The name of the first field whose value does not fit, or NULL.
 */
KEYMIX_INLINE const char *desc_misfit(const struct desc *fields);

/**
 * desc_get_length() - read one field where it lies
 * @bytes: a buffer of at least the layout's size
 *
 * For a byte array, desc_get_mac(bytes, out) copies it to @out.
 *
 * Context: Any. A load and shifts.
 * Return: The value, in the field's type.
 */
KEYMIX_INLINE uint16_t desc_get_length(const void *bytes);

/**
 * desc_set_length() - change one field where it lies, and keep all other bits
 * @bytes: a buffer of at least the layout's size
 * @value: the value; see KEYMIX_SET_FIELD()
 *
 * It stores only within the 32-bit words that hold the field. For a byte array,
 * desc_set_mac(bytes, in) copies it from @in.
 *
 * Context: Any. A check, a load, shifts and a store.
 * Return: 0, or -KEYMIX_ERANGE if the value does not fit.
 */
KEYMIX_INLINE int32_t desc_set_length(void *bytes, keymix_unsigned_value value);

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

/**
 * ctrl_get_port() - read one field of a register's value
 * @value: the register's value
 *
 * Context: Any. Shifts.
 * Return: The field's value, in its type.
 */
KEYMIX_INLINE uint8_t ctrl_get_port(uint32_t value);

/**
 * ctrl_set_port() - change one field of a register's value, and keep all other bits
 * @value: the register's value
 * @port: the field's value; see KEYMIX_SET_FIELD()
 *
 * Context: Any. A check and shifts.
 * Return: 0, or -KEYMIX_ERANGE if the value does not fit.
 */
KEYMIX_INLINE int32_t ctrl_set_port(uint32_t *value, keymix_unsigned_value port);

/**
 * ctrl_unpack() - read every field of a register's value
 * @fields: receives them
 * @value: the register's value
 *
 * Context: Any. Shifts.
 * Return: Always 0.
 */
KEYMIX_INLINE int32_t ctrl_unpack(struct ctrl *fields, uint32_t value);

/**
 * ctrl_pack() - make a register's value from every field, with 0 in its other bits
 * @value: receives it
 * @fields: the fields' values
 *
 * ctrl_update() does the same, but keeps the other bits of @value.
 *
 * Context: Any. Checks and shifts.
 * Return: 0, or -KEYMIX_ERANGE if a value does not fit.
 */
KEYMIX_INLINE int32_t ctrl_pack(uint32_t *value, const struct ctrl *fields);

#endif

#endif
