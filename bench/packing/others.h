/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Layouts that keymix was not tuned to: a TCP header, and a doorbell of big-endian words. */

KEYMIX_LAYOUT(tcp, 20, KEYMIX_NETWORK, (uint16_t, from, 0, 15), (uint16_t, to, 16, 31),
	      (uint32_t, sequence, 32, 63), (uint32_t, acknowledged, 64, 95),
	      (uint8_t, words, 96, 99), (bool, ack, 107, 107), (bool, reset, 109, 109),
	      (bool, syn, 110, 110), (bool, fin, 111, 111), (uint16_t, window, 112, 127));

HAND int32_t hand_tcp_unpack(struct tcp *__restrict all, const uint8_t *bytes, uintptr_t length)
{
	if (length < 20)
		return -KEYMIX_EINVAL;
	all->from = GET_BE(16, bytes);
	all->to = GET_BE(16, bytes + 2);
	all->sequence = GET_BE(32, bytes + 4);
	all->acknowledged = GET_BE(32, bytes + 8);
	all->words = bytes[12] >> 4;
	all->ack = bytes[13] >> 4 & 1;
	all->reset = bytes[13] >> 2 & 1;
	all->syn = bytes[13] >> 1 & 1;
	all->fin = bytes[13] & 1;
	all->window = GET_BE(16, bytes + 14);
	return 0;
}

HAND int32_t hand_tcp_write(uint8_t *__restrict bytes, uintptr_t size, const struct tcp *all,
			    bool keep)
{
	if (size < 20)
		return -KEYMIX_ENOSPC;
	if (all->words > 15)
		return -KEYMIX_ERANGE;
	PUT_BE(16, bytes, all->from);
	PUT_BE(16, bytes + 2, all->to);
	PUT_BE(32, bytes + 4, all->sequence);
	PUT_BE(32, bytes + 8, all->acknowledged);
	bytes[12] = (keep ? bytes[12] & 15 : 0) | all->words << 4;
	bytes[13] = (keep ? bytes[13] & 0xe8 : 0) | all->ack << 4 | all->reset << 2 |
		    all->syn << 1 | all->fin;
	PUT_BE(16, bytes + 14, all->window);
	if (!keep)
		LE(32, bytes + 16) = 0;
	return 0;
}

#define hand_tcp_pack(bytes, size, all) hand_tcp_write(bytes, size, all, false)

KEYMIX_LAYOUT(bell, 12, KEYMIX_BE32_LOW_FIRST, (uint8_t, opcode, 7, 0), (uint32_t, queue, 31, 8),
	      (uint64_t, address, 79, 32), (int8_t, credit, 85, 80), (uint8_t, owner, 95, 95));

HAND int32_t hand_bell_unpack(struct bell *__restrict all, const uint8_t *bytes, uintptr_t length)
{
	uint32_t first, last;

	if (length < 12)
		return -KEYMIX_EINVAL;
	first = GET_BE(32, bytes);
	last = GET_BE(32, bytes + 8);
	all->opcode = first;
	all->queue = first >> 8;
	all->address = (uint64_t)(uint16_t)last << 32 | GET_BE(32, bytes + 4);
	all->credit = SIGNED(last, 16, 6);
	all->owner = last >> 31;
	return 0;
}

HAND int32_t hand_bell_pack(uint8_t *__restrict bytes, uintptr_t size, const struct bell *all)
{
	if (size < 12)
		return -KEYMIX_ENOSPC;
	if (all->queue >> 24 || all->address >> 48 || SIGNED_MISFIT(all->credit, 6) ||
	    all->owner > 1)
		return -KEYMIX_ERANGE;
	PUT_BE(32, bytes, all->opcode | all->queue << 8);
	PUT_BE(32, bytes + 4, all->address);
	PUT_BE(32, bytes + 8,
	       all->address >> 32 | (all->credit & 63) << 16 | (uint32_t)all->owner << 31);
	return 0;
}

#define OTHER_JOBS                                                                       \
	WHOLE_JOBS(tcp)                                                                  \
	JOB(tcp, update, tcp_update(bytes, n, all), hand_tcp_write(bytes, n, all, true)) \
	FIELD_JOBS(tcp, words, bytes[12] >> 4, (uint32_t)n > 15,                         \
		   bytes[12] = (bytes[12] & 15) | n << 4)                                \
	WHOLE_JOBS(bell)                                                                 \
	FIELD_JOBS(bell, credit, SIGNED(bytes[9], 0, 6), SIGNED_MISFIT(n, 6),            \
		   bytes[9] = (bytes[9] & 0xc0) | (n & 63))
