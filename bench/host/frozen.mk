# SPDX-License-Identifier: GPL-2.0-only OR MIT

$(bench_to)/frozen: bench_libraries += -lcmph
$(bench_to)/frozen: $(patsubst %,$(bench_to)/frozen%.inc,16 300 5000 100000)

$(bench_to)/frozen_list: $(bench_from)/host/frozen_list.c $(bench_to)/core.o
	$(CC) $(bench_flags) $^ -o $@

$(bench_to)/freeze.o: freestanding/tools/freeze.c $(wildcard freestanding/tools/builder/* \
		freestanding/include/keymix/fr*.h freestanding/include/keymix/detail/fr*.h)
	@mkdir -p $(@D)
	$(CC) -Ifreestanding/include -c $< -o $@

$(bench_to)/frozen%.inc: $(bench_to)/freeze.o | $(bench_to)/frozen_list
	$(bench_to)/frozen_list $* >$@.c
	$(CC) $(bench_flags) -O0 $< $@.c -o $@.run
	$@.run $@
