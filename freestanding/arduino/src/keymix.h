/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What a sketch includes. Arduino finds a library only by a header at the top of its src/. */
#include <keymix/keymix.h>

/*
 * Before it compiles a sketch, Arduino preprocesses it, looks for function definitions and
 * puts a prototype of each above the first. It must not see those that keymix's macros
 * define, as their prototypes would then precede their types. That pass alone keeps
 * comments (gcc -CC), and a line that starts with a kept comment is no directive.
 */
/* clang-format off */
/* not in that pass: */ #define KEYMIX_ARDUINO_COMPILES
/* clang-format on */

#ifndef KEYMIX_ARDUINO_COMPILES
#undef KEYMIX_KEY
#undef KEYMIX_LAYOUT
#undef KEYMIX_LAYOUT_FOR
#undef KEYMIX_REGISTER
#undef KEYMIX_DESCRIPTOR
#undef KEYMIX_SCALE
#undef KEYMIX_MAP
#undef KEYMIX_SET
#undef KEYMIX_CACHE
#undef KEYMIX_DISPATCH
#define KEYMIX_KEY(...)
#define KEYMIX_LAYOUT(...)
#define KEYMIX_LAYOUT_FOR(...)
#define KEYMIX_REGISTER(...)
#define KEYMIX_DESCRIPTOR(...)
#define KEYMIX_SCALE(...)
#define KEYMIX_MAP(...)
#define KEYMIX_SET(...)
#define KEYMIX_CACHE(...)
#define KEYMIX_DISPATCH(...)
#endif
