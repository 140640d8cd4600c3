#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Formatting and static checks. sparse and -Werror run with the builds.
# shellcheck source=tests/linux.sh
. "$(dirname "$0")/../linux.sh"

kernel=$(scripts/fetch.sh source "${sources[-1]}")

# each PATTERN... -- COMMAND...: run it on the project's files that match. There must be some.
each() {
	local patterns=() files
	while [ "$1" != -- ]; do patterns+=("$1") && shift; done
	mapfile -t files < <(git ls-files -co --exclude-standard -- "${patterns[@]}")
	[ ${#files[@]} != 0 ] && "${@:2}" "${files[@]}"
}

# Releases of clang-format disagree, and Debian 12 and 13 both have this one.
check clang-format each '*.[ch]' '*.cc' -- clang-format-19 --dry-run -Werror
check "checkpatch on kernel code" each 'kmod/*.[ch]' 'bench/kernel/*.[ch]' -- \
	"$kernel/scripts/checkpatch.pl"
# Code that also builds outside a kernel cannot take the kernel's own macros and types.
check "checkpatch on the rest" each '*.[ch]' ':!kmod' ':!bench/kernel' -- \
	"$kernel/scripts/checkpatch.pl" \
	--ignore PREFER_DEFINED_ATTRIBUTE_MACRO,NEW_TYPEDEFS,VOLATILE,ARRAY_SIZE,USE_NEGATIVE_ERRNO \
	--ignore LINE_SPACING,SPLIT_STRING,SIZEOF_PARENTHESIS,FUNCTION_WITHOUT_ARGS
check kernel-doc each '*/include/keymix/*.h' -- "$kernel/scripts/kernel-doc" -none -Werror
check shellcheck each '*.sh' .ci/run freestanding/tools/keymix-freeze -- shellcheck -x
check flake8 each '*.py' freestanding/tools/keymix-import -- flake8 --max-line-length 100
check mypy each '*.py' ':!tests' -- mypy --strict --cache-dir "$work/mypy"

# One file at a time: after its first, clang-tidy 14 no longer knows va_start().
tidy() {
	for source; do clang-tidy --quiet "$source" -- -std=c11 -Wall -Wextra -Ifreestanding/include || return; done
}
check clang-tidy each 'freestanding/src/*.c' 'freestanding/tools/*.c' -- tidy
