# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The commands of the Linux side.

.PHONY: demo kernel-headers modules install uninstall

KDIR ?= /lib/modules/$(shell uname -r)/build
# Debian's kernel.release lacks the ABI name, which this file has.
utsrelease = $(KDIR)/include/generated/utsrelease.h
kernel_release = $(shell cut -d'"' -f2 '$(utsrelease)')
module_folder = $(DESTDIR)/lib/modules/$(kernel_release)
# With DESTDIR, that is left to the package's own scripts.
run_depmod = $(if $(DESTDIR),,depmod '$(kernel_release)')

demo: ## set up what is missing, then run keymix in an emulated Linux and an emulated Cortex-M
	@scripts/setup.sh demo
	@scripts/demo.sh

kernel-headers:
	@test -f '$(utsrelease)' || { echo 'error: no kernel headers in $(KDIR):' \
		'install them, set KDIR, or try "make demo"' >&2; exit 1; }

modules: kernel-headers ## both modules, for the running kernel or for KDIR=...
	$(MAKE) -C '$(KDIR)' 'M=$(CURDIR)' modules

install: modules ## put them, their headers and Module.symvers in DESTDIR/lib/modules
	install -D -m 644 -t '$(module_folder)/updates' kmod/keymix.ko kmod/places/keymix_places.ko
	scripts/headers.sh install '$(module_folder)/keymix' Module.symvers
	$(run_depmod)

uninstall: kernel-headers ## take those out again
	rm -rf '$(module_folder)/keymix' '$(module_folder)/updates/keymix.ko' \
		'$(module_folder)/updates/keymix_places.ko'
	$(run_depmod)
