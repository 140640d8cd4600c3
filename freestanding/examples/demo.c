// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The firmware half of "make demo". */
#include <port.h>

#include "demo.h"

static void print_line(const char *text)
{
	port_print(text);
	port_print("\n");
}

int main(void)
{
	return keymix_demo(print_line) != 0;
}
