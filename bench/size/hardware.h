/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The part of features.c for the other kinds of field, flags, descriptors and physical values. */

int32_t use_named_pack(void *bytes, uintptr_t size, uint32_t queue, uint32_t length)
{
	return KEYMIX_PACK_FIELDS(desc, bytes, size, .queue = queue, .length = length,
				  .last = true);
}

KEYMIX_REGISTER(gpio, uint32_t, KEYMIX_ARRAY(uint8_t, mode, 1, 0, 16, 2));

int32_t use_element_copy(uint32_t *value, uint32_t to, uint32_t from)
{
	uint8_t mode;
	int32_t err = gpio_get_mode(*value, from, &mode);

	return err ? err : gpio_set_mode(value, to, mode);
}

KEYMIX_LAYOUT(peer, 4, KEYMIX_LITTLE_ENDIAN, (uint16_t, node, 11, 0), (uint16_t, port, 31, 16));
KEYMIX_LAYOUT(packet, 12, KEYMIX_LITTLE_ENDIAN, KEYMIX_SPLIT(int16_t, cost, (31, 25), (11, 7)),
	      KEYMIX_ARRAY(uint8_t, weight, 37, 32, 4, 6), KEYMIX_NESTED(peer, source, 8));

int32_t use_kinds_unpack(struct packet *fields, const void *bytes, uintptr_t length)
{
	return packet_unpack(fields, bytes, length);
}

uint16_t use_kinds_port(uint8_t *bytes)
{
	return peer_get_port(packet_at_source(bytes));
}

int32_t use_kinds_pack(void *bytes, uintptr_t size, const struct packet *fields)
{
	return packet_pack(bytes, size, fields);
}

KEYMIX_REGISTER(status, uint32_t, (uint8_t, level, 3, 1),
		KEYMIX_WRITE_1_CLEARS((bool, error, 7, 7)),
		KEYMIX_WRITE_0_CLEARS((bool, overrun, 8, 8)));

int32_t use_flags_set(uint32_t *value, uint32_t level)
{
	return status_set_level(value, level);
}

uint32_t use_flags_clear(uint32_t value)
{
	return status_clear_error(value);
}

KEYMIX_DESCRIPTOR(trb, 16, KEYMIX_LITTLE_ENDIAN, uint32_t, (uint64_t, address, 63, 0),
		  (uint32_t, length, 80, 64), KEYMIX_OWNER(cycle, 96), (uint8_t, type, 111, 106));

int32_t use_ring_publish(struct trb_slot *slot, const struct trb *fields)
{
	return trb_publish(slot, fields);
}

int32_t use_ring_consume(struct trb *fields, const struct trb_slot *slot, bool cycle)
{
	return trb_consume(fields, slot, cycle);
}

int32_t use_slot_copy(struct trb_slot *to, const struct trb_slot *from, struct trb *fields)
{
	int32_t err = trb_read(fields, from);

	return err ? err : trb_write(to, fields);
}

int32_t use_slot_toggle(struct trb_slot *slot)
{
	return trb_set_cycle(slot, !trb_get_cycle(slot));
}

KEYMIX_LAYOUT(drive, 8, KEYMIX_LITTLE_ENDIAN, KEYMIX_INTEL(int16_t, torque, 34, 11));
KEYMIX_SCALE(drive, torque, 10, 5, 0, -5120, 5115);

int64_t use_scale_decode(int16_t raw)
{
	return drive_decode_torque(raw);
}

int32_t use_scale_encode(int16_t *raw, int32_t tenths)
{
	return drive_encode_torque(raw, tenths);
}
