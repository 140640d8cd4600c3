// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A small, full map, in which the writer keeps reusing entries and rewriting those that stay. */
#include <linux/random.h>

#include <keymix/map.h>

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

int stress_map_start(void)
{
	int err = stress_map_init(&map, &storage, sizeof(storage), get_random_u64());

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
