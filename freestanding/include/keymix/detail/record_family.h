/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The calls of record.h, which documents them. */

struct KEYMIX_F(set) {
	struct KEYMIX_F(state) sum;
	const struct keymix_seed *seed;
	uint32_t count;
};

struct KEYMIX_F(record) {
	struct KEYMIX_F(set) fields;
};

int32_t KEYMIX_F(set_remove)(struct KEYMIX_F(set) *set, const struct KEYMIX_HASH *member);
KEYMIX_WORD KEYMIX_F(set_end)(const struct KEYMIX_F(set) *set);
void KEYMIX_F(nest_set)(struct KEYMIX_HASH *h, const struct KEYMIX_F(set) *set);

void KEYMIX_F(record_number)(struct KEYMIX_F(record) *record, uint32_t number, uint64_t value);
void KEYMIX_F(record_bytes)(struct KEYMIX_F(record) *record, uint32_t number, const void *data,
			    uint32_t length, bool present);
void KEYMIX_F(record_nest)(struct KEYMIX_F(record) *record, uint32_t number,
			   const struct KEYMIX_F(record) *child);
void KEYMIX_F(record_list)(struct KEYMIX_F(record) *record, uint32_t number,
			   const struct KEYMIX_HASH *list);
void KEYMIX_F(record_map)(struct KEYMIX_F(record) *record, uint32_t number,
			  const struct KEYMIX_F(set) *map);
int32_t KEYMIX_F(record_unknown)(struct KEYMIX_F(record) *record, const void *wire,
				 uint32_t length);
KEYMIX_WORD KEYMIX_F(record_end)(const struct KEYMIX_F(record) *record);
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
 * A member's term of the sum. After one multiply a state is still linear in its
 * input, and {1, 4} would meet {2, 3}; two more, under XORed secrets, end that.
 */
KEYMIX_INLINE_FOR_SPEED void KEYMIX_F(set_term)(struct KEYMIX_F(state) *s,
						const struct KEYMIX_HASH *member)
{
	const KEYMIX_WORD *secret = KEYMIX_SECRET(member->seed);

	KEYMIX_F(digest)(s, member);
	KEYMIX_F(seal)(s, secret, KEYMIX_TAG_MEMBER);
	KEYMIX_F(step)(s, secret[1], secret[0]);
}

KEYMIX_INLINE_FOR_SPEED void KEYMIX_F(set_add)(struct KEYMIX_F(set) *set,
					       const struct KEYMIX_HASH *member)
{
	struct KEYMIX_F(state) s;

	KEYMIX_F(set_term)(&s, member);
	set->sum.a += s.a;
	set->sum.b += s.b;
	set->count++;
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
		KEYMIX_F(record_number)(record, number, value);
}

KEYMIX_ALWAYS_INLINE void KEYMIX_F(record_int)(struct KEYMIX_F(record) *record, uint32_t number,
					       int64_t value, bool present)
{
	KEYMIX_F(record_uint)(record, number, (uint64_t)value, present);
}

KEYMIX_ALWAYS_INLINE void KEYMIX_F(record_f32)(struct KEYMIX_F(record) *record, uint32_t number,
					       uint32_t bits, bool present)
{
	KEYMIX_F(record_uint)(record, number, keymix_f32_canonical(bits), present);
}

KEYMIX_ALWAYS_INLINE void KEYMIX_F(record_f64)(struct KEYMIX_F(record) *record, uint32_t number,
					       uint64_t bits, bool present)
{
	KEYMIX_F(record_uint)(record, number, keymix_f64_canonical(bits), present);
}
