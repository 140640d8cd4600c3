# SPDX-License-Identifier: GPL-2.0-only OR MIT

$(bench_to)/frozen: bench_libraries += -lcmph
$(bench_to)/frozen: $(patsubst %,$(bench_to)/frozen%.inc,16 300 5000 100000)

$(bench_to)/frozen_list: $(bench_from)/host/frozen_list.c $(bench_to)/core.o
	$(CC) $(bench_flags) $^ -o $@

$(bench_to)/frozen%.inc: $(wildcard freestanding/tools/*) | $(bench_to)/frozen_list
	$(bench_to)/frozen_list $* >$@.c
	$(CC) $(bench_flags) -O0 freestanding/tools/freeze.c $@.c -o $@.run
	$@.run $@
