/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The calls of record.h, which documents them. */

struct KEYMIX_F(set) {
	struct KEYMIX_F(state) sum;
	const struct keymix_seed *seed;
	uint32_t count; /* modulo 2^32 */
};

struct KEYMIX_F(record) {
	struct KEYMIX_F(set) fields;
};

KEYMIX_MUST_CHECK int32_t KEYMIX_F(set_remove)(struct KEYMIX_F(set) *set,
					       const struct KEYMIX_HASH *member);
void KEYMIX_F(nest_set)(struct KEYMIX_HASH *h, const struct KEYMIX_F(set) *set);

void KEYMIX_F(record_bytes)(struct KEYMIX_F(record) *record, uint32_t number, const void *data,
			    uintptr_t length, bool present);
void KEYMIX_F(record_nest)(struct KEYMIX_F(record) *record, uint32_t number,
			   const struct KEYMIX_F(record) *child);
void KEYMIX_F(record_list)(struct KEYMIX_F(record) *record, uint32_t number,
			   const struct KEYMIX_HASH *list);
void KEYMIX_F(record_map)(struct KEYMIX_F(record) *record, uint32_t number,
			  const struct KEYMIX_F(set) *map);
KEYMIX_MUST_CHECK int32_t KEYMIX_F(record_unknown)(struct KEYMIX_F(record) *record,
						   const void *wire, uintptr_t length);
void KEYMIX_F(nest_record)(struct KEYMIX_HASH *h, const struct KEYMIX_F(record) *record);

KEYMIX_ALWAYS_INLINE void KEYMIX_F(set_begin)(struct KEYMIX_F(set) *set,
					      const struct keymix_seed *seed)
{
	set->sum.a = 0;
	set->sum.b = 0;
	set->seed = seed;
	set->count = 0;
}

/*
 * What a member adds to the sum. After one multiply the state is still linear in
 * the input, so {1, 4} and {2, 3} would collide. Two more multiplies prevent that.
 */
KEYMIX_ALWAYS_INLINE void KEYMIX_F(set_term)(struct KEYMIX_F(state) *s,
					     const struct KEYMIX_HASH *member)
{
	const KEYMIX_WORD *secret = KEYMIX_SECRET(member->seed);

	KEYMIX_F(digest)(s, member);
	KEYMIX_F(seal)(s, secret, KEYMIX_TAG_MEMBER);
	KEYMIX_F(step)(s, secret[1], secret[0]);
}

KEYMIX_ALWAYS_INLINE void KEYMIX_F(set_add)(struct KEYMIX_F(set) *set,
					    const struct KEYMIX_HASH *member)
{
	struct KEYMIX_F(state) s;

	KEYMIX_F(set_term)(&s, member);
	set->sum.a += s.a;
	set->sum.b += s.b;
	set->count++;
}

KEYMIX_ALWAYS_INLINE void KEYMIX_F(digest_set)(struct KEYMIX_F(state) *s,
					       const struct KEYMIX_F(set) *set)
{
	KEYMIX_F(copy)(s, &set->sum);
	KEYMIX_F(count)(s, set->count);
}

/* @tag says whether it is a set, or the fields of a record. */
KEYMIX_INLINE_FOR_SPEED KEYMIX_WORD KEYMIX_F(finish_set)(const struct KEYMIX_F(set) *set,
							 uint32_t tag)
{
	struct KEYMIX_F(state) s;

	KEYMIX_F(digest_set)(&s, set);
	KEYMIX_F(seal)(&s, KEYMIX_SECRET(set->seed), tag);
	return KEYMIX_F(finish)(&s, KEYMIX_SECRET(set->seed));
}

KEYMIX_ALWAYS_INLINE KEYMIX_WORD KEYMIX_F(set_end)(const struct KEYMIX_F(set) *set)
{
	return KEYMIX_F(finish_set)(set, KEYMIX_TAG_SET);
}

KEYMIX_ALWAYS_INLINE KEYMIX_WORD KEYMIX_F(record_end)(const struct KEYMIX_F(record) *record)
{
	return KEYMIX_F(finish_set)(&record->fields, KEYMIX_TAG_RECORD);
}

/* A field is a member of the record's set: its value, and then its number. */
KEYMIX_INLINE_FOR_SPEED void KEYMIX_F(add_integer_field)(struct KEYMIX_F(record) *record,
							 uint32_t number, uint64_t value)
{
	struct KEYMIX_HASH field;

	KEYMIX_F(begin)(&field, record->fields.seed);
	KEYMIX_F(u64)(&field, value);
	KEYMIX_F(u32)(&field, number);
	KEYMIX_F(set_add)(&record->fields, &field);
}

KEYMIX_ALWAYS_INLINE void KEYMIX_F(record_begin)(struct KEYMIX_F(record) *record,
						 const struct keymix_seed *seed)
{
	KEYMIX_F(set_begin)(&record->fields, seed);
}

KEYMIX_ALWAYS_INLINE void KEYMIX_F(record_uint)(struct KEYMIX_F(record) *record, uint32_t number,
						uint64_t value, bool present)
{
	if (value || present)
		KEYMIX_F(add_integer_field)(record, number, value);
}

KEYMIX_ALWAYS_INLINE void KEYMIX_F(record_int)(struct KEYMIX_F(record) *record, uint32_t number,
					       int64_t value, bool present)
{
	KEYMIX_F(record_uint)(record, number, (uint64_t)value, present);
}

KEYMIX_ALWAYS_INLINE void KEYMIX_F(record_f32)(struct KEYMIX_F(record) *record, uint32_t number,
					       uint32_t value, bool present)
{
	KEYMIX_F(record_uint)(record, number, keymix_f32_canonical(value), present);
}

KEYMIX_ALWAYS_INLINE void KEYMIX_F(record_f64)(struct KEYMIX_F(record) *record, uint32_t number,
					       uint64_t value, bool present)
{
	KEYMIX_F(record_uint)(record, number, keymix_f64_canonical(value), present);
}

/* clang-format off */
KEYMIX_REFUSE_FLASH_TEXT(KEYMIX_F(record_bytes), struct KEYMIX_F(record) *, uint32_t,)
KEYMIX_REFUSE_FLASH_TEXT(KEYMIX_F(record_unknown), struct KEYMIX_F(record) *,)
/* clang-format on */
