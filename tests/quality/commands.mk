# SPDX-License-Identifier: GPL-2.0-only OR MIT

.PHONY: compare

compare: ## count distinct hashes: Horovod's, protobuf C#'s and Paddle's beside keymix's
	@scripts/setup.sh compare
	@$(MAKE) -f tests/quality/build.mk TARGET=host build/host/tests/quality/compare.elf
	@build/host/tests/quality/compare.elf
