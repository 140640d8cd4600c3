// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include <bare/bare.h>

/* A trap vector is aligned to 4. The three instructions of a semihosting call share a page. */
__asm__(".option push\n"
	".option norvc\n"
	".option norelax\n"
	".option arch, +zicsr\n"
	".pushsection .reset, \"ax\"\n"
	".globl port_reset, port_semihost\n"
	"port_reset:\n"
	"	la sp, port_stack_top\n"
	"	la t0, 1f\n"
	"	csrw mtvec, t0\n"
	"	tail port_start\n"
	"1:	la sp, port_stack_top\n"
	"	tail port_fault\n"
	"port_semihost:\n"
	"	slli zero, zero, 0x1f\n"
	"	ebreak\n"
	"	srai zero, zero, 7\n"
	"	ret\n"
	".popsection\n"
	".option pop\n");
