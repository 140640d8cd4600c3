/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The sizes are those of the smallest board, the micro:bit. */
MEMORY
{
	flash (rx) : ORIGIN = port_flash, LENGTH = 256K
	ram (rwx) : ORIGIN = port_ram, LENGTH = 16K
}

ENTRY(port_reset)

SECTIONS
{
	.text : {
		KEEP(*(.reset))
		*(.text .text.* .rodata .rodata.* .srodata .srodata.*)
	} >flash
	.ARM.exidx : { *(.ARM.exidx*) } >flash

	/* At the bottom of RAM, so that an overflow reaches no data. */
	.stack (NOLOAD) : {
		. += 6K;
		port_stack_top = .;
	} >ram

	.data : ALIGN(8) {
		port_data_start = .;
		*(.ramfunc .ramfunc.* .data .data.* .sdata .sdata.*)
		. = ALIGN(8);
		port_data_end = .;
	} >ram AT >flash
	port_data_image = LOADADDR(.data);

	.bss (NOLOAD) : {
		*(.bss .bss.* .sbss .sbss.* COMMON)
		port_bss_end = .;
	} >ram
}
