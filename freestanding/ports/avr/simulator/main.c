// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Runs an AVR program in simavr: "simulate PART PROGRAM". Unlike simavr's own
 * command, it passes the exit status on, and fails if the stack reaches the data.
 * It prints what goes to the port's console or to the first serial port.
 */
#include <simavr/avr_uart.h>
#include <simavr/sim_avr.h>
#include <simavr/sim_elf.h>
#include <simavr/sim_io.h>
#include <stdio.h>
#include <stdlib.h>

#include "../console.h"

/* The stack pointer is set in three instructions, and means nothing until the last. */
#define SETTLED 3

static void on_write(avr_t *avr, avr_io_addr_t address, uint8_t value, void *unused)
{
	(void)avr;
	(void)unused;
	if (address == CONSOLE_EXIT)
		exit(value);
	putchar(value);
}

static void on_serial(avr_irq_t *irq, uint32_t value, void *unused)
{
	(void)irq;
	(void)unused;
	putchar(value);
}

static void log_errors(avr_t *avr, const int level, const char *format, va_list arguments)
{
	(void)avr;
	if (level == LOG_ERROR)
		vfprintf(stderr, format, arguments);
}

int main(int argc, char **argv)
{
	static elf_firmware_t firmware;
	uint32_t data_end, steps_in_data = 0, serial_flags = 0;
	avr_t *avr;

	setlinebuf(stdout);
	avr_global_logger_set(log_errors);
	avr = argc == 3 ? avr_make_mcu_by_name(argv[1]) : NULL;
	if (!avr || elf_read_firmware(argv[2], &firmware)) {
		fprintf(stderr, "usage: %s PART PROGRAM\n", argv[0]);
		return EXIT_FAILURE;
	}
	avr_init(avr);
	avr_load_firmware(avr, &firmware);
	avr_register_io_write(avr, CONSOLE_CHARACTER, on_write, NULL);
	avr_register_io_write(avr, CONSOLE_EXIT, on_write, NULL);
	/* With no flags, simavr neither logs the serial port nor sleeps while it is polled. */
	avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &serial_flags);
	avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUTPUT),
				on_serial, NULL);
	data_end = avr->ioend + firmware.datasize + firmware.bsssize;

	while (steps_in_data < SETTLED && avr_run(avr) == cpu_Running) {
		uint32_t stack = avr->data[R_SPH] << 8 | avr->data[R_SPL];

		steps_in_data = stack < data_end || stack > avr->ramend ? steps_in_data + 1 : 0;
	}
	printf("# %s at 0x%x\n",
	       steps_in_data < SETTLED ? "the core stopped" : "the stack overflowed", avr->pc);
	return EXIT_FAILURE;
}
