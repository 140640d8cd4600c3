/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef KEYMIX_H
#define KEYMIX_H

#include <keymix/dispatch.h>
#include <keymix/fallback.h>
#include <keymix/frozen.h>
#include <keymix/hash.h>
#include <keymix/interop.h>
#include <keymix/key.h>
#include <keymix/layout.h>
#include <keymix/map.h>
#include <keymix/place.h>
#include <keymix/pool.h>
#include <keymix/record.h>
#include <keymix/types.h>

#endif
