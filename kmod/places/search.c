// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The lookups that are built on others. */
#include "internal.h"

#include <linux/ctype.h>
#include <linux/export.h>
#include <linux/string.h>
#include <linux/topology.h>

const struct keymix_entry *keymix_registry_get(const struct keymix_place *place)
{
	const struct keymix_entry *entry;

	rcu_read_lock();
	entry = keymix_entry_get(keymix_registry_borrow(place));
	rcu_read_unlock();
	return entry;
}
EXPORT_SYMBOL_GPL(keymix_registry_get);

const struct keymix_entry *keymix_registry_borrow_nearest(u32 kind, const struct keymix_place *to)
{
	const struct keymix_entry *origin = keymix_registry_borrow(to), *best = NULL, *entry;
	int least = INT_MAX;

	if (!origin || !kind)
		return NULL;
	if (kind == to->kind)
		return origin;
	keymix_registry_for_each(entry, kind) {
		int distance = INT_MAX;

		if (origin->node == NUMA_NO_NODE || entry->node == origin->node)
			return entry;
		if (entry->node != NUMA_NO_NODE)
			distance = node_distance(origin->node, entry->node);
		if (!best || distance < least) {
			best = entry;
			least = distance;
		}
	}
	return best;
}
EXPORT_SYMBOL_GPL(keymix_registry_borrow_nearest);

/* lspci leaves out domain 0, and nvidia-smi writes eight digits and capitals. */
static const struct keymix_entry *get_by_pci_address(u32 kind, const char *text, size_t length)
{
	char name[sizeof("ffffffff:ff:ff.f")];
	u32 domain, bus, slot, function;
	int end = 0;

	if (sscanf(text, "%8x:%2x:%2x.%1x%n", &domain, &bus, &slot, &function, &end) != 4) {
		domain = 0;
		if (sscanf(text, "%2x:%2x.%1x%n", &bus, &slot, &function, &end) != 3)
			return NULL;
	}
	if (end != length)
		return NULL;
	length = scnprintf(name, sizeof(name), "%04x:%02x:%02x.%x", domain, bus, slot, function);
	return keymix_table_get_by_name(kind, name, length);
}

const struct keymix_entry *keymix_registry_get_by_name(u32 kind, const char *name)
{
	size_t length;

	name = skip_spaces(name);
	for (length = strlen(name); length && isspace(name[length - 1]);)
		length--;
	return keymix_table_get_by_name(kind, name, length) ?:
							      get_by_pci_address(kind, name, length);
}
EXPORT_SYMBOL_GPL(keymix_registry_get_by_name);
