/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* A little-endian DMA descriptor. */

KEYMIX_LAYOUT(descriptor, 16, KEYMIX_LITTLE_ENDIAN, (uint8_t, type, 3, 0), (uint16_t, queue, 15, 4),
	      (uint16_t, length, 29, 16), (bool, last, 31, 31), (uint32_t, hash, 63, 32),
	      KEYMIX_BYTES_AT(mac, 8, 6), (uint16_t, vlan, 123, 112));

HAND int32_t hand_descriptor_unpack(struct descriptor *__restrict all, const uint8_t *bytes,
				    uintptr_t length)
{
	uint32_t word;

	if (length < 16)
		return -KEYMIX_EINVAL;
	word = LE(32, bytes);
	all->type = word & 15;
	all->queue = word >> 4 & MASK(12);
	all->length = word >> 16 & MASK(14);
	all->last = word >> 31;
	all->hash = LE(32, bytes + 4);
	LE(32, all->mac) = LE(32, bytes + 8);
	LE(16, all->mac + 4) = LE(16, bytes + 12);
	all->vlan = LE(16, bytes + 14) & MASK(12);
	return 0;
}

HAND int32_t hand_descriptor_pack(uint8_t *__restrict bytes, uintptr_t size,
				  const struct descriptor *all)
{
	if (size < 16)
		return -KEYMIX_ENOSPC;
	if (all->type > 15 || (all->queue | all->vlan) > MASK(12) || all->length > MASK(14))
		return -KEYMIX_ERANGE;
	LE(32, bytes) = all->type | all->queue << 4 | all->length << 16 | (uint32_t)all->last << 31;
	LE(32, bytes + 4) = all->hash;
	LE(32, bytes + 8) = LE(32, all->mac);
	LE(16, bytes + 12) = LE(16, all->mac + 4);
	LE(16, bytes + 14) = all->vlan;
	return 0;
}

#define DESCRIPTOR_JOBS                                                                      \
	WHOLE_JOBS(descriptor)                                                               \
	FIELD_JOBS(descriptor, length, LE(16, bytes + 2) & MASK(14), (uint32_t)n > MASK(14), \
		   LE(16, bytes + 2) = (LE(16, bytes + 2) & ~MASK(14)) | n)
