/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Between the start-up that the 32-bit boards share and the part for each architecture. */
#ifndef KEYMIX_BARE_H
#define KEYMIX_BARE_H

#include <port.h>

void port_reset(void);
void port_semihost(uint32_t operation, const void *argument);

void port_start(void);
void port_fault(void);

#endif
