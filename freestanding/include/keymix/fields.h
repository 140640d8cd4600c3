/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The fields of layouts, registers and descriptors. layout.h includes this. */
#ifndef KEYMIX_FIELDS_H
#define KEYMIX_FIELDS_H

#include <keymix/detail/layout_macros.h>
#include <keymix/value.h>

#define KEYMIX_LAYOUT_MAX_FIELDS 512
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
#define KEYMIX_LITTLE_ENDIAN KEYMIX_NUMBERING_MARK
#define KEYMIX_BIG_ENDIAN (KEYMIX_NUMBERING_MARK | KEYMIX_REVERSED)
#define KEYMIX_NETWORK (KEYMIX_NUMBERING_MARK | KEYMIX_REVERSED | KEYMIX_MSB_0)
#define KEYMIX_BE32_LOW_FIRST (KEYMIX_NUMBERING_MARK | KEYMIX_SWAPPED)
#define KEYMIX_LE32_HIGH_FIRST (KEYMIX_NUMBERING_MARK | KEYMIX_REVERSED | KEYMIX_SWAPPED)

/* An error then points at the declaration, and not into its macro. */
#pragma GCC system_header

/* clang-format off */

/**
 * KEYMIX_BYTES_AT() - a field of a layout that is an array of bytes, such as an address
 * @name: its name
 * @first: the offset of its first byte in the buffer, whatever the numbering
 * @count: the number of its bytes, which keep their order
 */
#define KEYMIX_BYTES_AT(name, first, count) (~, name, first, count, keymix_bytes_at)

/**
 * KEYMIX_INTEL() - a little-endian signal of a DBC file, whatever the layout's numbering
 * @type: its type; a signed one where the file has a minus
 * @name: its name
 * @start: the number before the bar in 34|11@1-, which is its least significant bit
 * @width: the number after the bar
 */
#define KEYMIX_INTEL(type, name, start, width) (type, name, start, width, keymix_intel)

/**
 * KEYMIX_MOTOROLA() - a big-endian signal of a DBC file, whatever the layout's numbering
 * @type: its type; a signed one where the file has a minus
 * @name: its name
 * @start: the number before the bar in 55|12@0+, which is its most significant bit
 * @width: the number after the bar
 */
#define KEYMIX_MOTOROLA(type, name, start, width) (type, name, start, width, keymix_motorola)

/**
 * KEYMIX_ARRAY() - a field that is an array of integers at even steps
 * @type: an element's type
 * @name: its name
 * @high: one end bit of element 0
 * @low: its other end bit
 * @count: the number of elements
 * @step: from an element to the next, in bit numbers; it may be negative
 *
 * Other fields may lie between the elements, up to the 64th. The getter and the setter
 * take an index; see gpio_get_mode().
 */
#define KEYMIX_ARRAY(type, name, high, low, count, step) \
	(type, name, high, low, keymix_array, count, step)

/**
 * KEYMIX_SPLIT() - a field whose bits lie in several ranges
 * @type: its type
 * @name: its name
 * @...: two to four ranges, each (one end bit, the other), the most significant first
 */
#define KEYMIX_SPLIT(type, name, ...) \
	(type, name, KEYMIX_FIRST_OF(__VA_ARGS__), ~, keymix_split, __VA_ARGS__)

/**
 * KEYMIX_BY_MASK() - a field from a mask that a driver already has
 * @type: its type
 * @name: its name
 * @mask: a constant with one run of ones, such as GENMASK(23, 16)
 *
 * In a layout the mask covers the 64 least significant bits, whatever the numbering.
 */
#define KEYMIX_BY_MASK(type, name, mask) (type, name, mask, ~, keymix_by_mask)

/**
 * KEYMIX_FIXED() - bits that must be written with one value, and have no member
 * @high: one end bit
 * @low: the other
 * @value: a constant
 *
 * Each call that writes all fields sets them, and so does each setter of a register. A read
 * ignores them.
 */
#define KEYMIX_FIXED(high, low, value) (~, ~, high, low, keymix_fixed, value)

/**
 * KEYMIX_NESTED() - a field that is another layout, or an array of them
 * @layout: that layout's name; it keeps its own numbering
 * @name: the field's name
 * @...: the offset of its first byte; for an array, then the count
 *
 * The member is that layout's struct. In place of a getter and a setter, see packet_at_source().
 */
#define KEYMIX_NESTED(layout, name, ...)                                                      \
	(layout, name, KEYMIX_FIRST_OF(__VA_ARGS__), KEYMIX_SECOND_OF(__VA_ARGS__, 1),        \
	 KEYMIX_THIRD_OF(__VA_ARGS__, keymix_nested_array, keymix_nested))

/* clang-format on */

#endif
