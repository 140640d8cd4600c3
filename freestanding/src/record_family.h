/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Sets as sums of their members, and records as sets of numbered fields. */

/* The count wraps at 2^32 members, so 0 alone does not show that there are none. */
static bool set_is_empty(const struct KEYMIX_F(set) *set)
{
	return !set->count && !set->sum.a && !set->sum.b;
}

KEYMIX_INLINE_FOR_SPEED void nest_set(struct KEYMIX_HASH *h, const struct KEYMIX_F(set) *set,
				      uint32_t tag)
{
	struct KEYMIX_F(state) s;

	KEYMIX_F(digest_set)(&s, set);
	KEYMIX_F(put_digest)(h, &s, tag);
}

int32_t KEYMIX_F(set_remove)(struct KEYMIX_F(set) *set, const struct KEYMIX_HASH *member)
{
	struct KEYMIX_F(state) s;

	if (set_is_empty(set))
		return -KEYMIX_ENOENT;
	KEYMIX_F(set_term)(&s, member);
	set->sum.a -= s.a;
	set->sum.b -= s.b;
	set->count--;
	return 0;
}

void KEYMIX_F(nest_set)(struct KEYMIX_HASH *h, const struct KEYMIX_F(set) *set)
{
	nest_set(h, set, KEYMIX_TAG_SET);
}

/* A field is a member of the record's set: its value, and then its number. */
KEYMIX_INLINE_FOR_SPEED void add_field(struct KEYMIX_F(record) *record, uint32_t number,
				       struct KEYMIX_HASH *value)
{
	KEYMIX_F(u32)(value, number);
	KEYMIX_F(set_add)(&record->fields, value);
}

void KEYMIX_F(record_bytes)(struct KEYMIX_F(record) *record, uint32_t number, const void *data,
			    uintptr_t length, bool present)
{
	struct KEYMIX_HASH h;

	if (!length && !present)
		return;
	KEYMIX_F(begin)(&h, record->fields.seed);
	KEYMIX_F(bytes)(&h, data, length);
	add_field(record, number, &h);
}

static void add_set_field(struct KEYMIX_F(record) *record, uint32_t number,
			  const struct KEYMIX_F(set) *set, uint32_t tag)
{
	struct KEYMIX_HASH h;

	KEYMIX_F(begin)(&h, record->fields.seed);
	nest_set(&h, set, tag);
	add_field(record, number, &h);
}

void KEYMIX_F(record_nest)(struct KEYMIX_F(record) *record, uint32_t number,
			   const struct KEYMIX_F(record) *child)
{
	add_set_field(record, number, &child->fields, KEYMIX_TAG_RECORD);
}

void KEYMIX_F(record_map)(struct KEYMIX_F(record) *record, uint32_t number,
			  const struct KEYMIX_F(set) *map)
{
	if (!set_is_empty(map))
		add_set_field(record, number, map, KEYMIX_TAG_SET);
}

void KEYMIX_F(record_list)(struct KEYMIX_F(record) *record, uint32_t number,
			   const struct KEYMIX_HASH *list)
{
	struct KEYMIX_HASH h;

	if (KEYMIX_F(is_empty)(&list->state, list->length, KEYMIX_SECRET(list->seed)))
		return;
	KEYMIX_F(begin)(&h, record->fields.seed);
	KEYMIX_F(nest)(&h, list);
	add_field(record, number, &h);
}

/* Not inline, so that a message with no unknown fields does not set up a reader. */
static KEYMIX_ATTRIBUTE(__noinline__) int32_t
	add_unknown(struct KEYMIX_F(set) *fields, const void *wire, uintptr_t length)
{
	struct keymix_wire_reader reader;
	/* Collected apart, so that an error leaves @fields as they were. */
	struct KEYMIX_F(record) unknown;
	struct KEYMIX_HASH h;
	int32_t status;

	if (!keymix_wire_open(&reader, wire, length))
		return -KEYMIX_EINVAL;
	KEYMIX_F(record_begin)(&unknown, fields->seed);
	while ((status = keymix_wire_next(&reader)) > 0) {
		KEYMIX_F(begin)(&h, fields->seed);
		if (reader.field.data)
			KEYMIX_F(bytes)(&h, reader.field.data, (uintptr_t)reader.field.value);
		else
			KEYMIX_F(u64)(&h, reader.field.value);
		if (reader.position)
			KEYMIX_F(u32)(&h, reader.position);
		add_field(&unknown, reader.field.number, &h);
	}
	if (status)
		return status;
	fields->sum.a += unknown.fields.sum.a;
	fields->sum.b += unknown.fields.sum.b;
	fields->count += unknown.fields.count;
	return 0;
}

int32_t KEYMIX_F(record_unknown)(struct KEYMIX_F(record) *record, const void *wire,
				 uintptr_t length)
{
	if (!record->fields.seed || keymix_is_negative(length))
		return -KEYMIX_EINVAL;
	return length ? add_unknown(&record->fields, wire, length) : 0;
}

void KEYMIX_F(nest_record)(struct KEYMIX_HASH *h, const struct KEYMIX_F(record) *record)
{
	nest_set(h, &record->fields, KEYMIX_TAG_RECORD);
}
