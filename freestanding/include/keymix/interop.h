/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef KEYMIX_INTEROP_H
#define KEYMIX_INTEROP_H

#include <keymix/detail/arguments.h>

KEYMIX_BEGIN_DECLS

/**
 * DOC: Other systems' values
 *
 * For code that must agree with Horovod, protobuf's C# runtime or PaddlePaddle.
 * The first two collide on small, ordinary keys, so use them for nothing else.
 * No call here can fail, and each may run in any context. As in hash.h, a call
 * warns at compile time if a float or a wider variable would lose bits.
 */

/* 2^32 over the golden ratio, which Horovod also uses where size_t has 64 bits. */
#define KEYMIX_HOROVOD_STEP(seed, element) \
	((seed) ^ ((element) + 0x9e3779b9U + ((seed) << 6) + ((seed) >> 2)))

/**
 * keymix_horovod_combine() - Horovod's hash_one, which is Boost's hash_combine before 1.81
 * @seed: 0, or the result so far
 * @element: an integer as C converts it, or the hash of a string or an inner container
 *
 * keymix_horovod_combine32() is the same where size_t has 32 bits.
 *
 * Context: Any.
 * Return: The result with @element.
 */
KEYMIX_ALWAYS_INLINE uint64_t keymix_horovod_combine(uint64_t seed, uint64_t element)
{
	return KEYMIX_HOROVOD_STEP(seed, element);
}

KEYMIX_ALWAYS_INLINE uint32_t keymix_horovod_combine32(uint32_t seed, uint32_t element)
{
	return KEYMIX_HOROVOD_STEP(seed, element);
}

/**
 * keymix_horovod_tuple() - Horovod's hash of a tuple, or of a vector of anything
 * @elements: each as keymix_horovod_combine() takes it
 * @count: their number
 *
 * keymix_horovod_tuple32() is the same where size_t has 32 bits, and so uses
 * the low half of each element.
 *
 * Context: Any. Linear in @count.
 * Return: The hash.
 */
uint64_t keymix_horovod_tuple(const uint64_t *elements, uintptr_t count);
uint32_t keymix_horovod_tuple32(const uint64_t *elements, uintptr_t count);

/**
 * keymix_horovod_vector() - Horovod's hash of a std::vector<int32_t>, such as a list of devices
 * @values: the elements
 * @count: their number
 *
 * keymix_horovod_vector32() is the same where size_t has 32 bits.
 *
 * Context: Any. Linear in @count.
 * Return: The hash.
 */
uint64_t keymix_horovod_vector(const int32_t *values, uintptr_t count);
uint32_t keymix_horovod_vector32(const int32_t *values, uintptr_t count);

/**
 * DOC: protobuf's C# GetHashCode
 *
 * A message's hash is KEYMIX_CSHARP_MESSAGE, XOR the part of each field that is
 * present. A plain field is present unless it is zero, -0.0 or empty.
 *
 * * bool, enum or 32-bit integer: its bits, with no zigzag
 * * 64-bit integer or double: keymix_csharp_fold()
 * * float: keymix_csharp_float()
 * * string: its hash in that .NET process
 * * bytes: keymix_csharp_bytes()
 * * message: its hash
 * * repeated: keymix_csharp_repeated()
 * * map: the XOR of keymix_csharp_entry() over the entries
 * * oneof: keymix_csharp_oneof()
 * * unknown fields, if any: KEYMIX_CSHARP_MESSAGE, XOR keymix_csharp_unknown() of each number
 */
#define KEYMIX_CSHARP_MESSAGE 1U

/**
 * keymix_csharp_fold() - the part of a 64-bit integer or of a double
 * @bits: the integer or the double
 *
 * Context: Any.
 * Return: The part.
 */
KEYMIX_ALWAYS_INLINE uint32_t keymix_csharp_fold(uint64_t bits)
{
	return (uint32_t)bits ^ (uint32_t)(bits >> 32);
}

/**
 * keymix_csharp_float() - the part of a float, which C# widens to a double
 * @bits: the float, or an integer that holds its bits
 *
 * Context: Any. No floating-point instruction.
 * Return: The part.
 */
uint32_t keymix_csharp_float(uint32_t bits);

/**
 * keymix_csharp_float_element() - the part of a float in a repeated field
 * @bits: the float, or an integer that holds its bits
 *
 * keymix_csharp_double_element() is the same for a double.
 * Here a float is not widened, -0.0 counts as 0.0, and a NaN as +infinity.
 *
 * Context: Any. No floating-point instruction.
 * Return: The part.
 */
uint32_t keymix_csharp_float_element(uint32_t bits);
uint32_t keymix_csharp_double_element(uint64_t bits);

/**
 * keymix_csharp_bytes() - the part of a bytes field
 * @data: the bytes
 * @length: their number
 *
 * Context: Any. Linear in @length.
 * Return: The part.
 */
uint32_t keymix_csharp_bytes(const void *data, uintptr_t length);
KEYMIX_REFUSE_FLASH_TEXT(keymix_csharp_bytes, )

/**
 * keymix_csharp_repeated() - the part of a repeated field
 * @parts: the part of each element
 * @count: their number
 *
 * Context: Any. Linear in @count.
 * Return: The part.
 */
uint32_t keymix_csharp_repeated(const uint32_t *parts, uintptr_t count);

/**
 * keymix_csharp_entry() - the part of one entry of a map
 * @key: the key's part
 * @value: the value's part, as for a single field
 *
 * Context: Any.
 * Return: The part.
 */
KEYMIX_ALWAYS_INLINE uint32_t keymix_csharp_entry(uint32_t key, uint32_t value)
{
	return 31 * key + value;
}

/**
 * keymix_csharp_oneof() - the part of a oneof that is set
 * @number: the field number of its member
 * @member: the member's part
 *
 * Context: Any.
 * Return: The part.
 */
KEYMIX_ALWAYS_INLINE uint32_t keymix_csharp_oneof(uint32_t number, uint32_t member)
{
	return number ^ member;
}

/**
 * struct keymix_csharp_list - the unknown values of one field number and wire type
 * @parts: the part of each value; a group's is that of a set of unknown fields
 * @count: their number, which may be 0
 */
struct keymix_csharp_list {
	const uint32_t *parts;
	uintptr_t count;
};

/**
 * keymix_csharp_unknown() - the part of one unknown field number
 * @number: that number
 * @lists: five lists: its varints, fixed32s, fixed64s, byte strings and groups
 *
 * Context: Any. Linear in the lists.
 * Return: The part.
 */
uint32_t keymix_csharp_unknown(uint32_t number, const struct keymix_csharp_list *lists);

KEYMIX_END_DECLS

/* Each call that takes a number, with the checks of detail/arguments.h. */
#define keymix_horovod_combine(seed, element) \
	keymix_horovod_combine(KEYMIX_HASH_ARG(8, seed), KEYMIX_HASH_ARG(8, element))
#define keymix_horovod_combine32(seed, element) \
	keymix_horovod_combine32(KEYMIX_HASH_ARG(4, seed), KEYMIX_HASH_ARG(4, element))
#define keymix_csharp_fold(bits) keymix_csharp_fold(KEYMIX_F64_ARG(bits))
#define keymix_csharp_float(bits) keymix_csharp_float(KEYMIX_F32_ARG(bits))
#define keymix_csharp_float_element(bits) keymix_csharp_float_element(KEYMIX_F32_ARG(bits))
#define keymix_csharp_double_element(bits) keymix_csharp_double_element(KEYMIX_F64_ARG(bits))
#define keymix_csharp_entry(key, value) \
	keymix_csharp_entry(KEYMIX_HASH_ARG(4, key), KEYMIX_HASH_ARG(4, value))
#define keymix_csharp_oneof(number, member) \
	keymix_csharp_oneof(KEYMIX_INTEGER_ARG(4, number), KEYMIX_HASH_ARG(4, member))
#define keymix_csharp_unknown(number, ...) \
	keymix_csharp_unknown(KEYMIX_INTEGER_ARG(4, number), __VA_ARGS__)

/* clang-format off */

/**
 * DOC: PaddlePaddle's keys
 *
 * Each macro is the fields of a key: after KEYMIX_KEY(phi_place,
 * KEYMIX_PADDLE_PHI_PLACE), phi_place_value() is Paddle's value bit for bit,
 * and phi_place_pack() refuses what Paddle would wrap or spill.
 *
 * * KEYMIX_PADDLE_PLACE: kind, device; its early place hash, (kind << 8) + device
 * * KEYMIX_PADDLE_KERNEL: library, layout, dtype, kind; its early kernel hash
 * * KEYMIX_PADDLE_OP_KERNEL: custom, library, layout, dtype, kind; the later OpKernelType
 * * KEYMIX_PADDLE_PHI_PLACE: type, custom, device; phi's Place
 * * KEYMIX_PADDLE_PHI_KERNEL: dtype, layout, backend; phi's KernelKey
 */
#define KEYMIX_PADDLE_PLACE (uint8_t, kind, 8), (uint8_t, device, 8)
#define KEYMIX_PADDLE_KERNEL \
	(uint8_t, library, 8), (uint8_t, layout, 8), (uint8_t, dtype, 8), (uint8_t, kind, 8)
#define KEYMIX_PADDLE_OP_KERNEL                                                               \
	(uint8_t, custom, 4), (uint8_t, library, 4), (uint8_t, layout, 4), (uint8_t, dtype, 8), \
	(uint8_t, kind, 4)
#define KEYMIX_PADDLE_PHI_PLACE (uint8_t, type, 8), (uint8_t, custom, 8), (int8_t, device, 8)
#define KEYMIX_PADDLE_PHI_KERNEL (uint8_t, dtype, 8), (uint8_t, layout, 4), (uint8_t, backend, 8)

/* clang-format on */

#endif
