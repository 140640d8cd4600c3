// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include <keymix/key.h>

/* Byte @i, counted from the least significant. */
static uint8_t key_byte(const void *key, uint32_t bits, uint32_t i)
{
	return (uint8_t)(keymix32_key_word(key, bits, i / 4) >> i % 4 * 8);
}

int32_t keymix_key_to_bytes(const void *key, uint32_t bits, void *bytes, uint32_t size)
{
	uint32_t length = (bits + 7) / 8;
	uint8_t *p = bytes;

	if (size < length)
		return -KEYMIX_ENOSPC;
	while (length--)
		*p++ = key_byte(key, bits, length);
	return 0;
}

int32_t keymix_key_from_bytes(void *key, uint32_t bits, const void *used, const void *bytes,
			      uint32_t length)
{
	const uint8_t *p = bytes;
	uint64_t value = 0;

	if (length != (bits + 7) / 8)
		return -KEYMIX_EINVAL;
	for (uint32_t i = 0; i < length; i++)
		if (p[length - 1 - i] & ~key_byte(used, bits, i))
			return -KEYMIX_EINVAL;

	while (length--) {
		value = value << 8 | *p++;
		if (length % 8 == 0)
			keymix_key_store(key, bits, length / 8, value);
	}
	return 0;
}
