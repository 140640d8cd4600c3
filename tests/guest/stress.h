/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef KEYMIX_STRESS_H
#define KEYMIX_STRESS_H

#include <linux/types.h>

/* It only takes a note, for an NMI must not print. */
void stress_fail(const char *claim);

#define EXPECT(claim) ((claim) ? (void)0 : stress_fail(#claim))

/* A read runs in any context. The others run in a thread, and may sleep. */
int stress_map_start(void);
void stress_map_read(u32 turn);
void stress_map_write(u32 turn);

/* Once, at load. */
int stress_outlast_a_netdev(void);

int stress_places_start(void);
void stress_places_read(u32 turn);
void stress_places_hold(u32 turn);
void stress_places_linger(u32 turn);
void stress_places_write(u32 turn);
void stress_places_stop(void);

#endif
