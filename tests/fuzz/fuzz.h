/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef KEYMIX_FUZZ_H
#define KEYMIX_FUZZ_H

#include <assert.h>
#include <keymix/keymix.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
