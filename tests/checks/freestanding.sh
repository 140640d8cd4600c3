#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# What firmware is promised: no writable data, no outside symbol, no cost for unused calls.
# shellcheck source=tests/firmware/lib.sh
. "$(dirname "$0")/../firmware/lib.sh"

features=bench/size/features.o

# stands_alone TARGET FILE...: together, the files write no global and need no library.
stands_alone() {
	local target=$1 allowed='^$' needed
	shift
	case $target in
	rv32i) allowed='^__mul[sd]i3$' ;;
	avr) allowed='^__([a-z]+[qhsd]i[23](_s8)?|do_copy_data)$' ;;
	host) allowed='^_GLOBAL_OFFSET_TABLE_$' ;;
	esac
	readelf -SW "$@" >"$work/sections"
	if grep -P '\s(?!0{6})[0-9a-f]{6} [0-9a-f]{2} +WA' "$work/sections"; then
		die "writable data"
	fi
	nm -gP "$@" >"$work/symbols"
	needed=$(awk 'NF > 1 { if ($2 == "U") needed[$1]; else given[$1] }
		END { for (name in needed) if (!(name in given)) print name }' "$work/symbols")
	if grep -vE "$allowed" <<<"$needed" | grep .; then die "undefined symbols"; fi
}

archive_stands_alone() {
	make archive "TARGET=$1"
	stands_alone "$1" "build/$1/libkeymix.a"
}

# inline_stands_alone TARGET COMPILER LEVEL: the archive and two programs, all built that way.
inline_stands_alone() {
	local out=build/inline/$1-$2$3 cc=()
	local files=("$out/libkeymix.a" "$out/$features" "$out/tests/firmware/wide.o")
	case $2-$1 in
	clang-cortex*) cc=("CC=clang --target=arm-none-eabi") ;;
	clang-rv32*) cc=("CC=clang --target=riscv32") ;;
	clang-host) cc=(CC=clang) ;;
	esac
	build "$1" "out=$out" "${cc[@]}" "CFLAGS=$3 -ffreestanding" "${files[@]}"
	stands_alone "$1" "${files[@]}"
}

# At -O0 every function that a program calls has a symbol.
program_makes_every_call() {
	local documented
	documented=$(grep -rhoP '^ \* \K[a-z]\w+(?=\(\) - )' freestanding/include)
	nm -P "build/inline/cortex-m0-gcc-O0/$features" | cut -d' ' -f1 >"$work/called"
	if grep -vxFf "$work/called" <<<"$documented"; then die "features.c lacks these calls"; fi
}

# links_only TARGET ROOT PATTERN: all that the root pulls from the archive matches.
links_only() {
	local cc
	read -ra cc < <(build "$1" "build/$1/$features" print-cc)
	"${cc[@]}" -nostdlib "-Wl,--gc-sections,-e,$2" "build/$1/$features" "build/$1/libkeymix.a" \
		-lgcc -o "$work/$2.elf"
	nm -gP "$work/$2.elf" | cut -d' ' -f1 >"$work/linked"
	grep -qx "$2" "$work/linked"
	if grep -E '^(keymix|use_)' "$work/linked" | grep -vxE "$2|$3"; then die "unused code"; fi
}

pays_only_for_its_calls() {
	links_only "$1" use_key_hash ''
	links_only "$1" use_hash32_bytes keymix32_hash_long
	links_only "$1" use_place_parse keymix_place_parse_named
	links_only "$1" use_walk_clear keymix_map_clear
}

frozen_map_takes_no_ram() {
	local size
	links_only "$1" use_frozen_find ''
	nm "$work/use_frozen_find.elf" | grep -E ' [tr] table$'
	size=$(size -A "$work/use_frozen_find.elf" |
		awk '/^\.s?(data|bss) / { n += $2 } END { print n + 0 }')
	[ "$size" = 0 ] || die "$size bytes of RAM"
}

has_no_float_instruction() {
	arm-none-eabi-objdump -d "build/$1/libkeymix.a" >"$work/listing"
	if grep -P '\tv[a-z]' "$work/listing"; then die "these use the FPU"; fi
}

builds_for_another_core() {
	make archive CROSS_COMPILE=arm-none-eabi- "CFLAGS=-mcpu=$1"
	readelf -A build/custom/libkeymix.a | grep Tag_CPU_arch: | sort -u | grep -x ".*: $2"
	stands_alone custom build/custom/libkeymix.a
}

read -ra targets < <(build host print-firmware_targets)
linked_targets=(cortex-m0 rv32imc avr)
builds=(cortex-m0/gcc/-O0 cortex-m4/clang/-O2 rv32imc/gcc/-Os avr/gcc/-Os)
if [ -n "${SOAK:-}" ]; then
	linked_targets=("${targets[@]}")
	builds=()
	for target in "${targets[@]}" host; do
		builds+=("$target"/gcc/-O{0,s,2})
		# Clang's AVR back end is experimental.
		[ "$target" = avr ] || builds+=("$target"/clang/-O{0,s,2})
	done
fi

for target in "${targets[@]}" host; do
	check "$target: the archive has no writable data and needs no library" \
		archive_stands_alone "$target"
done
for target in "${linked_targets[@]}"; do
	check "$target: a program pays only for what it calls" pays_only_for_its_calls "$target"
	check "$target: a frozen map takes no RAM and no archive" frozen_map_takes_no_ram "$target"
done
for target in cortex-m4f cortex-m7f; do
	check "$target: the archive leaves the FPU alone" has_no_float_instruction $target
done
check "CROSS_COMPILE and CFLAGS build for a Cortex-M23" \
	builds_for_another_core cortex-m23 v8-M.baseline
check "other CFLAGS rebuild the archive" builds_for_another_core cortex-m0plus v6S-M
check "an unknown TARGET is refused with the known ones" \
	fails_with "'Cortex-M4' is none of: cortex-m0 " make archive TARGET=Cortex-M4

for one in "${builds[@]}"; do
	IFS=/ read -r target compiler level <<<"$one"
	check "$target: the whole API needs no library with $compiler $level" \
		inline_stands_alone "$target" "$compiler" "$level"
done
check "that program makes every documented call" program_makes_every_call
