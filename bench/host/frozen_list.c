// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Print the list of a frozen map of finding.h's first N random keys. */
#include <stdio.h>
#include <stdlib.h>

#include <keymix/hash.h>

int main(int argc, char **argv)
{
	uint64_t count = argc == 2 ? strtoull(argv[1], NULL, 10) : 0;

	printf("#include <keymix/freeze.h>\n#include <id.h>\n");
	printf("KEYMIX_FREEZE(frozen%s, id, uint64_t)\n", argv[argc - 1]);
	for (uint64_t n = 0; n < count; n++) {
		uint64_t state = n, key = keymix_splitmix(&state);

		printf("KEYMIX_ENTRY((%u, %u), %u)\n", (uint32_t)(key >> 32), (uint32_t)key,
		       (uint32_t)n + 1);
	}
	printf("KEYMIX_FREEZE_END\n");
	return 0;
}
