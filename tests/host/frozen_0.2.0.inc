/* Generated from a KEYMIX_FREEZE() list. Edit the list, not this file. */
#include <keymix/frozen.h>

/* Any checks below compare this target's view with the host's. */
#pragma push_macro("KEYMIX_ENTRY")
#pragma push_macro("X")
#undef X
#define X(kind, value) KEYMIX_ENTRY((kind, KEYMIX_ANY, 0), value)
#ifndef ABSENT
#if defined(BASE)
KEYMIX_FROZEN_SAME_NUMBER("t.list.c:6: entry (BASE, KEYMIX_MASKED(FIRST, 3), 0) of t", KEYMIX_FIRST_OF(KEYMIX_FROZEN_UNWRAP((BASE, KEYMIX_MASKED(FIRST, 3), 0))), 0x8U);
KEYMIX_FROZEN_SAME_NUMBER("t.list.c:6: entry (BASE, KEYMIX_MASKED(FIRST, 3), 0) of t", KEYMIX_FIRST_OF(KEYMIX_REST_OF(KEYMIX_REST_OF(KEYMIX_FROZEN_UNWRAP((BASE, KEYMIX_MASKED(FIRST, 3), 0))))), 0x2U);
KEYMIX_FROZEN_SAME_NUMBER("t.list.c:6: entry (BASE, KEYMIX_MASKED(FIRST, 3), 0) of t", KEYMIX_FIRST_OF(KEYMIX_REST_OF(KEYMIX_REST_OF(KEYMIX_REST_OF(KEYMIX_FROZEN_UNWRAP((BASE, KEYMIX_MASKED(FIRST, 3), 0)))))), 0x3U);
KEYMIX_FROZEN_SAME_NUMBER("t.list.c:6: entry (BASE, KEYMIX_MASKED(FIRST, 3), 0) of t", KEYMIX_FIRST_OF(KEYMIX_REST_OF(KEYMIX_REST_OF(KEYMIX_REST_OF(KEYMIX_REST_OF(KEYMIX_FROZEN_UNWRAP((BASE, KEYMIX_MASKED(FIRST, 3), 0))))))), 0x0U);
#else
KEYMIX_FROZEN_SAME_NUMBER("t.list.c:6: entry (BASE, KEYMIX_MASKED(FIRST, 3), 0) of t", FIRST, 0x2U);
#endif
#define KEYMIX_FROZEN_REACHED_3
#endif
#if defined(X)
#undef KEYMIX_ENTRY
#define KEYMIX_ENTRY(...) __COUNTER__
KEYMIX_FROZEN_SAME_COUNT("t.list.c:8: X(FIRST, 3)", __COUNTER__ + 1 + 2 == KEYMIX_FROZEN_EXPAND(
	X(FIRST, 3)
	X(3, FIRST)) __COUNTER__);
#if 1
#define KEYMIX_FROZEN_COMPARE(keymix_gap_0, keymix_key_0, keymix_value_0, \
keymix_gap_1, keymix_key_1, keymix_value_1, \
...) \
KEYMIX_FROZEN_SAME_NUMBER("t.list.c:8: entry (FIRST, KEYMIX_ANY, 0) of t", KEYMIX_FIRST_OF(KEYMIX_FROZEN_UNWRAP(KEYMIX_EXPAND keymix_key_0)), 0x2U); \
KEYMIX_FROZEN_SAME_NUMBER("t.list.c:8: entry (FIRST, KEYMIX_ANY, 0) of t", KEYMIX_FIRST_OF(KEYMIX_REST_OF(KEYMIX_REST_OF(KEYMIX_FROZEN_UNWRAP(KEYMIX_EXPAND keymix_key_0)))), 0x0U); \
KEYMIX_FROZEN_SAME_INTEGER("t.list.c:8: entry (FIRST, KEYMIX_ANY, 0) of t", keymix_value_0, (3)); \
KEYMIX_FROZEN_SAME_NUMBER("t.list.c:9: entry (3, KEYMIX_ANY, 0) of t", KEYMIX_FIRST_OF(KEYMIX_FROZEN_UNWRAP(KEYMIX_EXPAND keymix_key_1)), 0x3U); \
KEYMIX_FROZEN_SAME_NUMBER("t.list.c:9: entry (3, KEYMIX_ANY, 0) of t", KEYMIX_FIRST_OF(KEYMIX_REST_OF(KEYMIX_REST_OF(KEYMIX_FROZEN_UNWRAP(KEYMIX_EXPAND keymix_key_1)))), 0x0U); \
KEYMIX_FROZEN_SAME_TEXT("t.list.c:9: entry (3, KEYMIX_ANY, 0) of t", keymix_value_1, (FIRST)); \

#undef KEYMIX_ENTRY
#define KEYMIX_ENTRY KEYMIX_FROZEN_AS_ARGUMENTS
KEYMIX_FROZEN_REPLAY(
	X(FIRST, 3)
	X(3, FIRST))
#undef KEYMIX_FROZEN_COMPARE
#endif
#endif
KEYMIX_FROZEN_SAME_NUMBER("t.list.c:8: entry (FIRST, KEYMIX_ANY, 0) of t", FIRST, 0x2U);
#if defined(NAME)
KEYMIX_FROZEN_SAME_STRING("t.list.c:11: entry (NAME) of names", NAME, "x86");
#else
#endif
#ifndef KEYMIX_FROZEN_REACHED_3
#error "keymix:" "t.list.c:6: KEYMIX_ENTRY((BASE, KEYMIX_MASKED(FIRST, 3), 0), 1)" "is in the list only on the host, and not on this target; give both the same headers and -D"
#endif
#undef KEYMIX_FROZEN_REACHED_3
#pragma pop_macro("KEYMIX_ENTRY")
#pragma pop_macro("X")

KEYMIX_FROZEN_KEY(t, KEYMIX_BITS(op) == 23);
KEYMIX_FROZEN_KEY(t, KEYMIX_FIELD_IS(op, kind, 18, 4U));
KEYMIX_FROZEN_KEY(t, KEYMIX_FIELD_IS(op, index, 6, 75U));
KEYMIX_FROZEN_KEY(t, KEYMIX_FIELD_IS(op, dtype, 0, 5U));

KEYMIX_FROZEN_RULES(t, op, uint16_t, 5, 2, 4, uint8_t, 3, 2) = {
	{
		0, 2,
	},
	{
		0, 0, 1, 2,
	},
	{
		0, 0x7c00ffU,
		1, 0x7c003fU,
		3,
	},
	{
		0x200080U, 0x7c00ffU,
		0x80000U, 0x7c003fU,
		0xc0000U, 0x7c003fU,
	},
	{
		{ 1 },
		{ 3 },
		{ FIRST },
	},
};

KEYMIX_FROZEN_RULE_CALLS(t, op, 3, 0xa29dccc5U, 31);

KEYMIX_FROZEN_STRINGS(names, uint16_t, 3, 2, 2, uint8_t, uint8_t, 1, 3) = {
	{
		0, 0,
	},
	{
		0, 3, 3,
	},
	{
		0,
	},
#if KEYMIX_FROZEN_AVOIDS_BRANCHES
	{
		153, 0,
	},
#else
	{ 0 },
#endif
	{
		'x', '8', '6',
	},
	{
		{ 1 },
		{ 1 },
	},
};

KEYMIX_FROZEN_STRING_CALLS(names, 1, 3, 3, 1, 0xa29dccc5U, 31);

KEYMIX_FROZEN_KEY(stations, KEYMIX_BITS(fdb) == 124);
KEYMIX_FROZEN_KEY(stations, KEYMIX_FROZEN_ARRAY_IS(fdb, mac, 76, 48, 2));
KEYMIX_FROZEN_KEY(stations, KEYMIX_FIELD_IS(fdb, vlan, 64, 11U));
KEYMIX_FROZEN_KEY(stations, KEYMIX_FROZEN_ARRAY_IS(fdb, name, 0, 64, 3));

KEYMIX_FROZEN_TABLE(stations, fdb, uint16_t, 2, 2, 1) = KEYMIX_FROZEN_EMPTY;

KEYMIX_FROZEN_CALLS(stations, fdb, 0, 0xa29dccc5U, 0x0000001fU);
