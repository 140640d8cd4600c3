// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A capacity, a seed and then two bytes for each update, beside the naive model. */
#include "../../kunit/suites/maps.h"
#include "fuzz.h"

/* The storage is exactly as large as declared, so that ASan sees any step outside. */
#define FUZZ(name)                                                                             \
	static void fuzz_##name(uint32_t capacity, uint64_t seed, const uint8_t *data,         \
				size_t size)                                                   \
	{                                                                                      \
		void *storage = malloc(name##_bytes(capacity));                                \
		struct model model = {};                                                       \
		uint32_t cursor = 0;                                                           \
		struct name map;                                                               \
		assert(!name##_init(&map, storage, name##_bytes(capacity), seed));             \
		for (; size >= 2; data += 2, size -= 2) {                                      \
			uint32_t verb = data[1] % (MODEL_VERBS + 1), n = data[0] % MODEL_KEYS; \
			if (verb == MODEL_VERBS && !n) {                                       \
				assert(!name##_clear(&map));                                   \
				model = (struct model){};                                      \
			} else if (verb < MODEL_VERBS) {                                       \
				assert(name##_update(&map, verb, n, data[1] | 1) ==            \
				       model_update(&model, capacity, verb, n, data[1] | 1));  \
			}                                                                      \
			assert(name##_look(&map, n) == model.stamps[n]);                       \
		}                                                                              \
		for (uint32_t n = 0; n < MODEL_KEYS; n++)                                      \
			assert(name##_look(&map, n) == model.stamps[n]);                       \
		assert(name##_count(&map) == model.count);                                     \
		while (name##_next(&map, &cursor, NULL, NULL))                                 \
			model.count--;                                                         \
		assert(!model.count);                                                          \
		free(storage);                                                                 \
	}

FUZZ(words)
FUZZ(spans)
FUZZ(bytes)
FUZZ(ints)
FUZZ(longs)

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static __typeof__(fuzz_words) *const shapes[] = { fuzz_words, fuzz_spans, fuzz_bytes,
							  fuzz_ints, fuzz_longs };

	if (size >= 3)
		shapes[data[1] % 5](data[0] % 64 + 1, data[1] << 8 | data[2], data + 3, size - 3);
	return 0;
}
