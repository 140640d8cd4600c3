/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What a port gives to an example or a test. Its start-up passes main()'s result to port_exit(). */
#ifndef KEYMIX_PORT_H
#define KEYMIX_PORT_H

#include <keymix/types.h>

KEYMIX_BEGIN_DECLS

void port_print(const char *text);
void port_exit(int32_t status) KEYMIX_ATTRIBUTE(__noreturn__);

/*
 * Cortex-M and AVR only. Call port_tick(), which the program defines, from one
 * timer interrupt after @cycles, which is 2 or more. It may arm the timer again.
 */
void port_timer_arm(uint16_t cycles);
void port_tick(void);

KEYMIX_INLINE void port_print_number(uint32_t value, uint32_t base)
{
	char digits[11], *first = &digits[sizeof(digits) - 1];

	*first = '\0';
	do {
		*--first = "0123456789abcdef"[value % base];
		value /= base;
	} while (value);
	port_print(first);
}

KEYMIX_END_DECLS

#endif
