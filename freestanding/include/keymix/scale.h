/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef KEYMIX_SCALE_H
#define KEYMIX_SCALE_H

#include <keymix/detail/scale_macros.h>

/* An error then points at the declaration, and not into its macro. */
#pragma GCC system_header

/* clang-format off */

/**
 * KEYMIX_SCALE() - give a field a physical value, as an exact integer in a unit of your choice
 * @name: the name of a layout, a register, a descriptor or a key
 * @field: the field's name; an array's elements share the scale
 * @units: how many of your units make one, such as 10 for tenths
 * @step: the factor, in your units; it may be negative
 * @offset: the value of a raw 0, in your units
 * @least: the lowest value that may be encoded, in your units
 * @most: the highest
 *
 * A scale that takes some raw value of the field beyond int64_t stops the build.
 *
 * The calls below are those of KEYMIX_SCALE(drive, torque, 10, 5, 0, -5120, 5115).
 */
#define KEYMIX_SCALE(name, field, units, step, offset, least, most)                           \
	KEYMIX_DECLARATION(KEYMIX_NEW_SCALE, #name, name, field, name##_keymix_scale_##field, \
			   units, step, offset, least, most)

/**
 * KEYMIX_UNITS() - how many units of a field's physical value make one, as a constant
 * @name: the layout's name
 * @field: the field's name
 */
#define KEYMIX_UNITS(name, field) ((int64_t)name##_keymix_scale_##field##_units)

/**
 * KEYMIX_DECODE_REAL() - drive_decode_torque() as a double, in whole units
 * @name: the layout's name
 * @field: the field's name
 * @raw: the field's value
 *
 * Context: Any that may use floating point.
 * Return: The physical value.
 */
#define KEYMIX_DECODE_REAL(name, field, raw) \
	KEYMIX_REAL_OF(name##_keymix_scale_##field##_raw, name##_keymix_scale_##field, raw)

/**
 * KEYMIX_ENCODE_REAL() - drive_encode_torque() from a float or a double, in whole units
 * @name: the layout's name
 * @field: the field's name
 * @raw: receives the nearest step; it points to the field's own type
 * @real: the physical value, which is evaluated once
 *
 * Context: Any that may use floating point.
 * Return: 0, or -KEYMIX_ERANGE if the value is out of range or is a NaN.
 */
#define KEYMIX_ENCODE_REAL(name, field, raw, real) \
	KEYMIX_SCALE_REAL(name##_keymix_scale_##field##_raw, name##_keymix_scale_##field, raw, real)

/* clang-format on */

/* The contract of the calls. The tests compile it against a real declaration. */
#ifdef KEYMIX_DOC

#include <keymix/register.h>

KEYMIX_REGISTER(drive, uint16_t, (int16_t, torque, 10, 0));
KEYMIX_SCALE(drive, torque, 10, 5, 0, -5120, 5115);

/**
 * drive_decode_torque() - a raw value as a physical one
 * @raw: the field's value
 *
 * The range is not checked: a raw value beyond it often means "not available".
 *
 * Context: Any. A multiply and an add.
 * Return: raw * step + offset, in the declared units.
 */
KEYMIX_INLINE int64_t drive_decode_torque(int16_t raw);

/**
 * drive_encode_torque() - a physical value as the nearest raw one
 * @raw: receives it; at a tie, the one further from 0
 * @value: the physical value, in the declared units; for a float, see KEYMIX_ENCODE_REAL()
 *
 * Context: Any. Two checks and a division by a constant, with no 64-bit division.
 * Return: 0, or -KEYMIX_ERANGE if the value is outside the range, or its step outside the field.
 */
KEYMIX_INLINE int32_t drive_encode_torque(int16_t *raw, keymix_signed_value value);

#endif

#endif
