// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "hash_message.h"

#include <pb_common.h>

/* A message whose fields are being walked. */
struct level {
	struct keymix64_record record;
	pb_field_iter_t field;
	bool has_field;
	pb_size_t taken; /* how many of the field's values have been hashed */
	struct keymix64 list; /* of those values, if the field is repeated */
};

static bool is_repeated(const pb_field_iter_t *field)
{
	return PB_HTYPE(field->type) == PB_HTYPE_REPEATED;
}

/* A proto3 field with no has_ flag, which does not count at its default. */
static bool is_plain(const pb_field_iter_t *field)
{
	return PB_HTYPE(field->type) == PB_HTYPE_SINGULAR && !field->pSize;
}

static pb_size_t count_values(const pb_field_iter_t *field)
{
	if (is_repeated(field))
		return *(const pb_size_t *)field->pSize;
	if (PB_HTYPE(field->type) == PB_HTYPE_ONEOF)
		return *(const pb_size_t *)field->pSize == field->tag;
	return !field->pSize || *(const bool *)field->pSize;
}

/* The struct's member has any width, and may be an enum or a float. */
static uint64_t read_number(const pb_field_iter_t *field, const void *value)
{
	uint32_t type = PB_LTYPE(field->type);
	bool is_signed = type == PB_LTYPE_VARINT || type == PB_LTYPE_SVARINT;
	union {
		uint8_t u8;
		uint16_t u16;
		uint32_t u32;
		uint64_t u64;
	} raw;

	memcpy(&raw, value, field->data_size);
	switch (field->data_size) {
	case 1:
		return is_signed ? (uint64_t)(int8_t)raw.u8 : raw.u8;
	case 2:
		return is_signed ? (uint64_t)(int16_t)raw.u16 : raw.u16;
	case 4:
		return is_signed ? (uint64_t)(int32_t)raw.u32 : raw.u32;
	default:
		return raw.u64;
	}
}

static void add_number(struct level *level, const void *value)
{
	const pb_field_iter_t *field = &level->field;
	uint64_t number = read_number(field, value);

	if (is_repeated(field))
		keymix64_u64(&level->list, number);
	else
		keymix64_record_uint(&level->record, field->tag, number, !is_plain(field));
}

static int32_t add_bytes(struct level *level, const uint8_t *value)
{
	const pb_field_iter_t *field = &level->field;
	size_t length = field->data_size;

	if (PB_LTYPE(field->type) == PB_LTYPE_STRING) {
		const uint8_t *end = memchr(value, '\0', field->data_size);

		if (!end)
			return -KEYMIX_EINVAL;
		length = (size_t)(end - value);
	} else if (PB_LTYPE(field->type) == PB_LTYPE_BYTES) {
		length = *(const pb_size_t *)value;
		value += offsetof(pb_bytes_array_t, bytes);
		if (length > field->data_size - offsetof(pb_bytes_array_t, bytes))
			return -KEYMIX_EINVAL;
	}
	if (is_repeated(field))
		keymix64_bytes(&level->list, value, length);
	else
		keymix64_record_bytes(&level->record, field->tag, value, length, !is_plain(field));
	return 0;
}

static void add_message(struct level *level, const struct keymix64_record *child, uint64_t empty)
{
	if (is_repeated(&level->field))
		keymix64_nest_record(&level->list, child);
	else if (!is_plain(&level->field) || keymix64_record_end(child) != empty)
		keymix64_record_nest(&level->record, level->field.tag, child);
}

static void begin_field(struct level *level, bool has_field, const struct keymix_seed *seed)
{
	level->has_field = has_field;
	level->taken = 0;
	keymix64_begin(&level->list, seed);
}

static void begin_message(struct level *level, const pb_msgdesc_t *fields, const void *message,
			  const struct keymix_seed *seed)
{
	keymix64_record_begin(&level->record, seed);
	begin_field(level, pb_field_iter_begin_const(&level->field, fields, message), seed);
}

int32_t hash_message(uint64_t *hash, const pb_msgdesc_t *fields, const void *message,
		     const void *unknown, uintptr_t unknown_length, const struct keymix_seed *seed)
{
	struct level levels[HASH_MESSAGE_DEPTH], *level = levels;
	uint64_t empty;
	int32_t err;

	begin_message(level, fields, message, seed);
	empty = keymix64_record_end(&level->record);

	while (level->has_field || level > levels) {
		pb_field_iter_t *field = &level->field;
		const uint8_t *value;

		if (!level->has_field) {
			add_message(level - 1, &level->record, empty);
			level--;
			continue;
		}
		/* To skip a callback would give different messages one hash. */
		if (PB_ATYPE(field->type) != PB_ATYPE_STATIC ||
		    count_values(field) > field->array_size)
			return -KEYMIX_EINVAL;
		if (level->taken == count_values(field)) {
			keymix64_record_list(&level->record, field->tag, &level->list);
			begin_field(level, pb_field_iter_next(field), seed);
			continue;
		}

		value = (const uint8_t *)field->pData + (size_t)field->data_size * level->taken++;
		if (PB_LTYPE_IS_SUBMSG(field->type)) {
			if (++level == levels + HASH_MESSAGE_DEPTH)
				return -KEYMIX_ERANGE;
			begin_message(level, field->submsg_desc, value, seed);
		} else if (PB_LTYPE(field->type) <= PB_LTYPE_LAST_PACKABLE) {
			add_number(level, value);
		} else if (add_bytes(level, value)) {
			return -KEYMIX_EINVAL;
		}
	}
	err = keymix64_record_unknown(&level->record, unknown, unknown_length);
	if (!err)
		*hash = keymix64_record_end(&level->record);
	return err;
}
