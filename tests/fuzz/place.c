// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The parser against the same grammar as a regular expression. */
#include <ctype.h>
#include <regex.h>
#include <strings.h>

#include "fuzz.h"

#define GAP "[[:space:]]*"
#define KIND \
	"(cpu|node|gpu|accel|net|dma|uart|spi|i2c|can|gpio|adc|dac|pwm|timer|usb|nvme|fpga|cuda)"
#define INDEX "[0-9]+" GAP
#define AFTER_NAME \
	"(" GAP "(:" GAP INDEX "|\\(" GAP "(" INDEX ")?\\)" GAP ")?|[[:space:]]+" INDEX ")"
#define PLACE KIND "((place)?" AFTER_NAME "|[-_]?" INDEX ")"
#define PART(name, value) "(" name GAP ":" GAP value GAP "/" GAP ")?"
#define PATH                                                        \
	"(/" GAP ")?" PART("job", "localhost") PART("replica", "0") \
		PART("task", "0") "((physical_)?device" GAP ":" GAP ")?"
#define GRAMMAR "^(\xef\xbb\xbf)?" GAP "(" PATH PLACE "|place" GAP "\\(" GAP PLACE "\\)" GAP ")$"

static const char *const names[] = { NULL, "fpga" };

/* Of well-formed text: the digits that end it, if any do. */
static uint64_t index_of(const char *text)
{
	const char *p = text + strlen(text);

	while (p != text && (isspace((uint8_t)p[-1]) || p[-1] == ')'))
		p--;
	while (p != text && isdigit((uint8_t)p[-1]))
		p--;
	return strtoull(p, NULL, 10);
}

static void check(const char *text, const uint8_t *data, uint32_t size, bool well_formed)
{
	struct keymix_place place = { 0, 7 }, again;
	int32_t err = keymix_place_parse_named(&place, (const char *)data, size, names, 2);
	uint64_t index = index_of(text);
	char written[KEYMIX_PLACE_TEXT_SIZE];

	assert(err == (!well_formed ? -KEYMIX_EINVAL : index >> 32 ? -KEYMIX_ERANGE : 0));
	if (err) {
		assert(!place.kind && place.index == 7);
		return;
	}
	size = keymix_place_format_named(&place, written, sizeof(written), names, 2);
	assert(!keymix_place_parse_named(&again, written, size, names, 2));
	assert(again.kind == place.kind && again.index == index && place.index == index);
	assert(strcasestr(text, strtok(written, ":")) ||
	       (place.kind == KEYMIX_GPU && strcasestr(text, "cuda")));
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
