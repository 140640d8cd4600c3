/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The races of maps.c for keys of BYTES bytes. It is included once for each size. */

#define SIZED(name) KEYMIX_PASTE(name, BYTES, )
#define MAP(call) KEYMIX_PASTE(map, BYTES, _##call)
#define KEY struct SIZED(key)

/* The peers' objects lie in arrays, which is kinder to the cache than a slab. */
static struct SIZED(hashed) {
	KEY key;
	u64 value;
	struct rhash_head head;
} SIZED(ring)[QUERIES], SIZED(by_default)[MOST_KEYS], SIZED(by_keymix)[MOST_KEYS];

static struct SIZED(chained) {
	KEY key;
	u64 value;
	struct hlist_node node;
} SIZED(chained)[MOST_KEYS];

static KEY SIZED(queries)[QUERIES];
static struct SIZED(map) SIZED(map);

/* Without this, each comparison is a call of memcmp(). */
ALWAYS int SIZED(differs)(struct rhashtable_compare_arg *wanted, const void *object)
{
	return !KEYMIX_PASTE(key, BYTES, _equal)(wanted->key, object);
}

static const struct rhashtable_params SIZED(tuned) = {
	.key_len = sizeof(KEY),
	.head_offset = offsetof(struct SIZED(hashed), head),
	.obj_cmpfn = SIZED(differs),
};

static const struct rhashtable_params SIZED(defaults) = {
	.key_len = BYTES,
	.head_offset = offsetof(struct SIZED(hashed), head),
};

#define EXPANDED(macro, ...) macro(__VA_ARGS__)
EXPANDED(KEYMIX_RHASHTABLE, SIZED(typed), SIZED(key), struct SIZED(hashed), key, head);
static struct SIZED(typed) SIZED(typed);
#define TYPED(call) KEYMIX_PASTE(typed, BYTES, _##call)

/* The caller is under RCU already, for all the peers. */
#define VALUE_OF(object, out)                               \
	({                                                  \
		const struct SIZED(hashed) *found = object; \
		if (found)                                  \
			*(out) = found->value;              \
		found;                                      \
	})
#define FIND_KEYMIX(key, out) MAP(find)(&SIZED(map), key, out)
#define FIND_TUNED(key, out) VALUE_OF(rhashtable_lookup(&rhash, key, SIZED(tuned)), out)
#define FIND_DEFAULT(key, out) \
	VALUE_OF(rhashtable_lookup(&default_rhash, key, SIZED(defaults)), out)
#define FIND_TYPED(key, out) VALUE_OF(TYPED(find)(&SIZED(typed), key), out)

/* hash_for_each_possible_rcu(), at a size that suits each case. */
ALWAYS bool SIZED(find_chained)(const KEY *key, u64 *value)
{
	struct SIZED(chained) * at;

	hlist_for_each_entry_rcu(at, chain_of(key, sizeof(*key)), node) {
		if (KEYMIX_PASTE(key, BYTES, _equal)(&at->key, key)) {
			*value = at->value;
			return true;
		}
	}
	return false;
}

#define ADD_KEYMIX(n) (!MAP(insert)(&SIZED(map), &SIZED(ring)[n].key, &SIZED(ring)[n].value))
#define DROP_KEYMIX(n) (!MAP(remove)(&SIZED(map), &SIZED(ring)[n].key))
#define ADD_TUNED(n) (!rhashtable_lookup_insert_fast(&rhash, &SIZED(ring)[n].head, SIZED(tuned)))
#define DROP_TUNED(n) (!rhashtable_remove_fast(&rhash, &SIZED(ring)[n].head, SIZED(tuned)))

/* clang-format off */
#define TIMED(name, body) LOOP u64 SIZED(name)(void) { return body; }
TIMED(keymix_finds, FIND_EACH(FIND_KEYMIX, SIZED(queries)))
TIMED(tuned_finds, FIND_EACH(FIND_TUNED, SIZED(queries)))
TIMED(default_finds, FIND_EACH(FIND_DEFAULT, SIZED(queries)))
TIMED(typed_finds, FIND_EACH(FIND_TYPED, SIZED(queries)))
TIMED(chained_finds, FIND_EACH(SIZED(find_chained), SIZED(queries)))
TIMED(keymix_dependent, FIND_DEPENDENT(FIND_KEYMIX, SIZED(queries)))
TIMED(tuned_dependent, FIND_DEPENDENT(FIND_TUNED, SIZED(queries)))
TIMED(keymix_lap, LAP(ADD_KEYMIX, DROP_KEYMIX, keys, QUERIES))
TIMED(tuned_lap, LAP(ADD_TUNED, DROP_TUNED, keys, QUERIES))
/* clang-format on */

/* Each rhashtable starts at the size to which it would grow. */
static int SIZED(init_tables)(void)
{
	struct rhashtable_params tuned = SIZED(tuned), defaults = SIZED(defaults);
	struct rhashtable_params typed = TYPED(params);

	tuned.nelem_hint = keys;
	defaults.nelem_hint = keys;
	typed.nelem_hint = keys;
	chain_bits = order_base_2(keys) + 1;
	memset(chains, 0, sizeof(chains));
	if (MAP(init)(&SIZED(map), &storage, MAP(bytes)(keys), race_nanoseconds()) ||
	    rhashtable_init(&rhash, &tuned) || rhashtable_init(&default_rhash, &defaults))
		return -ENOMEM;
	return rhashtable_init(&SIZED(typed).table, &typed);
}

static int SIZED(fill_tables)(bool structured)
{
	int err = 0;

	for (u32 n = 0; n < QUERIES; n++) {
		SIZED(make_key)(&SIZED(ring)[n].key, n, structured);
		SIZED(ring)[n].value = n + 1;
	}
	for (u32 n = 0; n < keys && !err; n++) {
		struct SIZED(chained) *chained = &SIZED(chained)[n];

		SIZED(by_default)[n] = SIZED(ring)[n];
		SIZED(by_keymix)[n] = SIZED(ring)[n];
		chained->key = SIZED(ring)[n].key;
		chained->value = n + 1;
		hlist_add_head_rcu(&chained->node, chain_of(&chained->key, sizeof(KEY)));
		err = !ADD_KEYMIX(n) || !ADD_TUNED(n) ||
		      TYPED(insert)(&SIZED(typed), &SIZED(by_keymix)[n]) ||
		      rhashtable_lookup_insert_fast(&default_rhash, &SIZED(by_default)[n].head,
						    SIZED(defaults));
	}
	return err || SIZED(keymix_lap)() || SIZED(tuned_lap)() ? -EINVAL : 0;
}

static void SIZED(race_finds)(const char *which)
{
	static const struct contender hashed[] = { BRANCHING_ONLY("keymix", SIZED(keymix_finds)),
						   BRANCHING_ONLY("rhashtable",
								  SIZED(tuned_finds)) };
	static const struct contender chained[] = { BRANCHING_ONLY("keymix", SIZED(keymix_finds)),
						    BRANCHING_ONLY("hashtable.h",
								   SIZED(chained_finds)) };
	static const struct contender dependent[] = {
		BRANCHING_ONLY("keymix", SIZED(keymix_dependent)),
		BRANCHING_ONLY("rhashtable", SIZED(tuned_dependent))
	};
	static const struct contender typed[] = { BRANCHING_ONLY("keymix", SIZED(typed_finds)),
						  BRANCHING_ONLY("rhashtable's defaults",
								 SIZED(default_finds)) };

	rcu_read_lock();
	RACE("kernel: map find, against rhashtable", which, hashed, QUERIES, true);
	RACE("kernel: map find, against hashtable.h", which, chained, QUERIES, true);
	RACE("kernel: dependent map finds", which, dependent, QUERIES, true);
	if (BYTES > 8)
		RACE("kernel: find in the typed rhashtable", which, typed, QUERIES, true);
	rcu_read_unlock();
}

static int SIZED(race_keys)(bool structured)
{
	static const struct contender laps[] = { THROUGHPUT_ONLY("keymix", SIZED(keymix_lap)),
						 THROUGHPUT_ONLY("rhashtable", SIZED(tuned_lap)) };
	int err = SIZED(init_tables)() ?: SIZED(fill_tables)(structured), length;
	u64 state = race_nanoseconds();
	char which[64];

	if (err)
		return err;
	length = sprintf(which, "%u %s %u-byte keys", keys, structured ? "structured" : "random",
			 BYTES);
	RACE("kernel: map insert and remove", which, laps, QUERIES, true);
	for (int i = 0; i < ARRAY_SIZE(hit_percents); i++) {
		for (u32 q = 0; q < QUERIES; q++)
			SIZED(queries)
		[q] = SIZED(ring)[pick_query(&state, keys, hit_percents[i])].key;
		sprintf(which + length, ", %u%% hits", hit_percents[i]);
		SIZED(race_finds)(which);
	}
	rhashtable_destroy(&rhash);
	rhashtable_destroy(&default_rhash);
	TYPED(destroy)(&SIZED(typed), NULL, NULL);
	return 0;
}

#undef BYTES
