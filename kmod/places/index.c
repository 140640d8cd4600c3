// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * From a place to its entry. For each kind, an xarray keeps the places in order
 * and knows the lowest free index, and a struct keymix_slots answers borrowers.
 * The slots are changed in place, and rebuilt from the xarray when they fill up.
 */
#include "internal.h"

#include <linux/log2.h>
#include <linux/slab.h>
#include <linux/xarray.h>

#define SPARE_SLOTS 16

struct kind_index {
	struct xarray entries;
	u32 count;
	/* The hashed slots that are not NULL. */
	u32 hashed_used;
};

static struct kind_index *kinds[KEYMIX_KIND_LIMIT];

/* Fills a hashed slot after a removal. Index 0 is never hashed, so no lookup stops here. */
static struct keymix_entry tombstone;

static struct keymix_entry __rcu *two_empty_slots[2];
static struct keymix_slots no_slots = { .hashed_bits = 1, .hashed = two_empty_slots };

struct keymix_slots __rcu *keymix_registry_slots[KEYMIX_KIND_LIMIT] __read_mostly = {
	[0 ... KEYMIX_KIND_LIMIT - 1] = RCU_INITIALIZER(&no_slots)
};
EXPORT_SYMBOL_GPL(keymix_registry_slots);

static struct keymix_slots *slots_of(u32 kind)
{
	return rcu_dereference_protected(keymix_registry_slots[kind], true);
}

/*
 * A later removal need not clear the old slots: any borrower still in them started before
 * that removal, so its grace period waits for the borrower.
 */
static void replace_slots(u32 kind, struct keymix_slots *new)
{
	struct keymix_slots *old = slots_of(kind);

	rcu_assign_pointer(keymix_registry_slots[kind], new);
	if (old != &no_slots)
		kvfree_rcu(old, rcu);
}

/* The slot for @index that holds @entry; with NULL, a free one, which may hold the tombstone. */
static struct keymix_entry __rcu **find_slot(struct keymix_slots *slots, u32 index,
					     const struct keymix_entry *entry)
{
	if (index < slots->direct_size)
		return &slots->direct[index];
	for (u32 at = hash_long(index, slots->hashed_bits);; at = keymix_next_slot(slots, at)) {
		const struct keymix_entry *held = rcu_access_pointer(slots->hashed[at]);

		if (held == entry || (!entry && held == &tombstone))
			return &slots->hashed[at];
	}
}

static void fill_slot(struct kind_index *kind, struct keymix_slots *slots,
		      struct keymix_entry *entry)
{
	struct keymix_entry __rcu **slot = find_slot(slots, entry->place.index, NULL);

	if (entry->place.index >= slots->direct_size && !rcu_access_pointer(*slot))
		kind->hashed_used++;
	rcu_assign_pointer(*slot, entry);
}

/* Room for a kind that is numbered from 0 or 1, with some gaps. */
static u32 direct_size_for(u32 count)
{
	return roundup_pow_of_two(count + count / 2 + SPARE_SLOTS / 2);
}

/* The hashed slots start at most a quarter full, and are rebuilt at three eighths. */
static bool has_room(const struct kind_index *kind, const struct keymix_slots *slots)
{
	return direct_size_for(kind->count + 1) <= slots->direct_size &&
	       kind->hashed_used < BIT(slots->hashed_bits) / 8 * 3;
}

static int rebuild_slots(u32 number, gfp_t gfp)
{
	struct kind_index *kind = kinds[number];
	u32 direct_size = direct_size_for(kind->count + 1), hashed = 0, hashed_bits;
	struct keymix_entry *entry;
	struct keymix_slots *slots;
	unsigned long index;

	xa_for_each_start(&kind->entries, index, entry, direct_size)
		hashed++;
	hashed_bits = order_base_2(4 * (hashed + SPARE_SLOTS));
	slots = kvzalloc(struct_size(slots, direct, direct_size + BIT(hashed_bits)), gfp);
	if (!slots)
		return -ENOMEM;
	slots->direct_size = direct_size;
	slots->hashed_bits = hashed_bits;
	slots->hashed = &slots->direct[direct_size];
	kind->hashed_used = 0;
	xa_for_each(&kind->entries, index, entry)
		fill_slot(kind, slots, entry);
	replace_slots(number, slots);
	return 0;
}

static int make_room(u32 number, gfp_t gfp)
{
	if (!kinds[number]) {
		struct kind_index *kind = kzalloc(sizeof(*kind), gfp);

		if (!kind)
			return -ENOMEM;
		xa_init_flags(&kind->entries, XA_FLAGS_ALLOC);
		/* Pairs with the acquire in keymix_index_entries(). */
		smp_store_release(&kinds[number], kind);
	}
	return has_room(kinds[number], slots_of(number)) ? 0 : rebuild_slots(number, gfp);
}

/*
 * Do all of an insert that can fail, unseen by readers. The place must be free. With
 * @any_index, it receives the lowest free index.
 */
int keymix_index_reserve(struct keymix_item *item, bool any_index, gfp_t gfp)
{
	struct keymix_place *place = &item->entry.place;
	int err = make_room(place->kind, gfp);
	struct kind_index *kind = kinds[place->kind];

	if (err)
		return err;
	if (any_index)
		return xa_alloc(&kind->entries, &place->index, NULL, xa_limit_32b, gfp);
	return xa_insert(&kind->entries, place->index, NULL, gfp);
}

void keymix_index_insert(struct keymix_item *item)
{
	const struct keymix_place *place = &item->entry.place;
	struct kind_index *kind = kinds[place->kind];

	fill_slot(kind, slots_of(place->kind), &item->entry);
	xa_store(&kind->entries, place->index, &item->entry, GFP_KERNEL);
	kind->count++;
}

void keymix_index_mark(struct keymix_item *item, bool has_hardware)
{
	struct xarray *entries = &kinds[item->entry.place.kind]->entries;

	if (has_hardware)
		xa_set_mark(entries, item->entry.place.index, KEYMIX_HAS_HARDWARE);
	else
		xa_clear_mark(entries, item->entry.place.index, KEYMIX_HAS_HARDWARE);
}

void keymix_index_erase(struct keymix_item *item)
{
	const struct keymix_place *place = &item->entry.place;
	struct keymix_slots *slots = slots_of(place->kind);
	struct keymix_entry __rcu **slot = find_slot(slots, place->index, &item->entry);

	rcu_assign_pointer(*slot, place->index < slots->direct_size ? NULL : &tombstone);
	xa_erase(&kinds[place->kind]->entries, place->index);
	kinds[place->kind]->count--;
}

struct keymix_item *keymix_index_find(u32 kind, u32 index)
{
	struct keymix_entry *entry = kinds[kind] ? xa_load(&kinds[kind]->entries, index) : NULL;

	return entry ? keymix_item_of(entry) : NULL;
}

/* No place is left, and there is no reader. */
void keymix_index_clear(void)
{
	for (u32 kind = 0; kind < KEYMIX_KIND_LIMIT; kind++) {
		if (!kinds[kind])
			continue;
		replace_slots(kind, &no_slots);
		/* An insert that ran out of memory half way leaves empty nodes behind. */
		xa_destroy(&kinds[kind]->entries);
		kfree(kinds[kind]);
		kinds[kind] = NULL;
	}
}

const struct keymix_entry *keymix_registry_get(const struct keymix_place *place)
{
	const struct keymix_entry *entry;

	rcu_read_lock();
	entry = keymix_entry_get(keymix_registry_borrow(place));
	rcu_read_unlock();
	return entry;
}
EXPORT_SYMBOL_GPL(keymix_registry_get);

/* NULL if the kind has never had a place. */
struct xarray *keymix_index_entries(u32 number)
{
	/* Pairs with the release in make_room(). */
	struct kind_index *kind = smp_load_acquire(&kinds[number]);

	return kind ? &kind->entries : NULL;
}

/* The entry at @place, or else the next one of its kind. The caller may have only changes_lock. */
static const struct keymix_entry *first_from(const struct keymix_place *place)
{
	struct xarray *entries = keymix_index_entries(place->kind);
	unsigned long index = place->index;
	const struct keymix_entry *entry;

	if (!entries)
		return NULL;
	rcu_read_lock();
	entry = keymix_registry_borrow(place) ?: xa_find(entries, &index, U32_MAX, XA_PRESENT);
	rcu_read_unlock();
	return entry;
}

const struct keymix_entry *keymix_registry_borrow_next(u32 kind, u64 *cursor)
{
	u32 last = kind ?: KEYMIX_KIND_LIMIT - 1;

	if (last >= KEYMIX_KIND_LIMIT)
		return NULL;
	/* A cursor is the position of the first place that may come next. */
	for (u64 at = max(*cursor, keymix_position(kind, 0)); at >> 32 <= last;
	     at = (at | U32_MAX) + 1) {
		const struct keymix_place place = { at >> 32, (u32)at };
		const struct keymix_entry *entry = first_from(&place);

		if (entry) {
			*cursor = keymix_position(entry->place.kind, entry->place.index) + 1;
			return entry;
		}
	}
	return NULL;
}
EXPORT_SYMBOL_GPL(keymix_registry_borrow_next);
