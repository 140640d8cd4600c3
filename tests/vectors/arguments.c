// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* As C and as C++: main() must pass, and exactly the marked lines must warn. */
#include <assert.h>
#include <keymix/interop.h>
#include <keymix/place.h>
#include <keymix/record.h>

static const struct keymix_seed seed = KEYMIX_SEED_INIT(42);
static struct keymix32 h32;
static struct keymix64 h64;
static struct keymix32_record r32;
static struct keymix64_record r64;

uint8_t mac[6];

struct flags {
	unsigned int mode : 3;
};

void mistakes(uint64_t wide, int32_t number, double real, struct keymix64_set *set,
	      struct keymix_place *place, char *text)
{
	keymix64_u32(&h64, wide); /* WARNS */
	keymix32_s16(&h32, number); /* WARNS */
	keymix32_u8(&h32, 300); /* WARNS */
	keymix64_u64(&h64, real); /* WARNS */
	keymix64_s32(&h64, 0.5); /* WARNS */
	keymix64_f32(&h64, real); /* WARNS */
	keymix32_f32(&h32, wide); /* WARNS */
	keymix32_combine(1, wide); /* WARNS */
	keymix64_record_uint(&r64, wide, 1, KEYMIX_PLAIN); /* WARNS */
	keymix32_record_int(&r32, 1, real, KEYMIX_PLAIN); /* WARNS */
	keymix64_record_list(&r64, wide, &h64); /* WARNS */
	keymix_horovod_combine(0, real); /* WARNS */
	keymix_csharp_entry(1, wide); /* WARNS */
	keymix_csharp_float(real); /* WARNS */
	keymix64_set_remove(set, &h64); /* WARNS */
	keymix32_record_unknown(&r32, text, 1); /* WARNS */
	keymix_place_parse(place, text, 1); /* WARNS */
	keymix_place_format(place, text, 1); /* WARNS */
}

void no_mistakes(uint64_t wide, int8_t small, const struct flags *flags)
{
	keymix64_u8(&h64, 255);
	keymix64_s8(&h64, -128);
	keymix64_u32(&h64, sizeof(wide));
	keymix64_u32(&h64, (uint32_t)wide);
	keymix32_s8(&h32, small);
	keymix32_u32(&h32, flags->mode);
	keymix32_s64(&h32, small);
	keymix64_bytes(&h64, mac, wide);
}

#define FIELD(bits, call, x)                                                        \
	(keymix##bits##_begin(&h##bits, &seed), keymix##bits##_##call(&h##bits, x), \
	 keymix##bits##_end(&h##bits))
#define RECORD(bits, call, x)                                        \
	(keymix##bits##_record_begin(&r##bits, &seed),               \
	 keymix##bits##_record_##call(&r##bits, 1, x, KEYMIX_PLAIN), \
	 keymix##bits##_record_end(&r##bits))

/* @real gives what the integer @pattern gives as an integer. */
#define SAME(form, bits, call, real, integer_call, pattern)            \
	do {                                                           \
		uint64_t expected = form(bits, integer_call, pattern); \
		assert(form(bits, call, real) == expected);            \
		assert(form(bits, call, pattern) == expected);         \
	} while (0)

int main(void)
{
	float quarter = 0.25F, next = 0;
	double most = 0.999;

	SAME(FIELD, 64, f32, quarter, u32, 0x3e800000);
	SAME(FIELD, 32, f32, 0.75, u32, 0x3f400000);
	SAME(FIELD, 64, f32, -0.0F, u32, 0);
	SAME(FIELD, 32, f64, most, u64, 0x3feff7ced916872bULL);
	SAME(FIELD, 64, f64, quarter, u64, 0x3fdULL << 52);
	SAME(RECORD, 64, f64, most, uint, 0x3feff7ced916872bULL);
	SAME(RECORD, 32, f64, quarter, uint, 0x3fdULL << 52);
	SAME(RECORD, 32, f32, quarter, uint, 0x3e800000);
	SAME(RECORD, 64, f32, -quarter, uint, 0xbe800000);

	assert(keymix_csharp_fold(most) == (0x3feff7ce ^ 0xd916872b));
	assert(keymix_csharp_double_element(most) == (0x3feff7ce ^ 0xd916872b));
	assert(keymix_csharp_float(quarter) == 0x3fd00000);
	assert(keymix_csharp_float_element(quarter) == 0x3e800000);

	/* An argument is evaluated once. */
	keymix64_f32(&h64, next++);
	assert(next == 1);
	return 0;
}
