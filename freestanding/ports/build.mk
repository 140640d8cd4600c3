# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Builds for one TARGET, from the top of the checkout:
#
#   build/TARGET/libkeymix.a    the archive
#   build/TARGET/PATH.elf       PATH.c, linked with the archive and the target's port
#   run PROGRAM=PATH            builds that, and runs it in the target's emulator
#   print-NAME                  prints a variable, such as cc or emulator

MAKEFLAGS += --no-builtin-rules --no-print-directory --silent
.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: run FORCE

include freestanding/ports/targets.mk
ifeq ($(target.$(TARGET))$(CROSS_COMPILE)$(findstring command,$(origin CFLAGS)$(origin CC)),)
$(error TARGET '$(TARGET)' is none of: $(firmware_targets) host. \
	For another, give CROSS_COMPILE and CFLAGS too)
endif
flags := -Os
$(eval $(target.$(TARGET)))

out := build/$(TARGET)
cross := $(or $(CROSS_COMPILE),$(cross))
# A CC in the environment is the host's.
compiler := $(if $(findstring command,$(origin CC)),$(CC),$(cross)gcc)
cc := $(compiler) -Wall -Wextra -ffunction-sections -fdata-sections -Ifreestanding/include \
	$(flags) $(CFLAGS)
core_flags := $(if $(findstring gcc,$(compiler)),$(gcc_core_flags))
core := $(patsubst %.c,$(out)/%.o,$(sort $(wildcard freestanding/src/*.c)))
port_files := $(wildcard $(port:%=freestanding/ports/%/*))
port_objects := $(patsubst %.c,$(out)/%.o,$(filter %.c,$(port_files)))

$(out)/libkeymix.a: $(core) freestanding/src
	rm -f $@
	$(cross)ar rcsD $@ $(core)

own = -std=gnu11 -Werror $(program_flags) -Ifreestanding/ports -Ikunit/standin -I$(@D)
$(core): private own = -std=c11 -pedantic -ffreestanding -fno-stack-protector $(core_flags)

$(out)/%.o: %.c $(out)/flags
	mkdir -p $(@D)
	$(cc) $(own) -MMD -MP -c $< -o $@

$(out)/%.elf: $(out)/%.o $(port_objects) $(out)/libkeymix.a $(port_files) | $(emulator_program)
	$(cc) $(filter %.o,$^) $(out)/libkeymix.a -Wl,--gc-sections $(link) -o $@

suites := $(wildcard kunit/suites/*_test.c tests/*/*_test.c build/test/*/*/*_test.c)
$(suites:%.c=$(out)/%.elf): $(out)/kunit/standin/main.o

# Frozen maps. The sources beside NAME.list.c can include NAME.inc.
$(out)/%.inc: $(out)/%.list.o $(out)/freeze
	$(out)/freeze --object $< $@

$(out)/%.list.o: private own += -fno-lto

$(out)/freeze: freestanding/tools/freeze.c $(out)/flags
	gcc -Ifreestanding/include -MMD -MP $< -o $@

beside = $(patsubst %.c,$(out)/%.o,$(filter-out %.list.c,$(wildcard $(dir $1)*.c)))
$(foreach list,$(wildcard freestanding/examples/*/*.list.c bench/*/*.list.c), \
	$(eval $(call beside,$(list)): $(out)/$(list:.list.c=.inc)))

-include freestanding/examples/import/headers.mk

build/avr/simulate: freestanding/ports/avr/simulator/main.c freestanding/ports/avr/console.h
	mkdir -p $(@D)
	gcc -O2 -Wall -Wextra -Werror $< -lsimavr -lelf -o $@

# Touched only when the flags change, which then rebuilds everything.
$(out)/flags: export command = $(cc) $(core_flags) $(program_flags) $(link)
$(out)/flags: FORCE
	mkdir -p $(@D)
	echo "$$command" | cmp -s - $@ || echo "$$command" >$@

run: $(out)/$(PROGRAM).elf
	bash -c '. scripts/lib.sh && unless_hung "$$@"' - $(emulator) $<

print-%:
	echo $($*)

-include $(shell find $(out) -name '*.d' 2>/dev/null)
