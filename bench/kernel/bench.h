/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef KEYMIX_KMOD_BENCH_H
#define KEYMIX_KMOD_BENCH_H

void keymix_race_hashes(void);
int keymix_race_maps(void);
int keymix_race_places(void);

#endif
