/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The simulator watches two of the part's general-purpose registers, at these data addresses. */
#ifndef KEYMIX_AVR_CONSOLE_H
#define KEYMIX_AVR_CONSOLE_H

#define CONSOLE_CHARACTER 0x4a
#define CONSOLE_EXIT 0x4b

#endif
