// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Every kind of lookup, while the MPU forbids flash. The build may define KEYMIX_SECTION. */
#define KEYMIX_FLASH KEYMIX_ATTRIBUTE(__section__(".ramfunc.tables"))

#include <keymix/keymix.h>
#include <port.h>
#include <sensor.h>

#include "sensors.inc"

#define MPU_CTRL ((uint32_t *)0xe000ed94)
#define MPU_RBAR ((uint32_t *)0xe000ed9c)
#define MPU_RASR ((uint32_t *)0xe000eda0)
#define MPU_ON_OVER_THE_DEFAULT_MAP 5
#define MPU_NO_ACCESS_TO_1_MIB (19 << 1 | 1)

KEYMIX_MAP(names, keymix_op, const char *);
KEYMIX_DISPATCH(names);

static struct names map;
static struct keymix_pool pool;
static struct keymix_place places[] = { { KEYMIX_ADC, 1 }, { KEYMIX_ADC, 70000 } };

KEYMIX_ATTRIBUTE(__noipa__, __section__(".ramfunc"))
static const char *look_up(uint32_t bus)
{
	const char *name = NULL, *other;
	struct keymix_op op;
	struct sensor key;

	KEYMIX_STORE(MPU_CTRL, MPU_ON_OVER_THE_DEFAULT_MAP);
	__asm__ __volatile__("dsb\n\tisb" : : : "memory");
	if (!sensor_pack(&key, bus, false, THERMOMETER_CHANNEL) &&
	    !keymix_op_pack(&op, bus, KEYMIX_ADC, 0, 1, 1) && !names_find(&map, &op, &other) &&
	    names_dispatch(&map, &op, true, &other) == KEYMIX_MATCH_CPU_ANY_LAYOUT &&
	    keymix_pool_find(&pool, &places[0]) && keymix_pool_find(&pool, &places[1]))
		sensors_find(&sensors, &key, &name);
	KEYMIX_RELEASE(MPU_CTRL, 0);
	__asm__ __volatile__("dsb\n\tisb" : : : "memory");
	return name;
}

int main(void)
{
	static KEYMIX_MAP_STORAGE(names, 4) map_storage;
	static KEYMIX_POOL_STORAGE(4) pool_storage;
	const char *name = "cpu";
	struct keymix_op op;

	if (names_init(&map, &map_storage, sizeof(map_storage), 1) ||
	    keymix_op_pack(&op, 1, KEYMIX_CPU, 0, 0, 0) || names_insert(&map, &op, &name) ||
	    keymix_pool_init(&pool, &pool_storage, sizeof(pool_storage), 1) ||
	    keymix_pool_insert(&pool, &places[0], &map) ||
	    keymix_pool_insert(&pool, &places[1], &map))
		return 1;
	KEYMIX_STORE(MPU_RBAR, 0);
	KEYMIX_STORE(MPU_RASR, MPU_NO_ACCESS_TO_1_MIB);
	name = look_up(1);
	port_print(name ? name : "nothing");
	return 0;
}
