// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* On the host, each file of rows is a program of its own. */
#include "row.h"

int main(void)
{
	return !row_time_all("");
}
