# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The commands of the Linux side.

.PHONY: modules demo

KDIR ?= /lib/modules/$(shell uname -r)/build

modules: ## both modules, for the running kernel or for KDIR=...
	@test -f '$(KDIR)/Makefile' || { echo 'error: no kernel headers in $(KDIR):' \
		'install them, set KDIR, or try "make demo"' >&2; exit 1; }
	$(MAKE) -C '$(KDIR)' 'M=$(CURDIR)' modules

demo: ## set up what is missing, then run keymix in an emulated Linux and an emulated Cortex-M
	@scripts/setup.sh demo
	@scripts/demo.sh
