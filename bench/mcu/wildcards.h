/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The contenders of count_wildcards.py, which supplies the table and the same rules as PAIRS. */

bool find_keymix(uint32_t id, uint32_t *value)
{
	struct j1939 key;

	return !j1939_pack(&key, id) && rules_find(&rules, &key, value);
}

static const struct pair {
	uint32_t id, mask, value;
} pairs[] = { PAIRS };

bool find_scan(uint32_t id, uint32_t *value)
{
	const struct pair *pair = pairs;

	do {
		if ((id & pair->mask) == pair->id) {
			*value = pair->value;
			return true;
		}
	} while (++pair != pairs + sizeof(pairs) / sizeof(pairs[0]));
	return false;
}
