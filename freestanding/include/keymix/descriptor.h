/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef KEYMIX_DESCRIPTOR_H
#define KEYMIX_DESCRIPTOR_H

#include <keymix/detail/descriptor_macros.h>
#include <keymix/fields.h>

/* An error then points at the declaration, and not into its macro. */
#pragma GCC system_header

/* clang-format off */

/**
 * KEYMIX_DESCRIPTOR() - declare the fields of memory that hardware is watching
 * @name: the name of its struct, and the prefix of its calls; struct name_slot is the memory
 * @bytes: its size, a multiple of that of @type
 * @numbering: as for KEYMIX_LAYOUT()
 * @type: the integer of one access, such as uint32_t
 * @...: fields as for KEYMIX_LAYOUT(), and at most one KEYMIX_OWNER()
 *
 * Each access to a slot is one whole, aligned word of @type, and no call reads or writes a word
 * twice. On a 32-bit core, each half of a 64-bit word counts as a word.
 * The caller keeps the caches coherent, and rings the doorbell.
 *
 * The calls below are those of a descriptor named "trb" with KEYMIX_OWNER(cycle, 96). It also
 * has trb_misfit() and trb_format(), and a getter and a setter for each field.
 */
#define KEYMIX_DESCRIPTOR(name, bytes, numbering, type, ...)                                  \
	KEYMIX_DECLARATION(KEYMIX_NEW_DESCRIPTOR, #name, name, bytes, numbering, type,        \
							       __VA_ARGS__)

/**
 * KEYMIX_OWNER() - the bit of a descriptor that says whose turn it is
 * @name: its name; it is a bool
 * @bit: its number
 */
#define KEYMIX_OWNER(name, bit) ((bool, name, bit, bit), KEYMIX_OWNS, ~, ~, keymix_owner)

/**
 * KEYMIX_WRITE_FIELDS() - trb_publish() or trb_write(), from values as for KEYMIX_PACK_FIELDS()
 * @name: the descriptor's name
 * @slot: its memory
 * @...: such as .length = n, .cycle = lap; a field left out is 0
 *
 * Context: Any. As trb_publish().
 * Return: 0, or -KEYMIX_ERANGE if a value does not fit.
 */
#define KEYMIX_WRITE_FIELDS(name, slot, ...) \
	KEYMIX_WITH_VALUES(name, name##_keymix_store(slot, &keymix_fields), __VA_ARGS__)

/* clang-format on */

/* The contract of the calls. The tests compile it against a real declaration. */
#ifdef KEYMIX_DOC

KEYMIX_DESCRIPTOR(trb, 16, KEYMIX_LITTLE_ENDIAN, uint32_t, (uint64_t, address, 63, 0),
		  KEYMIX_OWNER(cycle, 96));

/**
 * trb_publish() - write the other words, then a barrier, and then the owner's word
 * @slot: the memory
 * @fields: the values, with the owner bit as the hardware is to see it
 *
 * Bits of no field become 0. Only a descriptor with an owner has this call.
 *
 * Context: Any. Checks, shifts, a store of each word, and dma_wmb() or the core's barrier.
 * Return: 0, or -KEYMIX_ERANGE if a value does not fit; nothing is written then.
 */
KEYMIX_INLINE int32_t trb_publish(volatile struct trb_slot *slot, const struct trb *fields);

/**
 * trb_consume() - read the owner's word, and if it is our turn, a barrier and then the others
 * @fields: receives the values
 * @slot: the memory
 * @owner: the value of the owner bit that means our turn
 *
 * Context: Any. A load of each word, dma_rmb() or the core's barrier, and shifts.
 * Return: 0, or -KEYMIX_EAGAIN if the owner bit has the other value.
 */
KEYMIX_INLINE int32_t trb_consume(struct trb *fields, const volatile struct trb_slot *slot,
				  bool owner);

/**
 * trb_write() - write each word once; with an owner, this is trb_publish()
 * @slot: the memory
 * @fields: the values
 *
 * With no owner, the words go from the first to the last, and there is no barrier.
 *
 * Context: Any. Checks, shifts and a store of each word.
 * Return: 0, or -KEYMIX_ERANGE if a value does not fit.
 */
KEYMIX_INLINE int32_t trb_write(volatile struct trb_slot *slot, const struct trb *fields);

/**
 * trb_read() - read each word once; an owner's word comes first, whatever it says
 * @fields: receives the values
 * @slot: the memory
 *
 * Context: Any. A load of each word, and shifts.
 * Return: Always 0.
 */
KEYMIX_INLINE int32_t trb_read(struct trb *fields, const volatile struct trb_slot *slot);

/**
 * trb_get_cycle() - read one field from the memory, anew at each call
 * @slot: the memory
 *
 * The owner's getter ends with the read barrier, so other getters may follow it.
 *
 * Context: Any. A load of each word that holds the field.
 * Return: The value, in the field's type.
 */
KEYMIX_INLINE bool trb_get_cycle(const volatile struct trb_slot *slot);

/**
 * trb_set_cycle() - change one field in the memory
 * @slot: the memory, which the hardware must not be writing
 * @value: the value; see KEYMIX_SET_FIELD()
 *
 * The owner's setter has the write barrier before its store, so it can hand over a slot
 * that was written earlier.
 *
 * Context: Any. A load and a store of each word that holds the field.
 * Return: 0, or -KEYMIX_ERANGE if the value does not fit.
 */
KEYMIX_INLINE int32_t trb_set_cycle(volatile struct trb_slot *slot, keymix_unsigned_value value);

#endif

#endif
