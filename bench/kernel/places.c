// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The registry as a driver calls it. The peers get one table for the kind, and only the index. */
#include <keymix/registry.h>
#include <linux/device.h>
#include <linux/idr.h>
#include <linux/xarray.h>

#include "bench.h"
#include "race.h"

#define LOOKUPS 65536U

static struct keymix_place wanted[4096];
static DEFINE_XARRAY(array);
static DEFINE_IDR(numbers);

#define PLACE_LOOPS(name, lookup)                                                        \
	LOOP u64 name##_throughput(void)                                                 \
	{                                                                                \
		u64 sum = 0;                                                             \
		for (u32 left = LOOKUPS / ARRAY_SIZE(wanted); left; left--)              \
			for (const struct keymix_place *place = wanted;                  \
			     place < wanted + ARRAY_SIZE(wanted); place++)               \
				sum += (uintptr_t)(lookup);                              \
		return sum;                                                              \
	}                                                                                \
	LOOP u64 name##_latency(void)                                                    \
	{                                                                                \
		const struct keymix_place *place = wanted;                               \
		for (u32 n = 0; n < LOOKUPS; n++)                                        \
			place = &wanted[((uintptr_t)(lookup) + n) % ARRAY_SIZE(wanted)]; \
		return place->index;                                                     \
	}

PLACE_LOOPS(registry, keymix_registry_borrow(place))
PLACE_LOOPS(known_kind, keymix_registry_borrow(&(struct keymix_place){ KEYMIX_DMA, place->index }))
PLACE_LOOPS(xarray, xa_load(&array, place->index))
PLACE_LOOPS(idr, idr_find(&numbers, place->index))

static void race_places(u32 count, const char *kind, const struct contender *ours)
{
	const struct contender all[] = { *ours, ENTRANT("xa_load", xarray),
					 ENTRANT("idr_find", idr) };
	char which[48];

	snprintf(which, sizeof(which), "%u places, %s kind", count, kind);
	rcu_read_lock();
	RACE("kernel: place lookup", which, all, LOOKUPS, true);
	rcu_read_unlock();
}

static int race_all(void)
{
	static const struct contender variable = ENTRANT("keymix", registry);
	static const struct contender constant = ENTRANT("keymix", known_kind);
	struct device *dev = root_device_register("keymix_bench");
	int err = PTR_ERR_OR_ZERO(dev);
	u64 state = race_nanoseconds();
	u32 added = 0;

	/* The kernel halts afterwards, so nothing is taken down. */
	for (u32 count = 8; count <= 4096 && !err; count *= 8) {
		for (; added < count && !err; added++) {
			struct keymix_entry *entry =
				keymix_registry_add(KEYMIX_DMA, added, dev, NULL);

			err = PTR_ERR_OR_ZERO(entry)				  ?:
				      xa_insert(&array, added, entry, GFP_KERNEL) ?:
				      idr_alloc_u32(&numbers, entry, &added, added, GFP_KERNEL);
		}
		for (int i = 0; i < ARRAY_SIZE(wanted); i++)
			wanted[i] = (struct keymix_place){ KEYMIX_DMA,
							   keymix_splitmix(&state) % count };
		race_places(count, "variable", &variable);
		race_places(count, "constant", &constant);
	}
	return err;
}
KERNEL_RACES(race_all);
