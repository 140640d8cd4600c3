// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Start-up, and a console through semihosting. There is no memcpy, so a call to it cannot link. */
#include "bare.h"

#define SYS_WRITE0 0x04
#define SYS_EXIT_EXTENDED 0x20
#define APPLICATION_EXIT 0x20026

void port_print(const char *text)
{
	port_semihost(SYS_WRITE0, text);
}

void port_exit(int32_t status)
{
	intptr_t reason[] = { APPLICATION_EXIT, status };

	for (;;)
		port_semihost(SYS_EXIT_EXTENDED, reason);
}

void port_fault(void)
{
	port_print("# the core faulted\n");
	port_exit(1);
}

void port_start(void)
{
	const uint8_t *from = port_data_image;

	for (uint8_t *to = port_data_start; to < port_bss_end; to++)
		*to = to < port_data_end ? *from++ : 0;
	port_exit(main());
}
