/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Keys from bytes ("unpack") and to bytes ("pack"), and a register. */

KEYMIX_KEY(key3, (uint8_t, kind, 5), (int16_t, index, 12), (uint8_t, dtype, 6));
KEYMIX_KEY(key13, (uint32_t, source, 32), (uint32_t, target, 32), (uint16_t, from, 16),
	   (uint16_t, to, 16), (uint8_t, protocol, 8));
KEYMIX_REGISTER(control, uint32_t, (uint8_t, port, 23, 16), (uint16_t, queue, 11, 0),
		(int8_t, trim, 28, 24), (bool, on, 31, 31));

HAND int32_t hand_key3_unpack(struct key3 *key, const uint8_t *bytes, uintptr_t length)
{
	if (length != 3 || bytes[0] > 127)
		return -KEYMIX_EINVAL;
	key->packed[0] = bytes[0] << 16 | GET_BE(16, bytes + 1);
	return 0;
}

HAND int32_t hand_key3_pack(uint8_t *__restrict bytes, uintptr_t size, const struct key3 *key)
{
	if (size < 3)
		return -KEYMIX_ENOSPC;
	bytes[0] = key->packed[0] >> 16;
	PUT_BE(16, bytes + 1, key->packed[0]);
	return 0;
}

HAND int32_t hand_key13_unpack(struct key13 *key, const uint8_t *bytes, uintptr_t length)
{
	if (length != 13)
		return -KEYMIX_EINVAL;
	if (sizeof(void *) == 8) {
		LE(64, key->packed) = GET_BE(64, bytes + 5);
		LE(64, key->packed + 2) = GET_BE(64, bytes) >> 24;
		return 0;
	}
	key->packed[0] = GET_BE(32, bytes + 9);
	key->packed[1] = GET_BE(32, bytes + 5);
	key->packed[2] = GET_BE(32, bytes + 1);
	key->packed[3] = bytes[0];
	return 0;
}

HAND int32_t hand_key13_pack(uint8_t *bytes, uintptr_t size, const struct key13 *key)
{
	if (size < 13)
		return -KEYMIX_ENOSPC;
	bytes[0] = key->packed[3];
	PUT_BE(32, bytes + 1, key->packed[2]);
	if (sizeof(void *) == 8) {
		PUT_BE(64, bytes + 5, LE(64, key->packed));
		return 0;
	}
	PUT_BE(32, bytes + 5, key->packed[1]);
	PUT_BE(32, bytes + 9, key->packed[0]);
	return 0;
}

HAND int32_t hand_control_unpack(struct control *all, uint32_t value)
{
	all->port = value >> 16;
	all->queue = value & MASK(12);
	all->trim = SIGNED(value, 24, 5);
	all->on = value >> 31;
	return 0;
}

HAND int32_t hand_control_pack(uint32_t *value, const struct control *all)
{
	if (all->queue > MASK(12) || SIGNED_MISFIT(all->trim, 5))
		return -KEYMIX_ERANGE;
	*value = all->port << 16 | all->queue | (all->trim & 31) << 24 | (uint32_t)all->on << 31;
	return 0;
}

#define KEY_BYTES_JOBS(key)                                                                   \
	JOB(key, unpack, key##_from_bytes(all, bytes, n), hand_##key##_unpack(all, bytes, n)) \
	JOB(key, pack, key##_to_bytes(all, bytes, n), hand_##key##_pack(bytes, n, all))
#define REGISTER ((uint32_t *)(void *)bytes)
#define KEY_JOBS                                                                                  \
	KEY_BYTES_JOBS(key3)                                                                      \
	KEY_BYTES_JOBS(key13)                                                                     \
	JOB(control, unpack, control_unpack(all, *REGISTER), hand_control_unpack(all, *REGISTER)) \
	JOB(control, pack, control_pack(REGISTER, all), hand_control_pack(REGISTER, all))         \
	JOB(control, get_queue, control_get_queue(*REGISTER), *REGISTER &MASK(12))                \
	JOB(control, set_queue, control_set_queue(REGISTER, (int32_t)n),                          \
	    (uint32_t)n > MASK(12) ? -KEYMIX_ERANGE :                                             \
				     (*REGISTER = (*REGISTER & ~MASK(12)) | n, 0))

/* So that KEYMIX_LAYOUT_BYTES() serves every shape. */
enum { key3_keymix_size = KEYMIX_KEY_BYTES(key3), key13_keymix_size = KEYMIX_KEY_BYTES(key13) };
