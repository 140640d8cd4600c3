# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Installed beside the headers, for the Kbuild of a driver that uses keymix:
#
#   include $(MODLIB)/keymix/keymix.mk

keymix_installed := $(dir $(lastword $(MAKEFILE_LIST)))
subdir-ccflags-y += -I$(keymix_installed)include
KBUILD_EXTRA_SYMBOLS += $(keymix_installed)Module.symvers
