// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * A small, full map, in which the writer keeps reusing entries and rewriting those that stay.
 * The typed rhashtable is tried once, at the start.
 */
#include <linux/random.h>
#include <linux/slab.h>

#include <keymix/map.h>
#include "../../kmod/include/keymix/rhashtable.h"

#include "stress.h"

#define STAYING 32
#define PASSING 32

/* Three words, so that a torn value shows. */
struct sealed {
	u64 id, version, seal;
};

KEYMIX_KEY(stress_key, (u32, id, 32));
KEYMIX_MAP(stress_map, stress_key, struct sealed);

static KEYMIX_MAP_STORAGE(stress_map, STAYING + PASSING) storage;
static struct stress_map map;
static u32 oldest = STAYING;

static int set(u32 id, u64 version)
{
	struct sealed value = { id, version, ~(id + version) };
	struct stress_key key;

	return stress_key_pack(&key, id) ?: stress_map_set(&map, &key, &value);
}

static bool find(u32 id)
{
	struct stress_key key;
	struct sealed value;

	if (stress_key_pack(&key, id) || !stress_map_find(&map, &key, &value))
		return false;
	EXPECT(value.id == id && value.seal == ~(id + value.version));
	return true;
}

#define SESSIONS 3000

KEYMIX_KEY(session_key, (u32, from, 32), (u32, to, 32), (u32, ports, 32), (u8, protocol, 8));

struct session {
	struct rhash_head head;
	struct session_key key;
};

KEYMIX_RHASHTABLE(sessions, session_key, struct session, key, head);

static void count_session(void *session, void *count)
{
	++*(u32 *)count;
}

/* The last session has the key of the first. */
static int grow_a_typed_rhashtable(struct session *all)
{
	struct sessions table;
	int err = sessions_init(&table);
	u32 left = 0;

	if (err)
		return err;
	for (u32 i = 0; i <= SESSIONS; i++) {
		EXPECT(!session_key_pack(&all[i].key, i % SESSIONS % 7, 1, i % SESSIONS / 7, 6));
		EXPECT(sessions_insert(&table, &all[i]) == (i < SESSIONS ? 0 : -EEXIST));
	}
	for (u32 i = 0; i < SESSIONS; i += 2)
		EXPECT(!sessions_remove(&table, &all[i]));
	EXPECT(sessions_remove(&table, &all[SESSIONS]) == -ENOENT);
	rcu_read_lock();
	for (u32 i = 0; i < SESSIONS; i++)
		EXPECT(sessions_find(&table, &all[i].key) == (i % 2 ? &all[i] : NULL));
	rcu_read_unlock();
	sessions_destroy(&table, count_session, &left);
	EXPECT(left == SESSIONS / 2);
	return 0;
}

int stress_map_start(void)
{
	struct session *all = kvcalloc(SESSIONS + 1, sizeof(*all), GFP_KERNEL);
	int err = all ? grow_a_typed_rhashtable(all) : -ENOMEM;

	kvfree(all);
	if (!err)
		err = stress_map_init(&map, &storage, sizeof(storage), get_random_u64());
	for (u32 id = 0; !err && id < STAYING + PASSING; id++)
		err = set(id, 0);
	return err;
}

/* Each key that stays is one bit. */
static void walk(void)
{
	struct stress_key key;
	struct sealed value;
	u32 cursor = 0;
	u64 sum = 0;

	while (stress_map_next(&map, &cursor, &key, &value)) {
		EXPECT(value.id == stress_key_get_id(&key));
		EXPECT(value.seal == ~(value.id + value.version));
		if (value.id < STAYING)
			sum += BIT_ULL(value.id);
	}
	EXPECT(sum == BIT_ULL(STAYING) - 1);
}

void stress_map_read(u32 turn)
{
	u32 passing = READ_ONCE(oldest);

	for (u32 id = 0; id < STAYING; id++)
		EXPECT(find(id));
	find(passing);
	find(passing + PASSING);
	EXPECT(!find(U32_MAX - turn % 1000));
	if (turn % 8 == 0)
		walk();
}

void stress_map_write(u32 turn)
{
	struct stress_key key;

	for (u32 i = 0; i < 4 * STAYING; i++) {
		EXPECT(!stress_key_pack(&key, oldest) && !stress_map_remove(&map, &key));
		EXPECT(!set(oldest + PASSING, turn));
		EXPECT(!set(i % STAYING, oldest));
		WRITE_ONCE(oldest, oldest + 1);
	}
}
