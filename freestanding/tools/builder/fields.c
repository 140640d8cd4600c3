// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* From the constants of an entry to its key and its mask. */
#include "builder.h"

/* One field of one entry. */
struct field_cursor {
	const struct table *table;
	struct list_entry *entry;
	const struct keymix_field *field;
	const char *name;
};

enum role { AS_VALUE, AS_MASKED_VALUE, AS_MASK };

#define FIELD_ERROR(at, format, ...) \
	entry_error((at)->table, (at)->entry, "field %s " format, (at)->name, __VA_ARGS__)

static void set_bit(struct bits *bits, uint32_t bit, bool on)
{
	bits->words[bit / 32] &= ~(1U << bit % 32);
	bits->words[bit / 32] |= (uint32_t)on << bit % 32;
}

static bool is_marker(const struct list_entry *entry, uint32_t item, const void *marker)
{
	return entry->listed->items[item].type == KEYMIX_FREEZE_MARKER &&
	       entry->listed->items[item].bits == (uintptr_t)marker;
}

static bool is_array(const struct keymix_field *field)
{
	return field->kind == KEYMIX_BYTES_FIELD || field->kind == KEYMIX_STRING_FIELD;
}

static bool fits_in(uint64_t number, uint32_t width)
{
	return width >= 64 || !(number >> width);
}

/*
 * In KEYMIX_MASKED(), a signed field also takes an unsigned bit pattern, and a mask may be
 * negative, as ~3 is.
 */
static bool number_fits(const struct keymix_field *field, enum role role, uint64_t number,
			bool negative)
{
	bool is_signed = field->kind == KEYMIX_SIGNED_FIELD;

	if (!negative)
		return fits_in(number, field->width - (is_signed && role == AS_VALUE));
	if (role == AS_MASK)
		return fits_in(~number, field->width);
	return is_signed && fits_in(~number, field->width - 1U);
}

static void put_number(const struct field_cursor *at, uint32_t item, enum role role,
		       struct bits *to)
{
	const struct keymix_freeze_item *it = &at->entry->listed->items[item];
	bool negative = it->type == KEYMIX_FREEZE_SIGNED && it->bits >> 63;

	if (it->type != KEYMIX_FREEZE_SIGNED && it->type != KEYMIX_FREEZE_UNSIGNED)
		FIELD_ERROR(at, "needs an integer, and %s is not one", at->entry->item_texts[item]);
	else if (!number_fits(at->field, role, it->bits, negative))
		FIELD_ERROR(at, "%s not fit its %u %s bits",
			    role == AS_MASK ? "has a mask that does" : "does", at->field->width,
			    at->field->kind == KEYMIX_SIGNED_FIELD ? "signed" : "unsigned");
	for (uint32_t i = 0; i < at->field->width; i++)
		set_bit(to, at->field->low + i, i < 64 ? it->bits >> i & 1 : negative);
}

/* The first byte is the most significant, and text is padded with zeros. */
static void put_bytes(const struct field_cursor *at, uint32_t item, enum role role, struct bits *to)
{
	uint32_t size = at->field->width / 8U, length = 0;
	const uint8_t *bytes = string_literal(at->entry, item, &length);

	if (!bytes)
		FIELD_ERROR(at, "needs a string literal, and %s is not one",
			    at->entry->item_texts[item]);
	else if (at->field->kind == KEYMIX_BYTES_FIELD && length != size)
		FIELD_ERROR(at, "needs %" PRIu32 " bytes, as in \"\\x01\\x02...\", not %" PRIu32,
			    size, length);
	else if (length > size)
		FIELD_ERROR(at, "holds %" PRIu32 " bytes of text, not %" PRIu32, size, length);
	else if (at->field->kind == KEYMIX_STRING_FIELD && role == AS_VALUE &&
		 memchr(bytes, 0, length))
		FIELD_ERROR(at, "is text, and %s holds a NUL", at->entry->item_texts[item]);

	for (uint32_t i = 0; bytes && i < at->field->width; i++) {
		uint32_t byte = size - 1 - i / 8;

		set_bit(to, at->field->low + i, byte < length && bytes[byte] >> i % 8 & 1);
	}
}

static void put_item(const struct field_cursor *at, uint32_t item, enum role role, struct bits *to)
{
	bool is_string = at->entry->listed->items[item].type == KEYMIX_FREEZE_STRING;

	if (!*at->entry->item_texts[item])
		FIELD_ERROR(at, "%s", "is empty");
	else if (at->field->kind == KEYMIX_STRING_FIELD || (is_array(at->field) && is_string))
		put_bytes(at, item, role, to);
	else
		put_number(at, item, role, to);
}

/* Returns the next field's first item. */
static uint32_t put_field(const struct field_cursor *at, uint32_t item)
{
	struct list_entry *entry = at->entry;

	if (is_marker(entry, item, KEYMIX_ANY)) {
		for (uint32_t i = 0; i < at->field->width; i++)
			set_bit(&entry->mask, at->field->low + i, false);
		return item + 1;
	}
	if (!is_marker(entry, item, keymix_freeze_masked)) {
		put_item(at, item, AS_VALUE, &entry->key);
		return item + 1;
	}
	put_item(at, item + 1, AS_MASKED_VALUE, &entry->key);
	put_item(at, item + 2, AS_MASK, &entry->mask);
	for (uint32_t i = 0; i < MAX_WORDS; i++)
		if (entry->key.words[i] & ~entry->mask.words[i])
			FIELD_ERROR(at, "has the value %s, with bits outside its mask %s",
				    entry->item_texts[item + 1], entry->item_texts[item + 2]);
	return item + 3;
}

static uint32_t count_fields(const struct list_entry *entry)
{
	uint32_t count = 0;

	for (uint32_t item = 0; item < entry->item_count; count++)
		item += is_marker(entry, item, keymix_freeze_masked) ? 3 : 1;
	return count;
}

static void pack_entry(const struct table *table, const struct keymix_fields *fields,
		       struct list_entry *entry)
{
	struct field_cursor at = { table, entry, fields->fields, fields->names };

	if (count_fields(entry) != fields->count) {
		entry_error(table, entry,
			    "key %s has %" PRIu32 " fields, not %" PRIu32
			    "; write KEYMIX_ENTRY((field, ...), value)",
			    table->declared->key, fields->count, count_fields(entry));
		return;
	}
	for (uint32_t item = 0; item < entry->item_count; at.field++) {
		item = put_field(&at, item);
		at.name += strlen(at.name) + 1;
	}
}

void pack_keys(struct table *table)
{
	struct keymix_fields fields;
	struct bits every_bit = { { 0 } };

	table->declared->describe(&fields);
	for (uint32_t i = 0; i < table->declared->key_bits; i++)
		set_bit(&every_bit, i, true);
	for (uint32_t i = 0; i < table->count; i++) {
		struct list_entry *entry = &table->entries[i];

		entry->mask = every_bit;
		pack_entry(table, &fields, entry);
		table->has_wildcards |= memcmp(&entry->mask, &every_bit, sizeof(every_bit)) != 0;
	}
}

/* A stored table must not outlive a change to its key's declaration. */
void print_layout_checks(const struct table *table)
{
	const struct keymix_freeze_table *declared = table->declared;
	struct keymix_fields fields;
	const char *name;

	declared->describe(&fields);
	printf("\nKEYMIX_FROZEN_KEY(%s, KEYMIX_BITS(%s) == %" PRIu32 ");\n", declared->name,
	       declared->key, declared->key_bits);
	name = fields.names;
	for (uint32_t i = 0; i < fields.count; i++, name += strlen(name) + 1) {
		const struct keymix_field *field = &fields.fields[i];

		printf("KEYMIX_FROZEN_KEY(%s, ", declared->name);
		/* The last argument of KEYMIX_FIELD_IS() is the width less 1, plus 64 if signed. */
		if (is_array(field))
			printf("KEYMIX_FROZEN_ARRAY_IS(%s, %s, %u, %u, %u));\n", declared->key,
			       name, field->low, field->width, field->kind);
		else
			printf("KEYMIX_FIELD_IS(%s, %s, %u, %uU));\n", declared->key, name,
			       field->low,
			       field->width - 1U + (field->kind == KEYMIX_SIGNED_FIELD ? 64 : 0));
	}
}
