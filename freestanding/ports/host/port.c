// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include <port.h>
#include <stdio.h>
#include <stdlib.h>

void port_print(const char *text)
{
	fputs(text, stdout);
	fflush(stdout);
}

void port_exit(int32_t status)
{
	exit(status);
}
