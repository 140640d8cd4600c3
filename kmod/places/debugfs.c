// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* keymix/places: a line such as "gpu:1 0000:3b:00.0 node=1" for each place. */
#include "internal.h"

#include <linux/debugfs.h>
#include <linux/seq_file.h>
#include <linux/string_helpers.h>

/* The file's position is the cursor that gives the current entry. */
static void *entry_at(loff_t *position)
{
	u64 cursor = *position;
	const struct keymix_entry *entry = keymix_registry_borrow_next(0, &cursor);

	if (!entry)
		return NULL;
	*position = cursor - 1;
	return keymix_item_of(entry);
}

static void *places_start(struct seq_file *file, loff_t *position) __acquires(RCU)
{
	rcu_read_lock();
	return entry_at(position);
}

static void *places_next(struct seq_file *file, void *item, loff_t *position)
{
	++*position;
	return entry_at(position);
}

static void places_stop(struct seq_file *file, void *item) __releases(RCU)
{
	rcu_read_unlock();
}

static int places_show(struct seq_file *file, void *data)
{
	struct keymix_item *item = data;
	char place[KEYMIX_PLACE_TEXT_SIZE];
	int length = keymix_registry_format(&item->entry.place, place, sizeof(place));

	if (length < 0)
		return length;
	seq_printf(file, "%s ", place);
	/* A name stays one word of plain text, whatever a user put in it. */
	seq_escape_str(file, item->entry.dev ? rcu_dereference(item->name)->text : "-",
		       ESCAPE_OCTAL | ESCAPE_NAP | ESCAPE_APPEND, " \\");
	seq_printf(file, " node=%d\n", keymix_entry_node(&item->entry));
	return 0;
}

static const struct seq_operations places_sops = {
	.start = places_start,
	.next = places_next,
	.stop = places_stop,
	.show = places_show,
};
DEFINE_SEQ_ATTRIBUTE(places);

static struct dentry *folder;

static int start(void)
{
	folder = debugfs_create_dir("keymix", NULL);
	debugfs_create_file("places", 0444, folder, NULL, &places_fops);
	return 0;
}

static void stop(void)
{
	debugfs_remove(folder);
}

const struct keymix_registry_part keymix_debugfs_part = { start, stop };
