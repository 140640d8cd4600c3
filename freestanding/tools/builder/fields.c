// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* From the constants of an entry to its key and its mask. */
#include "builder.h"

/* One field of one entry. */
struct field_cursor {
	const struct table *table;
	struct list_entry *entry;
	const struct keymix_freeze_field *field;
	const char *name;
};

enum role { AS_VALUE, AS_MASKED_VALUE, AS_MASK };

#define FIELD_ERROR(at, ...) \
	entry_error((at)->table, (at)->entry, "field %s %s", (at)->name, new_text(__VA_ARGS__))

static void set_bit(struct bits *bits, uint32_t bit, bool on)
{
	bits->words[bit / 32] &= ~(1U << bit % 32);
	bits->words[bit / 32] |= (uint32_t)on << bit % 32;
}

static bool is_array(const struct keymix_freeze_field *field)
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
static bool number_fits(const struct keymix_freeze_field *field, enum role role, uint64_t number,
			bool negative)
{
	bool is_signed = field->kind == KEYMIX_SIGNED_FIELD;

	if (!negative)
		return fits_in(number, field->width - (is_signed && role == AS_VALUE));
	if (role == AS_MASK)
		return fits_in(~number, field->width);
	return is_signed && fits_in(~number, field->width - 1U);
}

static void put_number(const struct field_cursor *at, const struct record *item, enum role role,
		       struct bits *to)
{
	bool negative = item->type == KEYMIX_FREEZE_SIGNED && item->number >> 63;

	if (item->type != KEYMIX_FREEZE_SIGNED && item->type != KEYMIX_FREEZE_UNSIGNED)
		FIELD_ERROR(at, "needs an integer");
	else if (!number_fits(at->field, role, item->number, negative))
		FIELD_ERROR(at, "%s not fit its %u %s bits",
			    role == AS_MASK ? "has a mask that does" : "does", at->field->width,
			    at->field->kind == KEYMIX_SIGNED_FIELD ? "signed" : "unsigned");
	for (uint32_t i = 0; i < at->field->width; i++)
		set_bit(to, at->field->low + i, i < 64 ? item->number >> i & 1 : negative);
}

/* The first byte is the most significant, and text is padded with zeros. */
static void put_bytes(const struct field_cursor *at, const struct record *item, enum role role,
		      struct bits *to)
{
	uint32_t size = at->field->width / 8U, length = (uint32_t)item->number - 1;
	const uint8_t *bytes = (const uint8_t *)item->text;

	if (at->field->kind == KEYMIX_BYTES_FIELD && length != size)
		FIELD_ERROR(at, "needs %" PRIu32 " bytes, as in \"\\x01\\x02...\", not %" PRIu32,
			    size, length);
	else if (length > size)
		FIELD_ERROR(at, "holds %" PRIu32 " bytes of text, not %" PRIu32, size, length);
	else if (at->field->kind == KEYMIX_STRING_FIELD && role == AS_VALUE &&
		 memchr(bytes, 0, length))
		FIELD_ERROR(at, "is text, and its string holds a NUL");

	for (uint32_t i = 0; i < at->field->width; i++) {
		uint32_t byte = size - 1 - i / 8;

		set_bit(to, at->field->low + i, byte < length && bytes[byte] >> i % 8 & 1);
	}
}

static void put_item(const struct field_cursor *at, const struct record *item, enum role role,
		     struct bits *to)
{
	if (item->type == KEYMIX_FREEZE_EMPTY)
		FIELD_ERROR(at, "is empty");
	else if (IS_MARKER(item, KEYMIX_ANY) || IS_MARKER(item, KEYMIX_MASK_FOLLOWS))
		FIELD_ERROR(at, "has a wildcard inside KEYMIX_MASKED()");
	else if (is_array(at->field) && item->type == KEYMIX_FREEZE_STRING)
		put_bytes(at, item, role, to);
	else if (at->field->kind == KEYMIX_STRING_FIELD)
		FIELD_ERROR(at, "needs a string literal");
	else
		put_number(at, item, role, to);
}

static uint32_t items_of_field(const struct record *first)
{
	return IS_MARKER(first, KEYMIX_MASK_FOLLOWS) ? 3 : 1;
}

static void put_field(const struct field_cursor *at, const struct record *item)
{
	struct list_entry *entry = at->entry;

	if (IS_MARKER(item, KEYMIX_ANY)) {
		for (uint32_t i = 0; i < at->field->width; i++)
			set_bit(&entry->mask, at->field->low + i, false);
		return;
	}
	if (items_of_field(item) == 1) {
		put_item(at, item, AS_VALUE, &entry->key);
		return;
	}
	put_item(at, item + 1, AS_MASKED_VALUE, &entry->key);
	put_item(at, item + 2, AS_MASK, &entry->mask);
	for (uint32_t i = 0; i < MAX_WORDS; i++)
		if (entry->key.words[i] & ~entry->mask.words[i])
			FIELD_ERROR(at, "has a value with bits outside its mask");
}

static void pack_entry(const struct table *table, struct list_entry *entry)
{
	const struct key_layout *key = table->key;
	const struct record *item = entry->items;
	uint32_t count = 0;

	for (uint32_t i = 0; i < entry->item_count; i += items_of_field(&item[i]))
		count++;
	if (count != key->count) {
		entry_error(table, entry,
			    "key %s has %" PRIu32 " fields, not %" PRIu32
			    "; write KEYMIX_ENTRY((field, ...), value)",
			    key->name, key->count, count);
		return;
	}
	for (uint32_t i = 0; i < count; i++, item += items_of_field(item))
		put_field(&(struct field_cursor){ table, entry, &key->fields[i],
						  key->field_names[i] },
			  item);
}

void pack_keys(struct table *table)
{
	struct bits every_bit = { { 0 } };

	for (uint32_t i = 0; i < table->key->bits; i++)
		set_bit(&every_bit, i, true);
	for (uint32_t i = 0; i < table->count; i++) {
		struct list_entry *entry = &table->entries[i];

		entry->mask = every_bit;
		pack_entry(table, entry);
		table->has_wildcards |= memcmp(&entry->mask, &every_bit, sizeof(every_bit)) != 0;
	}
}

/* A stored table must not outlive a change to its key's declaration. */
void print_layout_checks(const struct table *table)
{
	printf("\nKEYMIX_FROZEN_KEY(%s, KEYMIX_BITS(%s) == %" PRIu32 ");\n", table->name,
	       table->key->name, table->key->bits);
	for (uint32_t i = 0; i < table->key->count; i++) {
		const struct keymix_freeze_field *field = &table->key->fields[i];
		const char *name = table->key->field_names[i];

		printf("KEYMIX_FROZEN_KEY(%s, ", table->name);
		/* The last argument of KEYMIX_FIELD_IS() is the width less 1, plus 64 if signed. */
		if (is_array(field))
			printf("KEYMIX_FROZEN_ARRAY_IS(%s, %s, %u, %u, %u));\n", table->key->name,
			       name, field->low, field->width, field->kind);
		else
			printf("KEYMIX_FIELD_IS(%s, %s, %u, %uU));\n", table->key->name, name,
			       field->low,
			       field->width - 1U + (field->kind == KEYMIX_SIGNED_FIELD ? 64 : 0));
	}
}
