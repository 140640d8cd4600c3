// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The parser against the same grammar as a regular expression. */
#include <regex.h>
#include <strings.h>

#include "fuzz.h"

#define GAP "[[:space:]]*"
#define PLACE                                                                                    \
	"(cpu|node|gpu|accel|net|dma|uart|spi|i2c|can|gpio|adc|dac|pwm|timer|usb|nvme|fpga)" GAP \
	"(:" GAP "[0-9]+" GAP ")?"
#define GRAMMAR                                                                          \
	"^(\xef\xbb\xbf)?" GAP "((/" GAP "(device" GAP ":" GAP ")?)?" PLACE "|place" GAP \
	"\\(" GAP PLACE "\\)" GAP ")$"

static const char *const names[] = { NULL, "fpga" };

static void check(const char *text, const uint8_t *data, uint32_t size, bool well_formed)
{
	struct keymix_place place = { 0, 7 }, again;
	int32_t err = keymix_place_parse_named(&place, (const char *)data, size, names, 2);
	const char *colon = strrchr(text, ':');
	uint64_t index = colon ? strtoull(colon + 1, NULL, 10) : 0;
	char written[KEYMIX_PLACE_TEXT_SIZE];

	assert(err == (!well_formed ? -KEYMIX_EINVAL : index >> 32 ? -KEYMIX_ERANGE : 0));
	if (err) {
		assert(!place.kind && place.index == 7);
		return;
	}
	size = keymix_place_format_named(&place, written, sizeof(written), names, 2);
	assert(!keymix_place_parse_named(&again, written, size, names, 2));
	assert(again.kind == place.kind && again.index == index && place.index == index);
	assert(strcasestr(text, strtok(written, ":")));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	char *text = strndup((const char *)data, size);
	static regex_t grammar;

	if (!grammar.re_nsub)
		assert(!regcomp(&grammar, GRAMMAR, REG_EXTENDED | REG_ICASE | REG_NOSUB));
	check(text, data, size, strlen(text) == size && !regexec(&grammar, text, 0, NULL, 0));
	free(text);
	return 0;
}
