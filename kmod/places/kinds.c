// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Places as text, and the names of the drivers' kinds. That list only grows, so it needs
 * no lock to read.
 */
#include "internal.h"

#include <linux/ctype.h>
#include <linux/slab.h>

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
	if (kind >= KEYMIX_USER_KIND)
		return kind - KEYMIX_USER_KIND < published_names();
	return kind && kind <= KEYMIX_LAST_BUILT_IN;
}

/* 0 if a driver may add places of @kind. */
int keymix_kind_check_open(u32 kind)
{
	if (!keymix_kind_is_known(kind))
		return -EINVAL;
	return kind == KEYMIX_CPU || kind == KEYMIX_NODE || kind == KEYMIX_NET ? -EPERM : 0;
}

int keymix_registry_parse(struct keymix_place *place, const char *text)
{
	u32 count = published_names(), kind;
	int err = keymix_place_parse_no_cuda(place, text, strlen(text), names, count);
	const char *colon = strchr(text, ':');

	if (!err || !colon)
		return err;
	/* A kind, a colon and a device's name. */
	kind = keymix_place_kind(text, colon - text, names, count);
	return kind && !keymix_devices_find_name(place, kind, colon + 1) ? 0 : err;
}
EXPORT_SYMBOL_GPL(keymix_registry_parse);

int keymix_registry_format(const struct keymix_place *place, char *text, size_t size)
{
	return keymix_place_format_named(place, text, size, names, published_names());
}
EXPORT_SYMBOL_GPL(keymix_registry_format);

static int new_kind(const char *typed)
{
	struct keymix_place place = { KEYMIX_USER_KIND, 0 };
	char text[KEYMIX_PLACE_TEXT_SIZE];
	char *name = kstrdup(skip_spaces(typed), GFP_KERNEL);
	u32 count = name_count;
	int err;

	if (!name)
		return -ENOMEM;
	for (char *c = strim(name); *c; c++)
		*c = tolower(*c);

	/* The formatter refuses a name that could not be read back. */
	err = keymix_place_format_named(&place, text, sizeof(text), (const char **)&name, 1);
	if (err < 0 || count == ARRAY_SIZE(names)) {
		kfree(name);
		return err < 0 ? err : -ENOSPC;
	}
	names[count] = name;
	/* Pairs with the acquire in published_names(). */
	smp_store_release(&name_count, count + 1);
	return KEYMIX_USER_KIND + count;
}

int keymix_registry_kind(const char *name)
{
	int kind;

	if (!name)
		return -EINVAL;
	mutex_lock(&kinds_lock);
	kind = keymix_place_kind(name, strlen(name), names, name_count) ?: new_kind(name);
	mutex_unlock(&kinds_lock);
	return kind;
}
EXPORT_SYMBOL_GPL(keymix_registry_kind);

void keymix_kinds_clear(void)
{
	while (name_count)
		kfree(names[--name_count]);
}
