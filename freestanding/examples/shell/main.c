// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * A command shell for a UART, with its words in flash. The emulated boards take no
 * input, so a timer interrupt plays the receiver's part and types a short session.
 */
#include <port.h>

/* A part of the line, with no NUL after it. */
struct span {
	const char *text;
	uintptr_t length;
};

typedef void (*command_handler)(struct span *arguments);

static void on_help(struct span *arguments);
static void on_led(struct span *arguments);
static void on_status(struct span *arguments);
static void on_quit(struct span *arguments);

/* The build generates this from commands.list.c. */
#include "commands.inc"

static bool led_is_on;

static struct span take_word(struct span *rest)
{
	struct span word;

	for (; rest->length && *rest->text == ' '; rest->length--)
		rest->text++;
	word.text = rest->text;
	for (; rest->length && *rest->text != ' '; rest->length--)
		rest->text++;
	word.length = (uintptr_t)(rest->text - word.text);
	return word;
}

static void on_help(struct span *arguments)
{
	struct commands_string name;

	(void)arguments;
	port_print("commands:");
	for (uint32_t cursor = 0; commands_next(&commands, &cursor, &name, NULL);) {
		port_print(" ");
		port_print(name.text);
	}
	port_print("\n");
}

static void on_led(struct span *arguments)
{
	struct span word = take_word(arguments);

	if (!switches_find(&switches, word.text, word.length, &led_is_on))
		port_print("usage: led on|off\n");
}

static void on_status(struct span *arguments)
{
	(void)arguments;
	port_print(led_is_on ? "the led is on\n" : "the led is off\n");
}

static void on_quit(struct span *arguments)
{
	(void)arguments;
	port_exit(0);
}

static void run_line(const char *text, uintptr_t length)
{
	struct span rest = { text, length }, word = take_word(&rest);
	command_handler handler;

	if (commands_find(&commands, word.text, word.length, &handler))
		handler(&rest);
	else if (word.length)
		port_print("unknown command; try help\n");
}

/* The receiver's data register, or 0 while it is empty. */
static char received;

void port_tick(void)
{
	static const char *typed = "help\rLED  On\r\nstatus\rled dim\rstat\rquit\r";

	KEYMIX_STORE(&received, *typed++);
}

static char read_character(void)
{
	KEYMIX_STORE(&received, 0);
	port_timer_arm(100);
	while (!KEYMIX_LOAD(&received))
		;
	return received;
}

/* Echo a line and return its length. The part that does not fit is counted and dropped. */
static uintptr_t read_line(char *line, uintptr_t size)
{
	for (uintptr_t length = 0;;) {
		char echo[2] = { read_character(), '\0' };

		if (echo[0] == '\r')
			return length;
		if (echo[0] == '\n')
			continue;
		port_print(echo);
		if (length < size)
			line[length] = echo[0];
		length += length <= size;
	}
}

int main(void)
{
	for (;;) {
		char line[32];
		uintptr_t length;

		port_print("> ");
		length = read_line(line, sizeof(line));
		port_print("\n");
		if (length > sizeof(line))
			port_print("the line is too long\n");
		else
			run_line(line, length);
	}
}
