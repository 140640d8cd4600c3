# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The commands. kbuild reads Kbuild instead of this file.

MAKEFLAGS += --no-builtin-rules --no-print-directory
.DELETE_ON_ERROR:
.DEFAULT_GOAL := modules
VERSION := $(shell sed -n 's/^.define KEYMIX_VERSION_[A-Z]* //p' \
	freestanding/include/keymix/types.h | paste -sd.)

include kmod/commands.mk
include freestanding/commands.mk
include bench/commands.mk
include tests/quality/commands.mk

.PHONY: test soak lint api clean help

test: ## set up what is missing, then run every test, or those in CHECKS="host uml"
	@scripts/setup.sh test lint
	@tests/run.sh $(CHECKS)

soak: export SOAK := 1
soak: test ## the same, with the endurance runs and every compiler, target and kernel

lint: ## check the style and the types
	@scripts/setup.sh lint
	@tests/run.sh lint

api: ## generate docs/api.md from the headers
	python3 scripts/api.py >docs/api.md

clean: ## remove all output; the kernels stay in the cache
	rm -rf build

help: ## list these commands
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' $(MAKEFILE_LIST) | expand -t 15
