// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Two tasks on a Cortex-M write one map with no lock, and a timer switches between them at any
 * instruction, as an RTOS does. Each has every second key, and a model of those.
 */
#include <port.h>

#include "../../kunit/suites/map_model.h"
#include "../../kunit/suites/suite.h"

#define KEYS 8U
#define SWITCHES 100000U

KEYMIX_KEY(id, (uint8_t, number, 8));
KEYMIX_MAP(ids, id, uint64_t);

static KEYMIX_MAP_STORAGE(ids, KEYS) storage;
static struct ids map;

static struct task {
	struct model model;
	uint32_t random;
	volatile uint32_t wrong, refused, written, done;
} tasks[2];

static uint32_t *waiting_stack;
static volatile uint32_t switches, lost_claims;

static uint32_t next_random(uint32_t *state)
{
	return *state = *state * 1664525 + 1013904223;
}

/* Save the registers on this stack, and go on from *@stack, which then names this one. */
static KEYMIX_ATTRIBUTE(__naked__) void switch_stacks(uint32_t **stack KEYMIX_ATTRIBUTE(__unused__))
{
	__asm__("push {r4-r7, lr}; mov r4, r8; mov r5, r9; mov r6, r10; mov r7, r11; push {r4-r7}\n"
		"ldr r1, [r0]; mov r2, sp; str r2, [r0]; mov sp, r1\n"
		"pop {r4-r7}; mov r8, r4; mov r9, r5; mov r10, r6; mov r11, r7; pop {r4-r7, pc}");
}

/* The task that waits does so inside this interrupt. */
void port_tick(void)
{
	static bool sleeper_has_claim;
	static uint32_t random;

	if (tasks[0].done && tasks[1].done && switches % 2 == 0)
		return;
	/* Only a task that wrote in spite of the claim could have ended it. */
	lost_claims += sleeper_has_claim && !map.core.state->writing;
	sleeper_has_claim = !sleeper_has_claim && map.core.state->writing;
	switches++;
	port_timer_arm(100 + (next_random(&random) >> 24));
	switch_stacks(&waiting_stack);
}

static void write_one(struct task *task, uint32_t n, uint32_t verb, uint8_t stamp)
{
	uint64_t value;
	struct id key;
	int32_t err;

	MUST(id_pack(&key, n));
	model_value(&value, sizeof(value), n, stamp);
	err = verb == MODEL_REMOVE ? ids_remove(&map, &key) : ids_set(&map, &key, &value);
	if (err == -KEYMIX_EBUSY) {
		task->refused++;
	} else {
		task->written++;
		task->wrong += err != model_update(&task->model, KEYS, verb, n, stamp);
	}
	task->wrong += task->model.stamps[n] !=
		       (ids_find(&map, &key, &value) ? model_stamp(&value, sizeof(value), n) : 0);
}

static void run(uint32_t parity)
{
	struct task *task = &tasks[parity];

	while (switches < SWITCHES) {
		uint32_t bits = next_random(&task->random) >> 16;

		write_one(task, bits % (KEYS / 2) * 2 + parity,
			  bits & 64 ? MODEL_SET : MODEL_REMOVE, (uint8_t)(bits >> 8 | 1));
	}
	task->done = true;
	while (parity || !tasks[1].done)
		;
}

static void of_two_time_sliced_writers_one_is_refused(struct kunit *test)
{
	/* What switch_stacks() pops, and then what the return from an interrupt does. */
	enum { PC = 8, R0, TASK_PC = R0 + 6, XPSR, WORDS };
	static uint64_t stack[128];

	waiting_stack = (uint32_t *)(stack + ARRAY_SIZE(stack)) - WORDS;
	waiting_stack[PC] = 0xfffffff9; /* to thread mode */
	waiting_stack[R0] = 1;
	waiting_stack[TASK_PC] = (uintptr_t)run & ~1U;
	waiting_stack[XPSR] = 1 << 24; /* Thumb */
	tasks[1].random = 1;
	KUNIT_ASSERT_EQ(test, ids_init(&map, &storage, sizeof(storage), 1), 0);

	port_timer_arm(2);
	run(0);
	for (uint32_t i = 0; i < 2; i++) {
		KUNIT_EXPECT_EQ(test, tasks[i].wrong, 0);
		KUNIT_EXPECT_LE(test, SWITCHES / 100, tasks[i].refused);
		KUNIT_EXPECT_LE(test, SWITCHES / 100, tasks[i].written);
	}
	KUNIT_EXPECT_EQ(test, lost_claims, 0);
	KUNIT_EXPECT_EQ(test, ids_count(&map), tasks[0].model.count + tasks[1].model.count);
}

SUITE(tasks, KUNIT_CASE(of_two_time_sliced_writers_one_is_refused));
