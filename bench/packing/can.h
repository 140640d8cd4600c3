/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* A CAN message of eight signals in both byte orders. */

KEYMIX_LAYOUT(can, 8, KEYMIX_LITTLE_ENDIAN, KEYMIX_INTEL(uint16_t, rpm, 0, 14),
	      KEYMIX_INTEL(uint8_t, mode, 14, 2), KEYMIX_MOTOROLA(uint16_t, pressure, 23, 10),
	      KEYMIX_INTEL(uint8_t, gear, 24, 4), KEYMIX_INTEL(uint8_t, brake, 32, 1),
	      KEYMIX_INTEL(int16_t, torque, 34, 11), KEYMIX_MOTOROLA(uint16_t, speed, 55, 12),
	      KEYMIX_INTEL(uint8_t, counter, 56, 4));

HAND int32_t hand_can_unpack(struct can *all, const uint8_t *bytes, uintptr_t length)
{
	uint32_t low, high;

	if (length < 8)
		return -KEYMIX_EINVAL;
	low = LE(32, bytes);
	high = LE(32, bytes + 4);
	all->rpm = low & MASK(14);
	all->mode = low >> 14 & 3;
	all->pressure = __builtin_bswap32(low) >> 6 & MASK(10);
	all->gear = low >> 24 & 15;
	all->brake = high & 1;
	all->torque = SIGNED(high, 2, 11);
	all->speed = __builtin_bswap32(high) >> 4 & MASK(12);
	all->counter = high >> 24 & 15;
	return 0;
}

HAND int32_t hand_can_pack(uint8_t *__restrict bytes, uintptr_t size, const struct can *all)
{
	if (size < 8)
		return -KEYMIX_ENOSPC;
	if (all->rpm > MASK(14) || all->mode > 3 || all->pressure > MASK(10) || all->gear > 15 ||
	    all->brake > 1 || SIGNED_MISFIT(all->torque, 11) || all->speed > MASK(12) ||
	    all->counter > 15)
		return -KEYMIX_ERANGE;
	LE(32, bytes) = all->rpm | all->mode << 14 | __builtin_bswap32(all->pressure << 6) |
			all->gear << 24;
	LE(32, bytes + 4) = all->brake | (all->torque & MASK(11)) << 2 |
			    __builtin_bswap32(all->speed << 4) | all->counter << 24;
	return 0;
}

#define CAN_JOBS                                                                            \
	WHOLE_JOBS(can)                                                                     \
	FIELD_JOBS(can, torque, SIGNED(LE(16, bytes + 4), 2, 11), SIGNED_MISFIT(n, 11),     \
		   LE(16, bytes + 4) = (LE(16, bytes + 4) & ~0x1ffc) | (n & MASK(11)) << 2) \
	FIELD_JOBS(can, speed, GET_BE(16, bytes + 6) >> 4, (uint32_t)n > MASK(12),          \
		   PUT_BE(16, bytes + 6, (bytes[7] & 15) | n << 4))
