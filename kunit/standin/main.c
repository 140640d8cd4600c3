// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Runs a program's one suite, and reports in TAP through its port. */
#include <keymix/detail/copy.h>
#include <kunit/test.h>
#include <port.h>

#if !__STDC_HOSTED__
/* For the suites' own initializers. checks/freestanding.sh shows that keymix needs neither. */
void *memcpy(void *to, const void *from, size_t size)
{
	keymix_copy(to, from, size, 1, KEYMIX_PRIVATE);
	return to;
}

void *memset(void *to, int byte, size_t size)
{
	while (size--)
		((uint8_t *)to)[size] = byte;
	return to;
}
#endif

bool kunit_check(struct kunit *test, bool holds, uint16_t line)
{
	if (!holds && test->failures++ < 5) {
		port_print("# failed at line ");
		port_print_number(line, 10);
		port_print("\n");
	}
	return holds;
}

bool kunit_same_text(const char *a, const char *b)
{
	for (; *a && *a == *b; a++)
		b++;
	return *a == *b;
}

void kunit_abort(void)
{
	port_print("not ok - an assertion ended the suite\n");
	port_exit(1);
}

static bool load_case(struct kunit_case *one, uint32_t i)
{
	keymix_copy_flash(one, &kunit_only_suite->test_cases[i], sizeof(*one), 1);
	return one->run_case;
}

int main(void)
{
	uint32_t planned = 0, failed = 0;
	struct kunit_case one;

	while (load_case(&one, planned))
		planned++;
	port_print("1..");
	port_print_number(planned, 10);
	port_print("\n");

	for (uint32_t i = 0; load_case(&one, i); i++) {
		struct kunit test = { 0 };

		one.run_case(&test);
		failed += test.failures != 0;
		port_print(test.failures ? "not ok - " : "ok - ");
		port_print(one.name);
		port_print("\n");
	}
	return failed != 0;
}
