// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Calls on descriptors, whose accesses slots.py follows. Each takes a slot. */
#include <keymix/layout.h>

KEYMIX_DESCRIPTOR(ring, 16, KEYMIX_LITTLE_ENDIAN, uint32_t, (uint16_t, middle, 23, 8),
		  KEYMIX_OWNER(cycle, 32), (bool, flag, 41, 41), (uint64_t, address, 119, 64),
		  KEYMIX_SPLIT(uint8_t, ends, (127, 124), (3, 0)),
		  KEYMIX_ARRAY(uint8_t, lane, 27, 24, 2, 24));
KEYMIX_DESCRIPTOR(mail, 12, KEYMIX_NETWORK, uint32_t, (uint8_t, id, 8, 15),
		  KEYMIX_BYTES_AT(data, 5, 6));
KEYMIX_DESCRIPTOR(page, 8, KEYMIX_LITTLE_ENDIAN, uint64_t, KEYMIX_OWNER(valid, 0),
		  (uint64_t, frame, 53, 10));

struct ring a_ring;
struct mail a_mail;
struct page a_page;

/* clang-format off */
#define CALL(name, ...) int64_t name(void *slot) { return __VA_ARGS__; }
CALL(publish, ring_publish(slot, &a_ring))
CALL(write_fields, KEYMIX_WRITE_FIELDS(ring, slot, .middle = a_ring.middle))
CALL(consume, ring_consume(&a_ring, slot, false))
CALL(consume_too_early, ring_consume(&a_ring, slot, true))
CALL(poll_twice, ring_get_cycle(slot) || ring_get_cycle(slot))
CALL(hand_over, ring_set_cycle(slot, true))
CALL(get_middle, ring_get_middle(slot))
CALL(set_flag, ring_set_flag(slot, true))
CALL(set_address, ring_set_address(slot, a_ring.address))
CALL(set_ends, ring_set_ends(slot, a_ring.ends))
CALL(set_lane, ring_set_lane(slot, a_ring.middle + 1, 1))
CALL(write_mail, mail_write(slot, &a_mail))
CALL(read_mail, mail_read(&a_mail, slot))
CALL(set_data, mail_set_data(slot, a_mail.data))
CALL(publish_page, page_publish(slot, &a_page))
