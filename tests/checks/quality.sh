#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The hashes' statistics, and their distinct values beside other systems'.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

unset CFLAGS CROSS_COMPILE
host_make() { flock build/host.lock make "$@"; }

# has_row SYSTEM KEYS THEIRS: keymix64 tells all keys apart, and keymix32 is within chance of that.
has_row() {
	host_make compare | tee "$work/compare.txt"
	awk -v keys="$2" -v theirs="$3" "/^$1/"' {
		good = $(NF - 3) == keys && $(NF - 2) == theirs && $NF == keys && keys - $(NF - 1) < 8
	} END { exit !good }' "$work/compare.txt"
}
check "Horovod gives 65,536 pairs 16,583 hashes, and keymix64 one each" has_row Horovod 65536 16583
check "protobuf C# gives 3,584 settings 8 hashes, and keymix64 one each" has_row protobuf 3584 8
check "Paddle's sum gives 252 keys 14 values, and keymix64 one each" has_row Paddle 252 14

host_make -f tests/quality/build.mk TARGET=host build/host/tests/quality/statistics.elf
tap statistics build/host/tests/quality/statistics.elf 3
