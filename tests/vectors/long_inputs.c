// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Lengths over 32 bits. The input is zeros that take no memory, with a few bytes at each end. */
#include <assert.h>
#include <keymix/keymix.h>
#include <string.h>
#include <sys/mman.h>

#define LENGTH ((1ULL << 32) + 5)
#define PIECE (1ULL << 31)

static const struct keymix_seed seed = KEYMIX_SEED_INIT(42);

/* Two pieces make the stream's count wrap to 0, and no length in it is over 32 bits. */
#define CHECK_FAMILY(family)                                                                   \
	static void check_##family(const char *data)                                           \
	{                                                                                      \
		struct family##_stream pieces, whole;                                          \
		struct family direct, nested;                                                  \
                                                                                               \
		family##_stream_begin(&pieces, &seed);                                         \
		family##_stream_add(&pieces, data, PIECE);                                     \
		family##_stream_add(&pieces, data + PIECE, PIECE);                             \
		assert(family##_stream_end(&pieces) == family##_hash(data, 2 * PIECE, &seed)); \
		family##_stream_add(&pieces, data + 2 * PIECE, 5);                             \
		family##_stream_begin(&whole, &seed);                                          \
		family##_stream_add(&whole, data, LENGTH);                                     \
		assert(family##_stream_end(&whole) == family##_stream_end(&pieces));           \
		family##_begin(&direct, &seed);                                                \
		family##_bytes(&direct, data, LENGTH);                                         \
		family##_begin(&nested, &seed);                                                \
		family##_nest_stream(&nested, &pieces);                                        \
		assert(family##_end(&direct) == family##_end(&nested));                        \
	}
CHECK_FAMILY(keymix32)
CHECK_FAMILY(keymix64)

int main(void)
{
	char *data = mmap(NULL, LENGTH, PROT_READ | PROT_WRITE,
			  MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
	struct keymix64_record record;
	struct keymix_place place;

	assert(data != MAP_FAILED);
	madvise(data, LENGTH, MADV_HUGEPAGE); /* fewer page faults, if it is granted */

	/* Cut to five bytes, each of these would be valid. */
	memcpy(data, "\x0d----", 5);
	keymix64_record_begin(&record, &seed);
	assert(keymix64_record_unknown(&record, data, LENGTH) == -KEYMIX_EINVAL);
	memcpy(data, "gpu:1", 5);
	assert(keymix_place_parse(&place, data, LENGTH) == -KEYMIX_EINVAL);
	assert(keymix_place_parse(&place, data, 5) == 0);
	assert(keymix_place_format(&place, data + LENGTH - 6, LENGTH) == 5);

	check_keymix32(data);
	check_keymix64(data);
	return 0;
}
