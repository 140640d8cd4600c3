/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Every tuple, set and record of up to two children, two levels deep. A child
 * is a leaf or such a tree, and stands here as a sequence of one field.
 */

#define LEAVES 8U

static void OWN(make_leaves)(struct KEYMIX_HASH *leaves, const struct keymix_seed *seed)
{
	static const uint16_t zero;

	for (uint32_t i = 0; i < LEAVES; i++)
		KEYMIX_F(begin)(&leaves[i], seed);
	for (uint32_t i = 0; i < 2; i++) {
		KEYMIX_F(u32)(leaves++, i);
		KEYMIX_F(u64)(leaves++, i);
		KEYMIX_F(bytes)(leaves++, &zero, 2 * i);
		KEYMIX_F(u16_array)(leaves++, &zero, i);
	}
}

/* Write the trees over two children, either of which may be NULL, and return their number. */
static uint32_t OWN(make_parents)(struct KEYMIX_HASH *trees, const struct KEYMIX_HASH **children,
				  bool in_order, const struct keymix_seed *seed)
{
	struct KEYMIX_F(record) record;
	struct KEYMIX_F(set) set;
	struct KEYMIX_HASH tuple;
	uint32_t count = 0;

	KEYMIX_F(record_begin)(&record, seed);
	KEYMIX_F(set_begin)(&set, seed);
	KEYMIX_F(begin)(&tuple, seed);
	for (uint32_t i = 0; i < 2; i++) {
		if (!children[i])
			continue;
		KEYMIX_F(record_list)(&record, i + 1, children[i]);
		KEYMIX_F(set_add)(&set, children[i]);
		KEYMIX_F(nest)(&tuple, children[i]);
	}
	for (uint32_t i = 0; i < 3; i++)
		KEYMIX_F(begin)(&trees[i], seed);
	KEYMIX_F(nest_record)(&trees[count++], &record);
	if (in_order)
		KEYMIX_F(nest_set)(&trees[count++], &set);
	if (children[0] || !children[1])
		KEYMIX_F(nest)(&trees[count++], &tuple);
	return count;
}

static uint32_t OWN(make_level)(struct KEYMIX_HASH *trees, const struct KEYMIX_HASH *below,
				uint32_t count, const struct keymix_seed *seed)
{
	uint32_t made = LEAVES;

	OWN(make_leaves)(trees, seed);
	for (uint32_t i = 0; i <= count; i++) {
		for (uint32_t j = 0; j <= count; j++) {
			const struct KEYMIX_HASH *children[] = { i < count ? &below[i] : NULL,
								 j < count ? &below[j] : NULL };

			made += OWN(make_parents)(trees + made, children, i <= j, seed);
		}
	}
	return made;
}

uint32_t OWN(hash_trees)(uint64_t *hashes, const struct keymix_seed *seed)
{
	static struct KEYMIX_HASH leaves[LEAVES], shallow[3 * (LEAVES + 1) * (LEAVES + 1)];
	static struct KEYMIX_HASH deep[MAX_KEYS];
	uint32_t count;

	OWN(make_leaves)(leaves, seed);
	count = OWN(make_level)(shallow, leaves, LEAVES, seed);
	count = OWN(make_level)(deep, shallow, count, seed);
	for (uint32_t i = 0; i < count; i++)
		hashes[i] = KEYMIX_F(end)(&deep[i]);
	return count;
}
