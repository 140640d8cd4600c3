# SPDX-License-Identifier: GPL-2.0-only OR MIT

string_stems := $(foreach corpus,words names,$(patsubst %,$(bench_to)/$(corpus)_%,50 500 5000))
.SECONDARY: $(string_stems:=.list.c)

$(bench_to)/strings: $(foreach suffix,.inc .lengths.h .strncmp.h,$(string_stems:=$(suffix)))

$(string_stems:=.list.c): %.list.c: bench/string_lists.py
	$< $*

$(string_stems:=.inc): %.inc: %.list.c $(bench_to)/freeze.o
	$(CC) -Ifreestanding/include $^ -o $*.run
	$*.run $@

$(string_stems:=.lengths.h): %.lengths.h: %.list.c
	gperf --seven-bit --compare-lengths $*.gperf --output-file=$@

$(string_stems:=.strncmp.h): %.strncmp.h: %.list.c
	gperf --seven-bit --compare-strncmp $*.gperf --output-file=$@

# Each table, with the loop that times it. gperf gives all of its tables the same names.
$(bench_to)/strings: $(bench_to)/strings.tables.h
$(bench_to)/strings.tables.h: bench/host/strings.mk
	@mkdir -p $(@D)
	for stem in $(notdir $(string_stems)); do \
		printf '#include "%s.inc"\nKEYMIX_LOOP(%s)\n' $$stem $$stem; \
		printf 'namespace %s_%s {\n#include "%s.%s.h"\nGPERF_LOOP\n}\n' \
			$$stem lengths $$stem lengths $$stem strncmp $$stem strncmp; \
	done >$@
