// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Check the results of every row on the host, and print the rows' titles. */
#include <stdio.h>

#include "row.h"

int main(void)
{
	int status = 0;

	for (uint32_t i = 0; row_at(i); i++) {
		const struct row *row = row_at(i);

		puts(row->title);
		for (uint32_t size = 0; size < 2 && row->workload->sizes[size].label; size++) {
			const char *fault = row_prepare(row, size);

			if (!fault)
				continue;
			fprintf(stderr, "%s, %s: %s\n", row->title,
				row->workload->sizes[size].label, fault);
			status = 1;
		}
	}
	return status;
}
