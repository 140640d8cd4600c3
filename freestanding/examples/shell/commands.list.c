// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The build turns this list into tables. It need not declare the handlers that it names. */
#include <keymix/freeze.h>

KEYMIX_FREEZE_STRINGS_NOCASE(commands, command_handler)
	KEYMIX_ENTRY(("help"), on_help)
	KEYMIX_ENTRY(("led"), on_led)
	KEYMIX_ENTRY(("status"), on_status)
	KEYMIX_ENTRY(("quit"), on_quit)
KEYMIX_FREEZE_END

KEYMIX_FREEZE_STRINGS_NOCASE(switches, bool)
	KEYMIX_ENTRY(("on"), true)
	KEYMIX_ENTRY(("off"), false)
	KEYMIX_ENTRY(("1"), true)
	KEYMIX_ENTRY(("0"), false)
KEYMIX_FREEZE_END
