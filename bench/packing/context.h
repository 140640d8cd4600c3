/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The context of a hardware queue: 20 fields in 32 little-endian bytes. */

/* clang-format off */
#define CONTEXT_FIELDS(F)                                                                     \
	F(uint16_t, head, 12, 0) F(uint8_t, cpu, 20, 13) F(uint64_t, base, 88, 32)            \
	F(uint16_t, entries, 101, 89) F(uint8_t, data_size, 108, 102)                         \
	F(uint8_t, header_size, 113, 109) F(uint8_t, type, 115, 114) F(uint8_t, wide, 116, 116) \
	F(uint8_t, strip_crc, 117, 117) F(uint8_t, tag_place, 119, 119)                       \
	F(uint8_t, split_outer, 123, 120) F(uint8_t, split_inner, 125, 124)                   \
	F(uint8_t, show_vlan, 127, 127) F(uint16_t, most_bytes, 187, 174)                     \
	F(uint8_t, hint_read, 193, 193) F(uint8_t, hint_write, 194, 194)                      \
	F(uint8_t, hint_data, 195, 195) F(uint8_t, hint_header, 196, 196)                     \
	F(uint8_t, threshold, 200, 198) F(uint8_t, prefetch, 201, 201)
#define AS_FIELD(...) , (__VA_ARGS__)
#define DECLARE_LAYOUT(...) KEYMIX_LAYOUT(__VA_ARGS__)
DECLARE_LAYOUT(context, 32, KEYMIX_LITTLE_ENDIAN CONTEXT_FIELDS(AS_FIELD));
/* clang-format on */

HAND int32_t hand_context_unpack(struct context *__restrict all, const uint8_t *bytes,
				 uintptr_t length)
{
	uint32_t word;

	if (length < 32)
		return -KEYMIX_EINVAL;
	word = LE(32, bytes);
	all->head = word & MASK(13);
	all->cpu = word >> 13;
	all->base = LE(64, bytes + 4) << 7 >> 7;
	all->entries = LE(16, bytes + 11) >> 1 & MASK(13);
	word = LE(32, bytes + 12);
	all->data_size = word >> 6 & 127;
	all->header_size = word >> 13 & 31;
	all->type = word >> 18 & 3;
	all->wide = word >> 20 & 1;
	all->strip_crc = word >> 21 & 1;
	all->tag_place = word >> 23 & 1;
	all->split_outer = word >> 24 & 15;
	all->split_inner = word >> 28 & 3;
	all->show_vlan = word >> 31;
	all->most_bytes = LE(32, bytes + 20) >> 14 & MASK(14);
	word = LE(32, bytes + 24);
	all->hint_read = word >> 1 & 1;
	all->hint_write = word >> 2 & 1;
	all->hint_data = word >> 3 & 1;
	all->hint_header = word >> 4 & 1;
	all->threshold = word >> 6 & 7;
	all->prefetch = word >> 9 & 1;
	return 0;
}

HAND int32_t hand_context_pack(uint8_t *__restrict bytes, uintptr_t size, const struct context *all)
{
	if (size < 32)
		return -KEYMIX_ENOSPC;
	if ((all->head | all->entries) > MASK(13) || all->base >> 57 || all->data_size > 127 ||
	    all->header_size > 31 || (all->type | all->split_inner) > 3 || all->split_outer > 15 ||
	    all->most_bytes > MASK(14) || all->threshold > 7 ||
	    (all->wide | all->strip_crc | all->tag_place | all->show_vlan | all->hint_read |
	     all->hint_write | all->hint_data | all->hint_header | all->prefetch) > 1)
		return -KEYMIX_ERANGE;
	LE(32, bytes) = all->head | all->cpu << 13;
	LE(32, bytes + 4) = (uint32_t)all->base;
	LE(32, bytes + 8) = (uint32_t)(all->base >> 32) | (uint32_t)all->entries << 25;
	LE(32, bytes + 12) = all->entries >> 7 | all->data_size << 6 | all->header_size << 13 |
			     all->type << 18 | all->wide << 20 | all->strip_crc << 21 |
			     all->tag_place << 23 | all->split_outer << 24 |
			     all->split_inner << 28 | (uint32_t)all->show_vlan << 31;
	LE(64, bytes + 16) = (uint64_t)(all->most_bytes << 14) << 32;
	LE(64, bytes + 24) = all->hint_read << 1 | all->hint_write << 2 | all->hint_data << 3 |
			     all->hint_header << 4 | all->threshold << 6 | all->prefetch << 9;
	return 0;
}

#define CONTEXT_JOBS                                                         \
	WHOLE_JOBS(context)                                                  \
	FIELD_JOBS(context, most_bytes, LE(32, bytes + 20) >> 14 & MASK(14), \
		   (uint32_t)n > MASK(14),                                   \
		   LE(32, bytes + 20) = (LE(32, bytes + 20) & ~(MASK(14) << 14)) | n << 14)
