/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Declares the layout that LAYOUT, SIZE, NUMBERING and FIELDS describe, and its test. */

/* clang-format off */
DECLARE(LAYOUT, SIZE, NUMBERING FIELDS(DECLARE_NUMBER, DECLARE_ARRAY));

static const struct model_field OF_LAYOUT(fields)[] KEYMIX_FLASH = {
	FIELDS(MODEL_NUMBER, MODEL_ARRAY)
};

static int32_t OF_LAYOUT(unpack_all)(void *members, const void *bytes, uintptr_t length)
{
	return OF_LAYOUT(unpack)(members, bytes, length);
}

static int32_t OF_LAYOUT(write_all)(void *bytes, uintptr_t size, const void *members, bool keep)
{
	return keep ? OF_LAYOUT(update)(bytes, size, members) :
		OF_LAYOUT(pack)(bytes, size, members);
}

static void OF_LAYOUT(get_all)(void *members, const void *bytes)
{
	struct LAYOUT *all = members;

	FIELDS(GET_NUMBER, GET_ARRAY)
}

static int32_t OF_LAYOUT(set_all)(void *bytes, const void *members)
{
	const struct LAYOUT *all = members;
	int32_t err = 0;

	FIELDS(SET_NUMBER, SET_ARRAY)
	return err;
}

static void OF_LAYOUT(follows_the_model)(struct kunit *test)
{
	static const struct model_layout layout = {
		SIZE, NUMBERING, ARRAY_SIZE(OF_LAYOUT(fields)), OF_LAYOUT(fields),
		OF_LAYOUT(unpack_all), OF_LAYOUT(write_all), OF_LAYOUT(get_all), OF_LAYOUT(set_all)
	};
	struct LAYOUT members;

	follow_the_model(test, &layout, &members);
}
/* clang-format on */

#undef LAYOUT
#undef SIZE
#undef NUMBERING
#undef FIELDS
