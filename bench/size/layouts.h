/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The part of features.c for layouts, registers, and bytes and text in keys. */

KEYMIX_LAYOUT(desc, 16, KEYMIX_LITTLE_ENDIAN, (uint16_t, queue, 11, 0), (uint16_t, length, 29, 16),
	      (bool, last, 31, 31), KEYMIX_BYTES_AT(mac, 8, 6));

int32_t use_layout_unpack(struct desc *fields, const void *bytes, uintptr_t length)
{
	return desc_unpack(fields, bytes, length);
}

int32_t use_layout_pack(void *bytes, uintptr_t size, const struct desc *fields)
{
	return desc_pack(bytes, size, fields);
}

int32_t use_edit_update(void *bytes, uintptr_t size, const struct desc *fields)
{
	return desc_update(bytes, size, fields);
}

int32_t use_edit_field(void *bytes)
{
	return desc_set_length(bytes, desc_get_length(bytes) + 1);
}

int32_t use_print_layout(const struct desc *fields, char *text, uintptr_t size)
{
	return desc_misfit(fields) ? -KEYMIX_ERANGE : desc_format(fields, text, size);
}

KEYMIX_REGISTER(ctrl, uint32_t, (bool, enable, 31, 31), (uint8_t, port, 22, 16),
		(uint16_t, queue, 11, 0));

int32_t use_register_field(uint32_t *value)
{
	return KEYMIX_SET_FIELD(ctrl, port, value, ctrl_get_port(*value) + 1);
}

int32_t use_register_unpack(struct ctrl *fields, uint32_t value)
{
	return ctrl_unpack(fields, value);
}

int32_t use_register_pack(uint32_t *value, const struct ctrl *fields, bool keep)
{
	return keep ? ctrl_update(value, fields) : ctrl_pack(value, fields);
}

KEYMIX_KEY(fdb, KEYMIX_BYTES(mac, 6), (uint16_t, vlan, 12), KEYMIX_STRING(name, 16));

int32_t use_arrays_pack(struct fdb *key, const uint8_t *mac, uint16_t vlan, const char *text,
			uintptr_t length)
{
	return KEYMIX_PACK(fdb, key, mac, vlan, text, length);
}

int32_t use_arrays_copy(struct fdb *to, const struct fdb *from, uint8_t *mac, char *text)
{
	fdb_get_mac(from, mac);
	fdb_set_mac(to, mac);
	return fdb_set_name(to, text, fdb_get_name(from, text));
}
