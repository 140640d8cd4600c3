// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The stack leaps into the data and harms nothing that is read. The run must still fail. */
#include <port.h>

uint8_t data[3000];

int main(void)
{
	char frame[1500];

	frame[0] = (char)data[0];
	port_print(frame);
	return 0;
}
