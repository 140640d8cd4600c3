/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The part of features.c that is the same for both families. */

#define USE(feature, name) KEYMIX_PASTE(use_##feature, KEYMIX_W, _##name)

KEYMIX_WORD USE(hash, bytes)(const void *data, uint32_t length, const struct keymix_seed *seed)
{
	return KEYMIX_F(hash)(data, length, seed);
}

KEYMIX_WORD USE(hash, array)(const uint32_t *values, uint32_t count, const struct keymix_seed *seed)
{
	return KEYMIX_F(hash_u32_array)(values, count, seed);
}

KEYMIX_WORD USE(hash, combine)(KEYMIX_WORD first, KEYMIX_WORD second)
{
	return KEYMIX_F(combine)(first, second);
}

KEYMIX_WORD USE(tuple, fields)(const struct keymix_seed *seed, const struct KEYMIX_HASH *child,
			       const uint32_t *values, uint32_t count)
{
	struct KEYMIX_HASH h;

	KEYMIX_F(begin)(&h, seed);
	KEYMIX_F(u32)(&h, count);
	KEYMIX_F(f32)(&h, values[0]);
	KEYMIX_F(bytes)(&h, values, count);
	KEYMIX_F(u32_array)(&h, values, count);
	KEYMIX_F(nest)(&h, child);
	return KEYMIX_F(end)(&h);
}

KEYMIX_WORD USE(stream, add)(struct KEYMIX_F(stream) *stream, struct KEYMIX_HASH *h,
			     const void *data, uint32_t length)
{
	KEYMIX_F(stream_begin)(stream, h->seed);
	KEYMIX_F(stream_add)(stream, data, length);
	KEYMIX_F(nest_stream)(h, stream);
	return KEYMIX_F(stream_end)(stream);
}

KEYMIX_WORD USE(set, add)(struct KEYMIX_F(set) *set, struct KEYMIX_HASH *h)
{
	KEYMIX_F(set_begin)(set, h->seed);
	KEYMIX_F(set_add)(set, h);
	if (KEYMIX_F(set_remove)(set, h))
		return 0;
	KEYMIX_F(nest_set)(h, set);
	return KEYMIX_F(set_end)(set);
}

KEYMIX_WORD USE(record, add)(struct KEYMIX_F(record) *record, struct KEYMIX_HASH *h,
			     const struct KEYMIX_F(record) *child, uint32_t n)
{
	KEYMIX_F(record_begin)(record, h->seed);
	KEYMIX_F(record_uint)(record, 1, n, KEYMIX_PLAIN);
	KEYMIX_F(record_bytes)(record, 2, h, n, KEYMIX_PLAIN);
	KEYMIX_F(record_nest)(record, 3, child);
	KEYMIX_F(record_list)(record, 4, h);
	KEYMIX_F(record_map)(record, 5, &child->fields);
	if (KEYMIX_F(record_unknown)(record, h, n))
		return 0;
	KEYMIX_F(nest_record)(h, record);
	return KEYMIX_F(record_end)(record);
}

#undef USE
