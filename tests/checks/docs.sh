#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The manual: its examples compile, its links lead somewhere, and its API page is current.
# shellcheck source=tests/linux.sh
. "$(dirname "$0")/../linux.sh"

kernel=$(scripts/fetch.sh stock "${stocks[0]}")

# shellcheck disable=SC2016
examples() { sed -n '/^```c$/,/^```$/{/^```/!p}' "$1"; }

compiles() {
	local folder
	folder=$(mktemp -d)
	# shellcheck disable=SC2064
	trap "rm -rf '$folder'" EXIT
	examples "$1" >"$folder/page.c"
	find freestanding kmod -name include -exec cp -r -t "$folder" {} +
	cd "$folder"
	if grep -q '<linux/' page.c; then
		printf '%s\n' 'obj-m := page.o' "ccflags-y := -I$folder/include -Werror -Wno-unused-function" >Kbuild
		make -C "$kernel/build" "M=$folder" page.o
	else
		gcc -std=c11 -Wall -Wextra -Werror -Wno-unused-function -Iinclude -c page.c
	fi
}

# Each example of that page names its file in its first line, and the page's command builds the table.
frozen_examples_compile() {
	rm -rf "$work/frozen" && mkdir "$work/frozen" && cd "$work/frozen"
	ln -s "$top/freestanding" .
	examples "$top/docs/frozen.md" | awk '/^\/\* [a-z.]+ \*\/$/ { file = $2 } { print >file }'
	sh -ec "$(grep -m1 '^freestanding/tools/keymix-freeze' "$top/docs/frozen.md")"
	arm-none-eabi-gcc -std=c11 -Wall -Wextra -Werror -ffreestanding -Ifreestanding/include -c main.c
}

links_resolve() {
	for target in $(grep -oP '\]\(\K[^)#:]+(?=[#)])' "$1" || true); do
		[ -e "$(dirname "$1")/$target" ] || die "no $target"
	done
}

for page in README.md docs/*.md; do
	if [ "$page" = docs/frozen.md ]; then
		check "the examples of $page compile" frozen_examples_compile
	elif [ -n "$(examples "$page")" ]; then
		check "the examples of $page compile" compiles "$page"
	fi
	check "the links of $page resolve" links_resolve "$page"
done

readme_runs() {
	examples README.md | gcc -xc -Ifreestanding/include - freestanding/src/*.c -o "$work/readme"
	"$work/readme"
}
check "the README's example does what it says" readme_runs
check "docs/api.md is what the headers say" diff docs/api.md <(python3 scripts/api.py)
