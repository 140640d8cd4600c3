/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Between the start-up that the boards with no C library share and the part for each architecture. */
#ifndef KEYMIX_BARE_H
#define KEYMIX_BARE_H

#include <port.h>

/* From image.ld. */
extern uint8_t port_stack_top[], port_data_start[], port_data_end[], port_data_image[];
extern uint8_t port_bss_end[];

int main(void);

void port_reset(void);
void port_semihost(uint32_t operation, const void *argument);

void port_start(void);
void port_fault(void);

#endif
