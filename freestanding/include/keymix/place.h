/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef KEYMIX_PLACE_H
#define KEYMIX_PLACE_H

#include <keymix/types.h>

KEYMIX_BEGIN_DECLS

/**
 * struct keymix_place - a kind of device and a number, such as gpu:1
 * @kind: KEYMIX_CPU and so on, or a user's kind
 * @index: any number
 *
 * KEYMIX_BUILT_IN_KINDS lists the built-in kinds. Each has a constant such as
 * KEYMIX_GPU, and keeps its number in every release. 0 is no kind. Users number
 * theirs from KEYMIX_USER_KIND to KEYMIX_MAX_KIND.
 */
struct keymix_place {
	uint32_t kind;
	uint32_t index;
};

/* Each kind's constant, number and name in lower case. A new kind takes the next number. */
#define KEYMIX_BUILT_IN_KINDS(X)     \
	X(KEYMIX_CPU, 1, "cpu")      \
	X(KEYMIX_NODE, 2, "node")    \
	X(KEYMIX_GPU, 3, "gpu")      \
	X(KEYMIX_ACCEL, 4, "accel")  \
	X(KEYMIX_NET, 5, "net")      \
	X(KEYMIX_DMA, 6, "dma")      \
	X(KEYMIX_UART, 7, "uart")    \
	X(KEYMIX_SPI, 8, "spi")      \
	X(KEYMIX_I2C, 9, "i2c")      \
	X(KEYMIX_CAN, 10, "can")     \
	X(KEYMIX_GPIO, 11, "gpio")   \
	X(KEYMIX_ADC, 12, "adc")     \
	X(KEYMIX_DAC, 13, "dac")     \
	X(KEYMIX_PWM, 14, "pwm")     \
	X(KEYMIX_TIMER, 15, "timer") \
	X(KEYMIX_USB, 16, "usb")     \
	X(KEYMIX_NVME, 17, "nvme")

/* C++ would warn of an enumerator beside an integer, as in "fast ? KEYMIX_GPU : kind". */
#ifdef __cplusplus
#define KEYMIX_KIND_CONSTANT(constant, number, name) constexpr unsigned int constant = (number);
#else
#define KEYMIX_KIND_CONSTANT(constant, number, name) enum { constant = (number) };
#endif
KEYMIX_BUILT_IN_KINDS(KEYMIX_KIND_CONSTANT)

#define KEYMIX_COUNT_KIND(constant, number, name) 1U +
#define KEYMIX_LAST_BUILT_IN (KEYMIX_BUILT_IN_KINDS(KEYMIX_COUNT_KIND) 0U)

#define KEYMIX_USER_KIND 256U
#define KEYMIX_MAX_KIND 65535U

/* The longest name of a kind, and the room for any place as text. */
#define KEYMIX_KIND_NAME_MAX 31U
#define KEYMIX_PLACE_TEXT_SIZE (KEYMIX_KIND_NAME_MAX + 12)

/**
 * keymix_place_parse_named() - read a place that may be of a user's kind
 * @place: receives it
 * @text: as for keymix_place_parse()
 * @length: the length of @text
 * @names: element i names kind KEYMIX_USER_KIND + i, or is NULL
 * @count: the number of @names
 *
 * A name is a letter and then letters, digits, '_' or '-', of at most
 * KEYMIX_KIND_NAME_MAX characters. Letter case does not count. A user's name
 * wins over "cuda", over "nvme" and over reading its end as an index: with a
 * kind named "can0", the text "can0" is index 0 of that kind. After a name that
 * ends in a digit, the index needs a separator, as in "rs485-1".
 *
 * Context: Any. Linear in @length and @count.
 * Return: As keymix_place_parse(). A name that two kinds have gives -KEYMIX_EINVAL.
 */
KEYMIX_MUST_CHECK int32_t keymix_place_parse_named(struct keymix_place *place, const char *text,
						   uintptr_t length, const char *const *names,
						   uintptr_t count);

/**
 * keymix_place_parse_no_cuda() - read a place where GPUs are not numbered as CUDA numbers them
 * @place: receives it
 * @text: as for keymix_place_parse(), but "cuda" does not stand for gpu
 * @length: the length of @text
 * @names: as for keymix_place_parse_named()
 * @count: the number of @names
 *
 * Context: Any. Linear in @length and @count.
 * Return: As keymix_place_parse_named().
 */
KEYMIX_MUST_CHECK int32_t keymix_place_parse_no_cuda(struct keymix_place *place, const char *text,
						     uintptr_t length, const char *const *names,
						     uintptr_t count);

/**
 * keymix_place_kind() - find a kind by its name
 * @name: the name alone, in any letter case, with or without blanks around it; it needs no NUL
 * @length: the length of @name
 * @names: as for keymix_place_parse_named()
 * @count: the number of @names
 *
 * Context: Any. Linear in @length and @count.
 * Return: The kind, or 0 if none has that name or two have.
 */
uint32_t keymix_place_kind(const char *name, uintptr_t length, const char *const *names,
			   uintptr_t count);

/**
 * keymix_place_format_named() - write a place that may be of a user's kind
 * @place: the place
 * @text: receives the text and a NUL
 * @size: the room at @text
 * @names: as for keymix_place_parse_named()
 * @count: the number of @names
 *
 * Context: Any. Linear in @count.
 * Return: As keymix_place_format(). A name that could not be read back gives -KEYMIX_EINVAL.
 */
KEYMIX_MUST_CHECK int32_t keymix_place_format_named(const struct keymix_place *place, char *text,
						    uintptr_t size, const char *const *names,
						    uintptr_t count);

/**
 * keymix_place_parse() - read a place of a built-in kind
 * @place: receives it
 * @text: one of the forms below; it needs no NUL
 * @length: the length of @text
 *
 * * as people type it: "gpu:1", "GPU 1", "can0", "i2c1", "spi-2", and "gpu" for gpu:0
 * * as PyTorch, TVM and MXNet print it: "cuda:1", "cuda(1)", "gpu(1)"
 * * as PaddlePaddle does: "Place(gpu:1)", "CUDAPlace(1)", "CPUPlace"
 * * as TensorFlow does: "/gpu:1", "/device:GPU:1", "/physical_device:GPU:1" and
 *   "/job:localhost/replica:0/task:0/device:GPU:1", with or without the first slash
 *
 * "cuda" stands for gpu. Any letter case will do. Blanks and line ends may stand
 * around any part, and a UTF-8 byte order mark in front. The index is decimal.
 *
 * Context: Any. Linear in @length.
 * Return: 0, -KEYMIX_ERANGE if the index is over 4294967295, or -KEYMIX_EINVAL
 * for an unknown kind, a sign, trailing text, another job, replica or task, a
 * negative @length or any other form.
 */
KEYMIX_ALWAYS_INLINE KEYMIX_MUST_CHECK int32_t keymix_place_parse(struct keymix_place *place,
								  const char *text,
								  uintptr_t length)
{
	return keymix_place_parse_named(place, text, length, NULL, 0);
}

/**
 * keymix_place_format() - write a place of a built-in kind, such as "gpu:1"
 * @place: the place
 * @text: receives the text and a NUL
 * @size: the room at @text; KEYMIX_PLACE_TEXT_SIZE is always enough
 *
 * Context: Any. Linear in the text's length; no division.
 * Return: The length of the text, -KEYMIX_EINVAL if the kind has no name or
 * @size is negative, or -KEYMIX_ENOSPC if the text does not fit.
 */
KEYMIX_ALWAYS_INLINE KEYMIX_MUST_CHECK int32_t keymix_place_format(const struct keymix_place *place,
								   char *text, uintptr_t size)
{
	return keymix_place_format_named(place, text, size, NULL, 0);
}

KEYMIX_END_DECLS

#endif
