#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# libFuzzer under ASan and UBSan: a seeded number of runs, or FUZZ_SECONDS for each target.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

flags=(-O1 -g -Wall -Werror -D_GNU_SOURCE "-I$top/freestanding/include" -fno-sanitize-recover=all
	'-fsanitize=fuzzer,address,undefined')
length=(-runs=20000 -seed=1)
[ -z "${SOAK:-}" ] || length=(-runs=1000000 -seed=1)
[ -z "${FUZZ_SECONDS:-}" ] || length=("-max_total_time=$FUZZ_SECONDS")

fuzz() {
	clang "${flags[@]}" "tests/fuzz/$1.c" "$work"/*.o -o "$work/$1"
	"$work/$1" "${length[@]}" "-artifact_prefix=$work/" "${@:2}" 2>&1 | tee "$work/$1.log"
}

(cd "$work" && clang "${flags[@]}" -c "$top"/freestanding/src/*.c)
check "fuzzed maps follow the model" fuzz map -max_len=1024
check "fuzzed places follow the grammar" fuzz place -max_len=64 -dict=tests/fuzz/place.dict
check "fuzzed bytes decode exactly or not at all" fuzz decode -max_len=128
