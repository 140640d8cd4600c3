/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef KEYMIX_REGISTER_H
#define KEYMIX_REGISTER_H

#include <keymix/fields.h>

/* An error then points at the declaration, and not into its macro. */
#pragma GCC system_header

/* clang-format off */

/**
 * KEYMIX_REGISTER() - declare the fields of an integer, such as the value of a register
 * @name: the name of its struct, which has a member for each field, and the prefix of its calls
 * @type: an unsigned type of up to 64 bits, whose bit 0 is the least significant
 * @...: 1 to 64 fields, as for KEYMIX_LAYOUT() but for bytes, signals and nested layouts
 *
 * The calls work on a value. Read and write the hardware yourself, with readl() and
 * writel() or through a volatile pointer.
 *
 * The calls below are those of a register named "ctrl" of type uint32_t with the
 * field (uint8_t, port, 23, 16). It also has ctrl_misfit() and ctrl_format(), as a
 * layout does.
 */
#define KEYMIX_REGISTER(name, type, ...) \
	KEYMIX_DECLARATION(KEYMIX_NEW_REGISTER, #name, name, type, __VA_ARGS__)

/**
 * KEYMIX_READ_ONLY() - a field of a register that has no setter
 * @field: the field
 *
 * ctrl_pack() writes 0 there, and ctrl_update() keeps its bits.
 */
#define KEYMIX_READ_ONLY(field) (field, KEYMIX_ONLY_READ, ~, ~, keymix_role)

/**
 * KEYMIX_WRITE_ONLY() - a field of a register that has no getter
 * @field: the field; it may share its bits with read-only fields
 *
 * ctrl_unpack() gives its member 0.
 */
#define KEYMIX_WRITE_ONLY(field) (field, KEYMIX_ONLY_WRITTEN, ~, ~, keymix_role)

/**
 * KEYMIX_WRITE_1_CLEARS() - a flag of a register that the hardware clears when a 1 is written
 * @field: the field
 *
 * It has status_clear_error() in place of a setter. Every other call that makes a value gives
 * it 0, which leaves it as it is.
 */
#define KEYMIX_WRITE_1_CLEARS(field) (field, KEYMIX_CLEARED_BY_1, ~, ~, keymix_role)

/**
 * KEYMIX_WRITE_0_CLEARS() - the same for a flag that a 0 clears; other calls give it 1
 * @field: the field
 */
#define KEYMIX_WRITE_0_CLEARS(field) (field, KEYMIX_CLEARED_BY_0, ~, ~, keymix_role)

/**
 * KEYMIX_PACK_REGISTER() - ctrl_pack(), from named values as for KEYMIX_PACK_FIELDS()
 * @name: the register's name
 * @value: receives the register's value
 * @...: such as .port = n; a field left out is 0, and one that has no setter stops the build
 *
 * Context: Any. As ctrl_pack().
 * Return: 0, or -KEYMIX_ERANGE if a value does not fit.
 */
#define KEYMIX_PACK_REGISTER(name, value, ...) \
	KEYMIX_WITH_VALUES(name, name##_keymix_put(value, 0, &keymix_fields), __VA_ARGS__)

/* clang-format on */

/* The contract of the calls. The tests compile it against a real declaration. */
#ifdef KEYMIX_DOC

KEYMIX_REGISTER(ctrl, uint32_t, (uint8_t, port, 23, 16));
KEYMIX_REGISTER(gpio, uint32_t, KEYMIX_ARRAY(uint8_t, mode, 1, 0, 16, 2));
KEYMIX_REGISTER(status, uint32_t, KEYMIX_WRITE_1_CLEARS((bool, error, 7, 7)));

/**
 * ctrl_get_port() - read one field of a register's value
 * @value: the register's value
 *
 * Context: Any. Shifts.
 * Return: The field's value, in its type.
 */
KEYMIX_INLINE uint8_t ctrl_get_port(uint32_t value);

/**
 * ctrl_set_port() - change one field of a register's value, and keep the others
 * @value: the register's value
 * @port: the field's value; see KEYMIX_SET_FIELD()
 *
 * It also sets the fixed bits, and gives each flag the value that does not clear it.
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
 * ctrl_update() does the same, but keeps the other bits of @value. Neither clears a flag,
 * whatever @fields holds.
 *
 * Context: Any. Checks and shifts.
 * Return: 0, or -KEYMIX_ERANGE if a value does not fit.
 */
KEYMIX_INLINE int32_t ctrl_pack(uint32_t *value, const struct ctrl *fields);

/**
 * gpio_get_mode() - read one element of an array
 * @value: the register's value; for a layout or a descriptor, its memory
 * @index: the element, from 0
 * @mode: receives it
 *
 * Context: Any. A check and shifts.
 * Return: 0, or -KEYMIX_ERANGE for a bad index.
 */
KEYMIX_INLINE int32_t gpio_get_mode(uint32_t value, uint64_t index, uint8_t *mode);

/**
 * gpio_set_mode() - change one element of an array
 * @value: the register's value; for a layout or a descriptor, its memory
 * @index: the element, from 0
 * @mode: its value; see KEYMIX_SET_FIELD()
 *
 * Context: Any. Two checks and shifts.
 * Return: 0, or -KEYMIX_ERANGE for a bad index or a value that does not fit.
 */
KEYMIX_INLINE int32_t gpio_set_mode(uint32_t *value, uint64_t index, keymix_unsigned_value mode);

/**
 * status_clear_error() - the word that clears one flag and no other
 * @value: the register's value, whose other fields are kept
 *
 * It clears every bit of a wide flag. For an array of flags it is
 * status_clear_error(&value, index), which returns 0 or -KEYMIX_ERANGE.
 *
 * Context: Any. Masks.
 * Return: The word to write.
 */
KEYMIX_INLINE uint32_t status_clear_error(uint32_t value);

#endif

#endif
