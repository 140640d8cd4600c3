// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Layouts against the kernel's packing(), which takes one field in each call. It warns of a
 * value that does not fit, and cuts it.
 * Runs on: kernel
 */
#include <linux/kernel.h>
#include <linux/packing.h>
#include <linux/string.h>

#include "harness/row.h"

/* The context of a hardware queue. */
/* clang-format off */
#define CONTEXT_FIELDS(F)                                                                        \
	F(u16, head, 12, 0) F(u8, cpu, 20, 13) F(u64, base, 88, 32) F(u16, entries, 101, 89)     \
	F(u8, data_size, 108, 102) F(u8, header_size, 113, 109) F(u8, type, 115, 114)            \
	F(u8, wide, 116, 116) F(u8, strip_crc, 117, 117) F(u8, tag_place, 119, 119)              \
	F(u8, split_outer, 123, 120) F(u8, split_inner, 125, 124) F(u8, show_vlan, 127, 127)     \
	F(u16, most_bytes, 187, 174) F(u8, hint_read, 193, 193) F(u8, hint_write, 194, 194)      \
	F(u8, hint_data, 195, 195) F(u8, hint_header, 196, 196) F(u8, threshold, 200, 198)       \
	F(u8, prefetch, 201, 201)
#define ENTRY_FIELDS(F) \
	F(u8, type, 3, 0) F(u16, queue, 15, 4) F(u32, label, 51, 32) F(u8, valid, 63, 63)
#define AS_FIELD(...) , (__VA_ARGS__)
#define DECLARE_LAYOUT(...) KEYMIX_LAYOUT(__VA_ARGS__)
DECLARE_LAYOUT(context, 32, KEYMIX_LITTLE_ENDIAN CONTEXT_FIELDS(AS_FIELD));
DECLARE_LAYOUT(entry, 8, KEYMIX_LITTLE_ENDIAN ENTRY_FIELDS(AS_FIELD));
/* clang-format on */

struct input {
	struct context context;
	struct entry entry;
	u8 bytes[32];
};

union output {
	struct context context;
	struct entry entry;
	u8 bytes[32];
	char text[64];
};

static void make_fields(struct input *in, u32 i, u32 n)
{
	MUST(context_unpack(&in->context, in->bytes, sizeof(in->bytes)));
	MUST(entry_unpack(&in->entry, in->bytes, sizeof(in->bytes)));
}

static const struct workload small = { make_fields, { { "4 fields", 8 } } };
static const struct workload large = { make_fields, { { "20 fields", 32 } } };

#define QUIRKS (QUIRK_LITTLE_ENDIAN | QUIRK_LSW32_IS_FIRST)
#define UNPACK_FIELD(type, name, high, low)                              \
	err |= packing(in->bytes, &value, high, low, n, UNPACK, QUIRKS); \
	all->name = value;
#define PACK_FIELD(type, name, high, low) \
	value = all->name;                \
	err |= packing(out->bytes, &value, high, low, n, PACK, QUIRKS);

/* The errors of @each field of the struct at @pointer. */
#define WITH_PACKING(pointer, fields, each)    \
	({                                     \
		typeof(pointer) all = pointer; \
		int err = 0;                   \
		u64 value;                     \
		fields(each);                  \
		err;                           \
	})

ROW("a layout's `_unpack`", 0, small, entry_unpack(&out->entry, in->bytes, n), "packing()",
    WITH_PACKING(&out->entry, ENTRY_FIELDS, UNPACK_FIELD));
ROW("a layout's `_unpack`", 0, large, context_unpack(&out->context, in->bytes, n), "packing()",
    WITH_PACKING(&out->context, CONTEXT_FIELDS, UNPACK_FIELD));
ROW("a layout's `_pack`", 0, small, entry_pack(out->bytes, n, &in->entry), "packing()",
    (memset(out->bytes, 0, 8), WITH_PACKING(&in->entry, ENTRY_FIELDS, PACK_FIELD)));
ROW("a layout's `_pack`", 0, large, context_pack(out->bytes, n, &in->context), "packing()",
    (memset(out->bytes, 0, 32), WITH_PACKING(&in->context, CONTEXT_FIELDS, PACK_FIELD)));

ROW("a layout's `_format`", 0, small, entry_format(&in->entry, out->text, sizeof(out->text)),
    "snprintf",
    snprintf(out->text, sizeof(out->text), "type=%u queue=%u label=%u valid=%u", in->entry.type,
	     in->entry.queue, in->entry.label, in->entry.valid));
