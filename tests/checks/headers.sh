#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Each public header compiles alone, as C11 and as C++11, and includes run one way.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

flags=(-Wall -Wextra -Wconversion -Wshadow -Wcast-align -pedantic -Werror -Ifreestanding/include)

compiles_alone() {
	for cc in {gcc,clang}" -xc -std=c11" {g++,clang++}" -xc++ -std=c++11"; do
		$cc "${flags[@]}" -fsyntax-only - <<<"#include <keymix/$1>"
	done
}

for header in freestanding/include/keymix/*.h; do
	check "${header##*/} compiles alone" compiles_alone "${header##*/}"
done

# The doc comments in the headers stand above declarations of their own.
check "the documented signatures are the real ones" \
	gcc "${flags[@]}" -DKEYMIX_DOC -fsyntax-only -xc - <<<'#include <keymix/keymix.h>'

# includes_only HEADER PATTERN
includes_only() {
	gcc -MM -Ifreestanding/include "freestanding/include/keymix/$1" >"$work/includes"
	! grep -oP 'keymix/\K\w+(?=\.h)' "$work/includes" | grep -vxE "$2"
}
check "interop.h needs only types.h" includes_only interop.h 'interop|types'
check "key.h knows nothing of maps" includes_only key.h 'key|value|hash|types'
check "map.h knows nothing of places" includes_only map.h 'map|fallback|key|value|hash|types'
