/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* A naive model of a map: an array of what each numbered key should hold. */
#ifndef KEYMIX_MAP_MODEL_H
#define KEYMIX_MAP_MODEL_H

#include <keymix/map.h>

#define MODEL_KEYS 64U

/* For each key, 0 if it is absent, or the stamp from which its value is made. */
struct model {
	uint8_t stamps[MODEL_KEYS];
	uint32_t count;
};

enum { MODEL_INSERT, MODEL_SET, MODEL_REMOVE, MODEL_AT_OR_INSERT, MODEL_TAKE, MODEL_VERBS };

KEYMIX_INLINE void model_clear(struct model *model)
{
	for (uint32_t n = 0; n < MODEL_KEYS; n++)
		model->stamps[n] = 0;
	model->count = 0;
}

/* Apply an update to the model, and return what the map must. */
KEYMIX_INLINE int32_t model_update(struct model *model, uint32_t capacity, uint32_t verb,
				   uint32_t n, uint8_t stamp)
{
	bool present = model->stamps[n], removes = verb == MODEL_REMOVE || verb == MODEL_TAKE;

	if (removes && !present)
		return -KEYMIX_ENOENT;
	if (verb == MODEL_INSERT && present)
		return -KEYMIX_EEXIST;
	if (verb == MODEL_AT_OR_INSERT && present)
		return 0;
	if (!present && model->count == capacity)
		return -KEYMIX_ENOSPC;
	model->stamps[n] = removes ? 0 : stamp;
	model->count += !present - removes;
	return 0;
}

/* Every byte of a value depends on its key and its stamp, so a torn one shows. */
KEYMIX_INLINE void model_value(void *value, uint32_t size, uint32_t n, uint8_t stamp)
{
	for (uint32_t i = 0; i < size; i++)
		((uint8_t *)value)[i] = (uint8_t)(stamp + i * (2 * n + 1));
}

/* The stamp of a whole value of key @n, or -1. */
KEYMIX_INLINE int32_t model_stamp(const void *value, uint32_t size, uint32_t n)
{
	const uint8_t *bytes = (const uint8_t *)value;

	for (uint32_t i = 0; i < size; i++)
		if (bytes[i] != (uint8_t)(bytes[0] + i * (2 * n + 1)))
			return -1;
	return bytes[0] ? bytes[0] : -1;
}

#endif
