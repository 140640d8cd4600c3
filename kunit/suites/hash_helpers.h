/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What the suites of one hash family share. Each case first picks the seed. */

/* One copy of an inline call, so that the suite fits an AVR and builds quickly. */
#define HELPER static KEYMIX_ATTRIBUTE(__noinline__, __unused__)

static struct keymix_seed seed;
static KEYMIX_ALIGNAS(8) uint8_t data[1008];

HELPER void use_seed(uint64_t value)
{
	keymix_seed_init(&seed, value);
}

/* The bytes of tests/model/known.py, at data + @offset. */
HELPER void fill(uint32_t offset, uint32_t length)
{
	for (uint32_t i = 0; i < length; i++)
		data[offset + i] = (uint8_t)(167 * i + 13 + i / 256);
}

HELPER KEYMIX_WORD hash(const void *bytes, uint32_t length)
{
	return KEYMIX_F(hash)(bytes, length, &seed);
}

HELPER struct KEYMIX_HASH *begin(struct KEYMIX_HASH *h)
{
	KEYMIX_F(begin)(h, &seed);
	return h;
}

HELPER KEYMIX_WORD end(const struct KEYMIX_HASH *h)
{
	return KEYMIX_F(end)(h);
}

HELPER struct KEYMIX_HASH *append(struct KEYMIX_HASH *h, uint32_t value)
{
	KEYMIX_F(u32)(h, value);
	return h;
}

HELPER struct KEYMIX_HASH *append_bytes(struct KEYMIX_HASH *h, const void *bytes, uint32_t length)
{
	KEYMIX_F(bytes)(h, bytes, length);
	return h;
}

HELPER struct KEYMIX_HASH *append_text(struct KEYMIX_HASH *h, const char *text)
{
	uint32_t length = 0;

	while (text[length])
		length++;
	return append_bytes(h, text, length);
}

HELPER struct KEYMIX_HASH *nest(struct KEYMIX_HASH *h, const struct KEYMIX_HASH *child)
{
	KEYMIX_F(nest)(h, child);
	return h;
}

HELPER KEYMIX_WORD set_end(const struct KEYMIX_F(set) *set)
{
	return KEYMIX_F(set_end)(set);
}

HELPER KEYMIX_WORD record_end(const struct KEYMIX_F(record) *record)
{
	return KEYMIX_F(record_end)(record);
}

HELPER bool all_differ(const KEYMIX_WORD *hashes, uint32_t count)
{
	for (uint32_t i = 0; i < count; i++)
		for (uint32_t j = 0; j < i; j++)
			if (hashes[i] == hashes[j])
				return false;
	return true;
}
