/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Sets as sums of their members, and records as sets of numbered fields. */

KEYMIX_INLINE_FOR_SPEED void seal_set(struct KEYMIX_F(state) *s, const struct KEYMIX_F(set) *set,
				      uint32_t tag)
{
	KEYMIX_F(copy)(s, &set->sum);
	KEYMIX_F(count)(s, set->count);
	KEYMIX_F(seal)(s, KEYMIX_SECRET(set->seed), tag);
}

KEYMIX_INLINE_FOR_SPEED KEYMIX_WORD end_set(const struct KEYMIX_F(set) *set, uint32_t tag)
{
	struct KEYMIX_F(state) s;

	seal_set(&s, set, tag);
	return KEYMIX_F(finish)(&s, KEYMIX_SECRET(set->seed));
}

KEYMIX_INLINE_FOR_SPEED void nest_set(struct KEYMIX_HASH *h, const struct KEYMIX_F(set) *set,
				      uint32_t tag)
{
	struct KEYMIX_F(state) s;

	seal_set(&s, set, tag);
	KEYMIX_F(put_state)(h, &s);
}

int32_t KEYMIX_F(set_remove)(struct KEYMIX_F(set) *set, const struct KEYMIX_HASH *member)
{
	struct KEYMIX_F(state) s;

	if (!set->count)
		return -KEYMIX_ENOENT;
	KEYMIX_F(set_term)(&s, member);
	set->sum.a -= s.a;
	set->sum.b -= s.b;
	set->count--;
	return 0;
}

KEYMIX_WORD KEYMIX_F(set_end)(const struct KEYMIX_F(set) *set)
{
	return end_set(set, KEYMIX_TAG_SET);
}

void KEYMIX_F(nest_set)(struct KEYMIX_HASH *h, const struct KEYMIX_F(set) *set)
{
	nest_set(h, set, KEYMIX_TAG_SET);
}

/* A field is a member that holds its value and then its number. */
KEYMIX_INLINE_FOR_SPEED void add_field(struct KEYMIX_F(record) *record, uint32_t number,
				       struct KEYMIX_HASH *value)
{
	KEYMIX_F(u32)(value, number);
	KEYMIX_F(set_add)(&record->fields, value);
}

void KEYMIX_F(record_number)(struct KEYMIX_F(record) *record, uint32_t number, uint64_t value)
{
	struct KEYMIX_HASH h;

	KEYMIX_F(begin)(&h, record->fields.seed);
	KEYMIX_F(u64)(&h, value);
	add_field(record, number, &h);
}

void KEYMIX_F(record_bytes)(struct KEYMIX_F(record) *record, uint32_t number, const void *data,
			    uint32_t length, bool present)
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
	if (map->count)
		add_set_field(record, number, map, KEYMIX_TAG_SET);
}

void KEYMIX_F(record_list)(struct KEYMIX_F(record) *record, uint32_t number,
			   const struct KEYMIX_HASH *list)
{
	struct KEYMIX_HASH h;

	if (!list->length)
		return;
	KEYMIX_F(begin)(&h, record->fields.seed);
	KEYMIX_F(nest)(&h, list);
	add_field(record, number, &h);
}

int32_t KEYMIX_F(record_unknown)(struct KEYMIX_F(record) *record, const void *wire, uint32_t length)
{
	uint32_t previous = 0, repeat = 0;
	struct keymix_wire field;
	struct KEYMIX_HASH h;

	/* Check all of it first, so that an error leaves the record as it was. */
	field.number = 0;
	for (field.next = wire, field.left = length; field.left;)
		if (!keymix_wire_read(&field))
			return -KEYMIX_EINVAL;

	for (field.next = wire, field.left = length; field.left; previous = field.number) {
		keymix_wire_read(&field);
		KEYMIX_F(begin)(&h, record->fields.seed);
		if (field.data)
			KEYMIX_F(bytes)(&h, field.data, (uint32_t)field.value);
		else
			KEYMIX_F(u64)(&h, field.value);
		repeat = field.number == previous ? repeat + 1 : 0;
		if (repeat)
			KEYMIX_F(u32)(&h, repeat);
		add_field(record, field.number, &h);
	}
	return 0;
}

KEYMIX_WORD KEYMIX_F(record_end)(const struct KEYMIX_F(record) *record)
{
	return end_set(&record->fields, KEYMIX_TAG_RECORD);
}

void KEYMIX_F(nest_record)(struct KEYMIX_HASH *h, const struct KEYMIX_F(record) *record)
{
	nest_set(h, &record->fields, KEYMIX_TAG_RECORD);
}
