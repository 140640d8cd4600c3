// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The names of the drivers' kinds. The table only grows, so it is read with no lock. */
#include "internal.h"

#include <linux/ctype.h>
#include <linux/export.h>
#include <linux/slab.h>
#include <linux/string.h>

static DEFINE_MUTEX(kinds_lock);
static const char *names[KEYMIX_KIND_LIMIT - KEYMIX_USER_KIND];
static u32 name_count;

static u32 published_names(void)
{
	/* Pairs with the release in new_kind(): the names below the count are written. */
	return smp_load_acquire(&name_count);
}

bool keymix_kind_is_known(u32 kind)
{
	u32 user = kind - KEYMIX_USER_KIND;

	return kind - 1 < KEYMIX_LAST_BUILT_IN || (user < published_names() && names[user]);
}

int keymix_registry_parse(struct keymix_place *place, const char *text)
{
	return keymix_place_parse_named(place, text, strlen(text), names, published_names());
}
EXPORT_SYMBOL_GPL(keymix_registry_parse);

int keymix_registry_format(const struct keymix_place *place, char *text, u32 size)
{
	return keymix_place_format_named(place, text, size, names, published_names());
}
EXPORT_SYMBOL_GPL(keymix_registry_format);

/* Such a kind could take the pool's fast row from the CPUs, the GPUs and so on. */
static bool shares_a_watched_row(u32 kind)
{
	return kind % KEYMIX_POOL_ROWS >= KEYMIX_CPU && kind % KEYMIX_POOL_ROWS <= KEYMIX_NET;
}

static int new_kind(const char *typed)
{
	struct keymix_place place = { KEYMIX_USER_KIND, 0 };
	char text[KEYMIX_PLACE_TEXT_SIZE];
	char *name = kstrdup(skip_spaces(typed), GFP_KERNEL);
	u32 user = name_count;
	int err;

	if (!name)
		return -ENOMEM;
	for (char *c = strim(name); *c; c++)
		*c = tolower(*c);
	while (shares_a_watched_row(KEYMIX_USER_KIND + user))
		user++;

	/* The formatter refuses a name that could not be read back. */
	err = keymix_place_format_named(&place, text, sizeof(text), (const char **)&name, 1);
	if (err < 0 || user >= ARRAY_SIZE(names)) {
		kfree(name);
		return err < 0 ? err : -ENOSPC;
	}
	names[user] = name;
	/* Pairs with the acquire in published_names(). */
	smp_store_release(&name_count, user + 1);
	return KEYMIX_USER_KIND + user;
}

int keymix_registry_kind(const char *name)
{
	struct keymix_place place;
	int kind;

	/* The parser would take a whole place. */
	if (!name || strpbrk(name, ":/("))
		return -EINVAL;
	mutex_lock(&kinds_lock);
	kind = keymix_registry_parse(&place, name) ? new_kind(name) : place.kind;
	mutex_unlock(&kinds_lock);
	return kind;
}
EXPORT_SYMBOL_GPL(keymix_registry_kind);

void keymix_kinds_stop(void)
{
	while (name_count) {
		kfree(names[--name_count]);
		names[name_count] = NULL;
	}
}
