// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include <bare/bare.h>

#define SET_REGISTER(address, value) KEYMIX_STORE((uint32_t *)(address), value)
#define SYST_CSR 0xe000e010
#define SYST_RVR 0xe000e014
#define SYST_CVR 0xe000e018
#define SYST_INTERRUPT_ON_CORE_CLOCK 7
#define ICSR 0xe000ed04
#define ICSR_UNPEND_SYSTICK 0x02000000
#define CPACR 0xe000ed88
#define CPACR_FPU 0x00f00000

void port_semihost(uint32_t operation, const void *argument)
{
	register uint32_t r0 __asm__("r0") = operation;
	register const void *r1 __asm__("r1") = argument;

	__asm__ __volatile__("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
}

void port_reset(void)
{
#ifdef __ARM_FP
	SET_REGISTER(CPACR, CPACR_FPU);
	__asm__ __volatile__("dsb\n\tisb" : : : "memory");
#endif
	port_start();
}

void port_timer_arm(uint16_t cycles)
{
	SET_REGISTER(SYST_RVR, cycles);
	SET_REGISTER(SYST_CVR, 0);
	SET_REGISTER(SYST_CSR, SYST_INTERRUPT_ON_CORE_CLOCK);
}

#pragma weak port_tick

static void systick(void)
{
	SET_REGISTER(SYST_CSR, 0);
	/* A short period has run out again by now. */
	SET_REGISTER(ICSR, ICSR_UNPEND_SYSTICK);
	port_tick();
}

static const struct {
	void *stack;
	void (*reset)(void);
	void (*faults[13])(void);
	void (*systick)(void);
} vectors KEYMIX_ATTRIBUTE(__used__, __section__(".reset")) = {
	port_stack_top, port_reset, { port_fault, port_fault }, systick
};
