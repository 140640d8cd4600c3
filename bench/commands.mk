# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The benchmarks on the host and in the kernel. Run them on an idle machine.

bench_from := bench
bench_to := build/bench
bench_flags := -O2 -Wall -Werror -Ifreestanding/include -I$(bench_from) -I$(bench_to)
bench_headers := $(shell find freestanding/include $(bench_from) -name '*.h')
bench_programs := $(patsubst bench/host/%.cc,$(bench_to)/%, \
	$(filter-out %/clock.cc,$(wildcard bench/host/*.cc)))
bench_libraries := -labsl_raw_hash_set -labsl_hash

$(bench_programs): $(bench_to)/%: $(bench_from)/host/%.cc $(bench_from)/host/clock.cc \
		$(bench_to)/core.o $(bench_headers)
	$(CXX) $(bench_flags) -std=c++17 -DNDEBUG -pthread $(filter %.cc %.o,$^) -o $@ \
		$(bench_libraries)

$(bench_to)/core.o: $(wildcard freestanding/src/*) $(bench_headers)
	@mkdir -p $(@D)
	$(CC) $(bench_flags) -r -nostdlib $(filter %.c,$^) -o $@

# What one program needs beyond that.
include $(wildcard bench/host/*.mk)

# The last results of each topic are kept in git, so that a run of one topic loses no other.
.PHONY: bench
bench: ## race keymix and its peers, or ONLY=maps, and update the tables in docs/
	@scripts/setup.sh bench
	@bench/run.sh docs/results $(ONLY)
	@bench/calls_page.py docs/results/calls.tsv --page docs/calls.md
	@bench/report.py $$(ls docs/results/*.tsv | grep -v /calls.tsv) \
		--page docs/measurements.md --chart docs/bench.svg
	@echo 'The results are in docs/measurements.md and docs/calls.md.'

.PHONY: size size-budgets
size: ## flash, stack and RAM of each feature, into docs/; or print them for one TARGET
	@scripts/setup.sh size >&2
	@bench/size.py $(if $(TARGET),--target '$(TARGET)',--page docs/measurements.md)

size-budgets: ## set the budgets of the size check from the code as it stands
	@scripts/setup.sh size >&2
	@bench/size.py --set-budgets
