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

links_resolve() {
	for target in $(grep -oP '\]\(\K[^)#:]+(?=[#)])' "$1" || true); do
		[ -e "$(dirname "$1")/$target" ] || die "no $target"
	done
}

for page in README.md docs/*.md; do
	[ -z "$(examples "$page")" ] || check "the examples of $page compile" compiles "$page"
	check "the links of $page resolve" links_resolve "$page"
done

readme_runs() {
	examples README.md | gcc -xc -Ifreestanding/include - freestanding/src/*.c -o "$work/readme"
	"$work/readme"
}
check "the README's example does what it says" readme_runs
check "docs/api.md is what the headers say" diff docs/api.md <(python3 scripts/api.py)
