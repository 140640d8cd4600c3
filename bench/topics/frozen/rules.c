// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Wildcards: J1939 rules with four masks, against a scan.
 * Runs on: host, cortex-m4
 */
#include "harness/row.h"
#include "keys.h"

struct rule {
	uint32_t key, mask, value;
};

#include "frozen_rules.h"

struct input {
	struct can_id key;
	uint32_t random, id;
};

union output {
	uint32_t unused;
};

static void pick(struct input *in, uint32_t i, uint32_t n)
{
	const struct rule *rules =
		n == COUNT_OF(rules_small_listed) ? rules_small_listed : rules_large_listed;
	const struct rule *rule = &rules[in->random % n];

	(void)i;
	in->id >>= 3;
	MUST(can_id_pack(&in->key, in->random >> 31 ? rule->key | (in->id & ~rule->mask) : in->id));
}

ALWAYS bool scan(const struct rule *at, uint32_t count, uint32_t key, uint32_t *value)
{
	const struct rule *end = at + count;

	do {
		if ((key & at->mask) == at->key) {
			*value = at->value;
			return true;
		}
	} while (++at != end);
	return false;
}

#define RULE_ROW(table)                                                                  \
	static const struct workload table##_work = {                                    \
		pick, { { table##_text " rules, half hits", COUNT_OF(table##_listed) } } \
	};                                                                               \
	ROW("`_find` among wildcards", MANY | FLASH, table##_work,                       \
	    FOUND(table##_find(&table, &in->key, &value)), "scan",                       \
	    FOUND(scan(table##_listed, COUNT_OF(table##_listed), can_id_value(&in->key), &value)))

RULE_ROW(rules_small);
RULE_ROW(rules_large);
