// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Which entries of a table of keys share a mask, and which repeat or hide others. */
#include "builder.h"

enum { IS_0, IS_1, IS_WILD };

/* A tree of the earlier entries. A leaf has one, and any other node splits them by one bit. */
struct node {
	const struct list_entry *leaf;
	uint32_t bit;
	struct node *children[3];
};

static uint32_t bit_of(const struct list_entry *entry, uint32_t bit)
{
	if (!(entry->mask.words[bit / 32] >> bit % 32 & 1))
		return IS_WILD;
	return entry->key.words[bit / 32] >> bit % 32 & 1;
}

/* Whether @earlier matches every key that @entry does. */
static bool hides(const struct list_entry *earlier, const struct list_entry *entry)
{
	for (uint32_t i = 0; i < MAX_WORDS; i++)
		if (earlier->mask.words[i] & ~entry->mask.words[i] ||
		    (entry->key.words[i] & earlier->mask.words[i]) != earlier->key.words[i])
			return false;
	return true;
}

/* NOLINTNEXTLINE(misc-no-recursion): a path tests no bit twice */
static const struct list_entry *find_hider(const struct node *node, const struct list_entry *entry)
{
	const struct list_entry *found = NULL;

	if (!node)
		return NULL;
	if (node->leaf)
		return hides(node->leaf, entry) ? node->leaf : NULL;
	if (bit_of(entry, node->bit) != IS_WILD)
		found = find_hider(node->children[bit_of(entry, node->bit)], entry);
	return found ? found : find_hider(node->children[IS_WILD], entry);
}

static struct node *new_leaf(const struct list_entry *entry)
{
	struct node *node = allocate(1, sizeof(*node));

	node->leaf = entry;
	return node;
}

/* @entry differs from all that are in the tree. */
static void add_to_tree(struct node **at, const struct list_entry *entry, uint32_t bits)
{
	for (; *at; at = &(*at)->children[bit_of(entry, (*at)->bit)]) {
		struct node *node = *at;

		if (!node->leaf)
			continue;
		for (node->bit = bits - 1;
		     bit_of(entry, node->bit) == bit_of(node->leaf, node->bit);)
			node->bit--;
		node->children[bit_of(node->leaf, node->bit)] = new_leaf(node->leaf);
		node->leaf = NULL;
	}
	*at = new_leaf(entry);
}

static int by_mask(const void *left, const void *right)
{
	const struct list_entry *a = left, *b = right;

	return memcmp(&a->mask, &b->mask, sizeof(a->mask));
}

/* Also reports each entry that could never be found. */
void group_by_mask(struct table *table)
{
	struct node *earlier = NULL;
	void *masks = NULL;

	for (uint32_t i = 0; i < table->count; i++) {
		struct list_entry *entry = &table->entries[i];
		const struct list_entry *hider = find_hider(earlier, entry), *first;

		if (hider && hides(entry, hider))
			conflict_error(table, entry, "repeats the key of", hider);
		else if (hider)
			conflict_error(table, entry, "is hidden by the earlier", hider);
		if (entry->is_bad)
			continue;
		add_to_tree(&earlier, entry, table->key->bits);
		first = insert_once(entry, &masks, by_mask);
		entry->group = first == entry ? table->group_count : first->group;
		if (first == entry)
			*APPEND(table->first_of_group, table->group_count) = i;
	}
} /* NOLINT(clang-analyzer-unix.Malloc): the builder ends soon */
