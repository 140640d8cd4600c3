// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "suite.h"

static const char *const names[] = { "FPGA", NULL,  "device", "tx-queue_2", "twin",
				     "Twin", "a b", "rs485",  "spi3" };

static uint32_t length_of(const char *text)
{
	uint32_t length = 0;

	while (text[length])
		length++;
	return length;
}

static int32_t parse(struct keymix_place *place, const char *text)
{
	place->kind = 77;
	place->index = 77;
	return keymix_place_parse_named(place, text, length_of(text), names, ARRAY_SIZE(names));
}

static bool reads_as(const char *text, uint32_t kind, uint32_t index)
{
	struct keymix_place place;

	return !parse(&place, text) && place.kind == kind && place.index == index;
}

static bool is_refused(const char *text, int32_t err)
{
	struct keymix_place place;

	return parse(&place, text) == -err && place.kind == 77 && place.index == 77;
}

static void every_spelling_of_a_place_is_read(struct kunit *test)
{
	static const char *const spellings[] = {
		"gpu:1",
		"GPU:1",
		" \tGpu:1\r\n",
		"gpu : 1",
		"gpu:001",
		"/gpu:1",
		"/device:GPU:1",
		"place ( gpu:1 )\n",
		"\xef\xbb\xbfgpu:1",
		"Place(gpu:1)",
		"gpu1",
		"GPU 1",
		"gpu-1",
		"gpu_1",
		"gpu(1)",
		"cuda:1",
		"CUDA 1",
		"cuda1",
		"cuda(1)",
		"CUDAPlace(1)",
		"Place(cuda:1)",
		"device:GPU:1",
		"/physical_device:GPU:1",
		"/job:localhost/replica:0/task:0/device:GPU:1",
		"/job:localhost/replica:0/task:0/gpu:1\r\n",
	};

	for (uint32_t i = 0; i < ARRAY_SIZE(spellings); i++)
		KUNIT_EXPECT_TRUE(test, reads_as(spellings[i], KEYMIX_GPU, 1));
	KUNIT_EXPECT_TRUE(test, reads_as("cpu", KEYMIX_CPU, 0));
	KUNIT_EXPECT_TRUE(test, reads_as("Place(cpu)", KEYMIX_CPU, 0));
	KUNIT_EXPECT_TRUE(test, reads_as("i2c:2", KEYMIX_I2C, 2));
	KUNIT_EXPECT_TRUE(test, reads_as("CPUPlace", KEYMIX_CPU, 0));
	KUNIT_EXPECT_TRUE(test, reads_as("CPUPlace()", KEYMIX_CPU, 0));
	KUNIT_EXPECT_TRUE(test, reads_as("cuda", KEYMIX_GPU, 0));
	KUNIT_EXPECT_TRUE(test, reads_as("can0", KEYMIX_CAN, 0));
	KUNIT_EXPECT_TRUE(test, reads_as("spi-2", KEYMIX_SPI, 2));
	KUNIT_EXPECT_TRUE(test, reads_as("i2c", KEYMIX_I2C, 0));
	KUNIT_EXPECT_TRUE(test, reads_as("i2c1", KEYMIX_I2C, 1));
	KUNIT_EXPECT_TRUE(test, reads_as("i2c-12", KEYMIX_I2C, 12));
	KUNIT_EXPECT_TRUE(test, reads_as("gpio7", KEYMIX_GPIO, 7));
}

static void an_index_is_exact_or_out_of_range(struct kunit *test)
{
	KUNIT_EXPECT_TRUE(test, reads_as("gpu:128", KEYMIX_GPU, 128));
	KUNIT_EXPECT_TRUE(test, reads_as("gpu:256", KEYMIX_GPU, 256));
	KUNIT_EXPECT_TRUE(test, reads_as("gpu:4294967295", KEYMIX_GPU, 0xffffffff));
	KUNIT_EXPECT_TRUE(test, is_refused("gpu:4294967296", KEYMIX_ERANGE));
	KUNIT_EXPECT_TRUE(test, is_refused("gpu4294967296", KEYMIX_ERANGE));
	KUNIT_EXPECT_TRUE(test, is_refused("/device:GPU:4294967296", KEYMIX_ERANGE));
	KUNIT_EXPECT_TRUE(test, is_refused("gpu:4294967300", KEYMIX_ERANGE));
	KUNIT_EXPECT_TRUE(test, is_refused("gpu:18446744073709551617", KEYMIX_ERANGE));
}

static void anything_else_is_refused(struct kunit *test)
{
	static const char *const texts[] = {
		"",
		" ",
		":1",
		"gpu:",
		"gpu:-1",
		"gpu:+1",
		"gpu:1x",
		"gpu:1 2",
		"gpu1:2",
		"gpu -1",
		"gpu-",
		"gpu--1",
		"gpu(1",
		"nvme0n1",
		"i2",
		"7",
		"CUDAPinnedPlace",
		"Place(0)",
		"/job:worker/gpu:0",
		"/job:localhost/replica:1/task:0/gpu:0",
		"/task:1/device:GPU:0",
		"/device:XLA_GPU:0",
		"gp:1",
		"gpus:1",
		"gpu:0x1",
		"gpu:1:2",
		"gpu:1)",
		"//gpu:1",
		"Place(gpu:1",
		"Place()",
		"/device:tpu:1",
		"gpu:1.0",
	};
	struct keymix_place place;

	for (uint32_t i = 0; i < ARRAY_SIZE(texts); i++)
		KUNIT_EXPECT_TRUE(test, is_refused(texts[i], KEYMIX_EINVAL));
	KUNIT_EXPECT_EQ(test, keymix_place_parse(&place, "gpu\0:1", 6), -KEYMIX_EINVAL);
	KUNIT_EXPECT_EQ(test, keymix_place_parse(&place, NULL, 0), -KEYMIX_EINVAL);
	KUNIT_EXPECT_EQ(test, keymix_place_parse(&place, "fpga:1", 6), -KEYMIX_EINVAL);
}

static void a_negative_length_or_size_is_refused(struct kunit *test)
{
	struct keymix_place place = { KEYMIX_GPU, 1 };
	char text[KEYMIX_PLACE_TEXT_SIZE];

	KUNIT_EXPECT_EQ(test, keymix_place_parse(&place, "gpu", -22), -KEYMIX_EINVAL);
	KUNIT_EXPECT_EQ(test, keymix_place_parse_named(&place, "gpu", 3, names, -1),
			-KEYMIX_EINVAL);
	KUNIT_EXPECT_EQ(test, keymix_place_format(&place, text, -22), -KEYMIX_EINVAL);
}

static void a_users_name_wins_over_cuda_and_over_an_index(struct kunit *test)
{
	static const char *const own_cuda[] = { "cuda" };
	struct keymix_place place;

	KUNIT_EXPECT_TRUE(test, reads_as("spi3", KEYMIX_USER_KIND + 8, 0));
	KUNIT_EXPECT_TRUE(test, reads_as("spi3:1", KEYMIX_USER_KIND + 8, 1));
	KUNIT_EXPECT_TRUE(test, reads_as("spi4", KEYMIX_SPI, 4));
	KUNIT_EXPECT_TRUE(test, reads_as("rs485", KEYMIX_USER_KIND + 7, 0));
	KUNIT_EXPECT_TRUE(test, reads_as("rs485-1", KEYMIX_USER_KIND + 7, 1));
	KUNIT_EXPECT_TRUE(test, is_refused("rs4851", KEYMIX_EINVAL));
	KUNIT_EXPECT_TRUE(test, reads_as("FPGAPlace(2)", KEYMIX_USER_KIND, 2));

	KUNIT_ASSERT_EQ(test, keymix_place_parse_named(&place, "cuda:1", 6, own_cuda, 1), 0);
	KUNIT_EXPECT_EQ(test, place.kind, KEYMIX_USER_KIND);
	KUNIT_EXPECT_EQ(test, keymix_place_parse_no_cuda(&place, "cuda:1", 6, own_cuda, 1), 0);
	KUNIT_EXPECT_EQ(test, keymix_place_parse_no_cuda(&place, "cuda:1", 6, NULL, 0),
			-KEYMIX_EINVAL);
	KUNIT_EXPECT_EQ(test, keymix_place_parse_no_cuda(&place, "CUDAPlace(1)", 12, NULL, 0),
			-KEYMIX_EINVAL);
}

static uint32_t kind_of(const char *name)
{
	return keymix_place_kind(name, length_of(name), names, ARRAY_SIZE(names));
}

static void a_kind_is_found_only_by_its_whole_name(struct kunit *test)
{
	static const char *const others[] = { "", " ", "can0", "gpu:0", "cuda", "twin", "a b" };

	KUNIT_EXPECT_EQ(test, kind_of(" GPU\n"), KEYMIX_GPU);
	KUNIT_EXPECT_EQ(test, kind_of("rs485"), KEYMIX_USER_KIND + 7);
	for (uint32_t i = 0; i < ARRAY_SIZE(others); i++)
		KUNIT_EXPECT_EQ(test, kind_of(others[i]), 0);
}

static void the_text_needs_no_terminator(struct kunit *test)
{
	struct keymix_place place;

	KUNIT_ASSERT_EQ(test, keymix_place_parse(&place, "gpu:123", 5), 0);
	KUNIT_EXPECT_EQ(test, place.index, 1);
}

static void users_name_their_own_kinds(struct kunit *test)
{
	static const char *const own_nvme[] = { "nvme" };
	struct keymix_place place;

	KUNIT_EXPECT_TRUE(test, reads_as("nvme:2", KEYMIX_NVME, 2));
	KUNIT_ASSERT_EQ(test, keymix_place_parse_named(&place, "nvme:2", 6, own_nvme, 1), 0);
	KUNIT_EXPECT_EQ(test, place.kind, KEYMIX_USER_KIND);
	KUNIT_EXPECT_TRUE(test, reads_as("fpga:3", KEYMIX_USER_KIND, 3));
	KUNIT_EXPECT_TRUE(test, reads_as("/device:3", KEYMIX_USER_KIND + 2, 3));
	KUNIT_EXPECT_TRUE(test, reads_as("/device:TX-queue_2:4", KEYMIX_USER_KIND + 3, 4));
	KUNIT_EXPECT_TRUE(test, is_refused("twin:0", KEYMIX_EINVAL));
}

static void what_is_written_reads_back(struct kunit *test)
{
	char text[KEYMIX_PLACE_TEXT_SIZE];
	struct keymix_place place;
	uint32_t written = 0;
	uint64_t state = 1;

	for (place.kind = 0; place.kind < KEYMIX_USER_KIND + 10; place.kind++) {
		int32_t length;

		place.index = (uint32_t)keymix_splitmix(&state) >> place.kind % 32;
		length = keymix_place_format_named(&place, text, sizeof(text), names,
						   ARRAY_SIZE(names));
		if (length == -KEYMIX_EINVAL)
			continue;
		KUNIT_EXPECT_EQ(test, length, (int32_t)length_of(text));
		KUNIT_EXPECT_TRUE(test, reads_as(text, place.kind, place.index));
		written++;
	}
	KUNIT_EXPECT_EQ(test, written, KEYMIX_LAST_BUILT_IN + 5);
}

#define EXPECT_NAME(constant, number, name) \
	KUNIT_EXPECT_TRUE(test, reads_as(name ":1", constant, 1));

static void each_built_in_name_reads_as_its_constant(struct kunit *test)
{
	KEYMIX_BUILT_IN_KINDS(EXPECT_NAME)
}

static void a_short_buffer_is_left_alone(struct kunit *test)
{
	static const struct keymix_place place = { KEYMIX_UART, 10 };
	char text[8];

	text[0] = '?';
	KUNIT_EXPECT_EQ(test, keymix_place_format(&place, text, 7), -KEYMIX_ENOSPC);
	KUNIT_EXPECT_EQ(test, text[0], '?');
	KUNIT_EXPECT_EQ(test, keymix_place_format(&place, text, 8), 7);
	KUNIT_EXPECT_STREQ(test, text, "uart:10");
}

SUITE(place, KUNIT_CASE(every_spelling_of_a_place_is_read),
      KUNIT_CASE(an_index_is_exact_or_out_of_range), KUNIT_CASE(anything_else_is_refused),
      KUNIT_CASE(a_negative_length_or_size_is_refused),
      KUNIT_CASE(a_users_name_wins_over_cuda_and_over_an_index),
      KUNIT_CASE(a_kind_is_found_only_by_its_whole_name), KUNIT_CASE(the_text_needs_no_terminator),
      KUNIT_CASE(users_name_their_own_kinds), KUNIT_CASE(what_is_written_reads_back),
      KUNIT_CASE(each_built_in_name_reads_as_its_constant),
      KUNIT_CASE(a_short_buffer_is_left_alone));
