// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The routes of both families, and Horovod's formula as the one that must fail. */
#include "quality.h"

KEYMIX_KEY(narrow, (uint32_t, a, 32));
KEYMIX_KEY(pair, (uint32_t, a, 32), (int32_t, b, 32));
KEYMIX_KEY(wide, (uint32_t, a, 32), KEYMIX_RESERVED(5), (uint64_t, b, 64), (uint64_t, c, 64));

static uint64_t join(const uint32_t *words)
{
	return words[0] | (uint64_t)words[1] << 32;
}

#define OWN(name) KEYMIX_PASTE(name, KEYMIX_W, )
#define KEYMIX_W 32
#include "routes_family.h"
#include "trees_family.h"
#undef KEYMIX_W
#define KEYMIX_W 64
#include "routes_family.h"
#include "trees_family.h"
#undef KEYMIX_W

static uint64_t horovod32(const uint32_t *words, const struct keymix_seed *seed)
{
	(void)seed;
	return keymix_horovod_vector32((const int32_t *)words, 2);
}

static uint64_t horovod64(const uint32_t *words, const struct keymix_seed *seed)
{
	(void)seed;
	return keymix_horovod_vector((const int32_t *)words, 2);
}

const struct route horovod_routes[] = {
	{ "Horovod's 32-bit formula", horovod32, 2, 32 },
	{ "Horovod's 64-bit formula", horovod64, 2, 64 },
	{ NULL, NULL, 0, 0 },
};
