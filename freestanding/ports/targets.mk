# SPDX-License-Identifier: GPL-2.0-only OR MIT
# For each TARGET: its toolchain and flags, which are all that the archive
# needs, and the port and emulator that its programs use.

firmware_targets := cortex-m0 cortex-m3 cortex-m4 cortex-m4f cortex-m7f cortex-m33 \
	rv32i rv32imc avr

# bare QEMU, FLASH, RAM: a board with no C library, whose console is semihosting.
define bare
program_flags := -ffreestanding
link := -nostdlib -Wl,--defsym=port_flash=$2,--defsym=port_ram=$3 \
	-T freestanding/ports/bare/image.ld -lgcc
emulator := qemu-system-$1 -display none -monitor none -serial null -chardev stdio,id=console \
	-semihosting-config enable=on,chardev=console -kernel
endef

# cortex_m CPU AND FLAGS, BOARD, FLASH, RAM. With -icount, an interrupt can land
# on any instruction, and lands on the same ones in every run.
define cortex_m
cross := arm-none-eabi-
flags := -Os -mthumb -mcpu=$1
port := bare cortex-m
# Copies through the FPU would make an interrupt save its registers.
gcc_core_flags := -mgeneral-regs-only
$(call bare,arm -icount shift=6 -M $2,$3,$4)
endef

# Linker scripts tend to put small constants in RAM, so there are none.
define riscv
cross := riscv64-unknown-elf-
flags := -Os -march=$1 -mabi=ilp32 -msmall-data-limit=0
port := bare riscv
$(call bare,riscv32 -M virt -bios none,0x80000000,0x80100000)
endef

hard_float := -mfloat-abi=hard -mfpu
target.cortex-m0 = $(call cortex_m,cortex-m0,microbit,0,0x20000000)
target.cortex-m3 = $(call cortex_m,cortex-m3,mps2-an385,0,0x20000000)
target.cortex-m4 = $(call cortex_m,cortex-m4,mps2-an386,0,0x20000000)
target.cortex-m4f = $(call cortex_m,cortex-m4 $(hard_float)=fpv4-sp-d16,mps2-an386,0,0x20000000)
target.cortex-m7f = $(call cortex_m,cortex-m7 $(hard_float)=fpv5-sp-d16,mps2-an500,0,0x20000000)
target.cortex-m33 = $(call cortex_m,cortex-m33,mps2-an505,0x10000000,0x38000000)
target.rv32i = $(call riscv,rv32i)
target.rv32imc = $(call riscv,rv32imc)

# The archive suits every part of this one's architecture, avr5.
define target.avr
cross := avr-
flags := -Os -mmcu=atmega644
port := avr
emulator_program := build/avr/simulate
emulator := build/avr/simulate atmega644
endef

define target.host
flags := -O2 -fPIC
port := host
endef

# The last three are for the tests.
define target.rv64imac
cross := riscv64-unknown-elf-
flags := -O2 -march=rv64imac -mabi=lp64 -mcmodel=medany -msmall-data-limit=0
port := bare riscv
$(call bare,riscv64 -M virt -bios none,0x80000000,0x80100000)
endef

define target.sanitized
flags := -O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all
port := host
endef

define target.s390x
cross := s390x-linux-gnu-
flags := -O2
port := host
link := -static
emulator := qemu-s390x
endef
