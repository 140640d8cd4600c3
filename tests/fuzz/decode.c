// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Bytes from outside: as packed keys, and as a record's unknown fields. */
#include <inttypes.h>
#include <stdio.h>

#include "../../kunit/suites/keys.h"
#include "fuzz.h"

static void decode_span(const uint8_t *data, size_t size)
{
	bool valid = size == 17 && data[0] < 8 && !(data[12] & 7);
	char ours[100], theirs[100];
	struct span key = {}, again = {};
	uint8_t bytes[17];

	assert(span_from_bytes(&key, data, size) == (valid ? 0 : -KEYMIX_EINVAL));
	if (!valid) {
		assert(span_equal(&key, &again));
		return;
	}
	assert(!span_pack(&again, span_get_sign(&key), span_get_tag(&key), span_get_stamp(&key),
			  span_get_on(&key), span_get_low(&key)));
	assert(!span_to_bytes(&again, bytes, sizeof(bytes)) && !memcmp(bytes, data, size));
	snprintf(theirs, sizeof(theirs), "sign=%d tag=%u stamp=%" PRId64 " on=%d low=%u",
		 span_get_sign(&key), span_get_tag(&key), span_get_stamp(&key), span_get_on(&key),
		 span_get_low(&key));
	assert(span_format(&key, ours, sizeof(ours)) > 0 && !strcmp(ours, theirs));
}

static void decode_op(const uint8_t *data, size_t size)
{
	struct op key, again;

	if (op_from_bytes(&key, data, size)) {
		assert(size != 3 || data[0] >= 0x80);
		return;
	}
	assert(!op_from_value(&again, data[0] << 16 | data[1] << 8 | data[2]));
	assert(op_equal(&key, &again));
}

static void decode_fields(const uint8_t *data, size_t size)
{
	struct keymix64_record record;
	struct keymix_seed seed;
	uint64_t empty;
	int32_t err;

	keymix_seed_init(&seed, 0);
	keymix64_record_begin(&record, &seed);
	empty = keymix64_record_end(&record);
	err = keymix64_record_unknown(&record, data, size);
	assert((keymix64_record_end(&record) == empty) == (err || !size));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	decode_span(data, size);
	decode_op(data, size);
	decode_fields(data, size);
	return 0;
}
