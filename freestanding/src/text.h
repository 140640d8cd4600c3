/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* place.c still prints this way. */
#include <keymix/detail/text.h>

#define keymix_text_char(text, c) keymix_text_string(text, (char[]){ c, 0 })
#define keymix_text_decimal(text, value) keymix_text_unsigned(text, "", value)
#define keymix_text_fit(print, what, how, buffer, size, enough) \
	__extension__({                                         \
		struct keymix_text t;                           \
		keymix_text_begin(&t, buffer, size, enough);    \
		do                                              \
			print(&t, what, how);                   \
		while (keymix_text_again(&t, buffer, size));    \
		keymix_text_end(&t);                            \
	})
#define keymix_text_write(...) keymix_text_fit(__VA_ARGS__, 64)
