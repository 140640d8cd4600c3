# SPDX-License-Identifier: GPL-2.0-only OR MIT

.PHONY: bench size size-budgets
bench: ## measure keymix beside its peers, or ONLY=maps, into docs/; needs an idle machine
	@scripts/setup.sh bench
	@bench/run.py --page docs/measurements.md --chart docs/bench.svg $(ONLY)

size: ## flash, stack and RAM of each feature, into docs/; or print them for one TARGET
	@scripts/setup.sh size >&2
	@bench/size.py $(if $(TARGET),--target '$(TARGET)',--page docs/measurements.md)

size-budgets: ## set the budgets of the size check from the code as it stands
	@scripts/setup.sh size >&2
	@bench/size.py --set-budgets
