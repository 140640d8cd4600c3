// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The start-up is avr-libc's. */
#include <avr/interrupt.h>
#include <port.h>

#include "console.h"

void port_print(const char *text)
{
	while (*text)
		_MMIO_BYTE(CONSOLE_CHARACTER) = *text++;
}

void port_exit(int32_t status)
{
	for (;;)
		_MMIO_BYTE(CONSOLE_EXIT) = status;
}

/* Takes the place of libgcc's, which would spin. */
void exit(int status)
{
	port_exit(status);
}

void port_timer_arm(uint16_t cycles)
{
	/* A compare match can be missed if it comes while the timer is being started. */
	OCR1A = cycles + 8;
	TIMSK1 = _BV(OCIE1A);
	TCCR1B = _BV(WGM12) | _BV(CS10);
	sei();
}

#pragma weak port_tick

ISR(TIMER1_COMPA_vect)
{
	TCCR1B = 0;
	TCNT1 = 0;
	/* A short period has run out again by now. */
	TIFR1 = _BV(OCF1A);
	port_tick();
}
