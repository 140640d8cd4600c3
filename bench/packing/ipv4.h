/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* RFC 791's header. */

KEYMIX_LAYOUT(ipv4, 20, KEYMIX_NETWORK, (uint8_t, version, 0, 3), (uint8_t, words, 4, 7),
	      (uint8_t, service, 8, 15), (uint16_t, length, 16, 31), (uint16_t, id, 32, 47),
	      (uint8_t, flags, 48, 50), (uint16_t, offset, 51, 63), (uint8_t, ttl, 64, 71),
	      (uint8_t, protocol, 72, 79), (uint16_t, checksum, 80, 95),
	      (uint32_t, source, 96, 127), (uint32_t, target, 128, 159));

HAND int32_t hand_ipv4_unpack(struct ipv4 *__restrict all, const uint8_t *bytes, uintptr_t length)
{
	uint32_t second;

	if (length < 20)
		return -KEYMIX_EINVAL;
	second = GET_BE(32, bytes + 4);
	all->version = bytes[0] >> 4;
	all->words = bytes[0] & 15;
	all->service = bytes[1];
	all->length = GET_BE(16, bytes + 2);
	all->id = second >> 16;
	all->flags = second >> 13 & 7;
	all->offset = second & MASK(13);
	all->ttl = bytes[8];
	all->protocol = bytes[9];
	all->checksum = GET_BE(16, bytes + 10);
	all->source = GET_BE(32, bytes + 12);
	all->target = GET_BE(32, bytes + 16);
	return 0;
}

HAND int32_t hand_ipv4_pack(uint8_t *__restrict bytes, uintptr_t size, const struct ipv4 *all)
{
	if (size < 20)
		return -KEYMIX_ENOSPC;
	if ((all->version | all->words) > 15 || all->flags > 7 || all->offset > MASK(13))
		return -KEYMIX_ERANGE;
	bytes[0] = all->version << 4 | all->words;
	bytes[1] = all->service;
	PUT_BE(16, bytes + 2, all->length);
	PUT_BE(32, bytes + 4, (uint32_t)all->id << 16 | all->flags << 13 | all->offset);
	bytes[8] = all->ttl;
	bytes[9] = all->protocol;
	PUT_BE(16, bytes + 10, all->checksum);
	PUT_BE(32, bytes + 12, all->source);
	PUT_BE(32, bytes + 16, all->target);
	return 0;
}

#define IPV4_JOBS                                                                                  \
	WHOLE_JOBS(ipv4)                                                                           \
	FIELD_JOBS(ipv4, words, bytes[0] & 15, (uint32_t)n > 15, bytes[0] = (bytes[0] & 0xf0) | n) \
	FIELD_JOBS(ipv4, length, GET_BE(16, bytes + 2), (uint32_t)n > MASK(16),                    \
		   PUT_BE(16, bytes + 2, n))
