# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Builds for one TARGET, from the top of the checkout:
#
#   build/TARGET/libkeymix.a    the archive
#   build/TARGET/PATH.elf       PATH.c, linked with the archive and the target's port
#   emulator                    prints the command that runs such a program

MAKEFLAGS += --no-builtin-rules --no-builtin-variables --no-print-directory
.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: emulator FORCE

include freestanding/ports/targets.mk

out := build/$(TARGET)
cross := $(or $(CROSS_COMPILE),$(cross))
cc := $(or $(CC),$(cross)gcc) -std=gnu11 -Wall -Wextra -Werror -g -ffile-prefix-map=$(CURDIR)=. \
	-ffunction-sections -fdata-sections -Ifreestanding/include $(flags) $(CFLAGS)
core := $(patsubst %.c,$(out)/%.o,$(sort $(wildcard freestanding/src/*.c)))
port_objects := $(patsubst %.c,$(out)/%.o,$(wildcard $(port:%=freestanding/ports/%/*.c)))

$(out)/libkeymix.a: $(core)
	@rm -f $@
	@$(cross)ar rcsD $@ $^

$(core): private own := -std=c11 -pedantic -ffreestanding -fno-stack-protector
own := $(program_flags) -Ifreestanding/ports -Ikunit/standin -I$(out)

$(out)/%.o: %.c $(out)/flags
	@mkdir -p $(@D)
	@$(cc) $(own) -MMD -MP -c $< -o $@

$(out)/%.elf: $(out)/%.o $(port_objects) $(out)/libkeymix.a $(wildcard freestanding/ports/*.ld)
	@$(cc) $(filter %.o,$^) $(out)/libkeymix.a -Wl,--gc-sections $(link) -o $@

$(patsubst %.c,$(out)/%.elf,$(wildcard kunit/*/*_test.c)): $(out)/kunit/standin/main.o

# Touched only when the flags change, which then rebuilds everything.
$(out)/flags: export command = $(cc) $(program_flags) $(link)
$(out)/flags: FORCE
	@mkdir -p $(@D)
	@echo "$$command" | cmp -s - $@ || echo "$$command" >$@

emulator:
	@echo $(emulator)

-include $(shell find $(out) -name '*.d' 2>/dev/null)
