# SPDX-License-Identifier: GPL-2.0-only OR MIT

# Outside a kernel tree no .config speaks for keymix.
ifdef KBUILD_EXTMOD
export CONFIG_KEYMIX := m
export CONFIG_KEYMIX_PLACES := m
endif

# Unlike $(src), this is absolute in every kernel and every kind of build.
export KEYMIX_TOP := $(abspath $(dir $(lastword $(MAKEFILE_LIST))))

subdir-ccflags-y := $(addprefix -I,$(KEYMIX_TOP)/freestanding/include \
	$(wildcard $(KEYMIX_TOP)/kmod/include $(KEYMIX_TOP)/kmod/places/include))

obj-$(CONFIG_KEYMIX) += kmod/ kunit/

# A kernel tree needs these two folders only if their options are on.
obj-y += $(if $(CONFIG_KEYMIX_BENCH),bench/kernel/)
obj-y += $(if $(CONFIG_KEYMIX_STRESS_TEST)$(CONFIG_KEYMIX_BOARD_TEST),tests/guest/)
