#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Run the benchmarks of the named topics, or of all, and write FOLDER/TOPIC.tsv for each.
#
#   run.sh FOLDER [TOPIC...]
#
# A topic is any of kernel/TOPIC.c, host/TOPIC.cc and mcu/count_TOPIC.py.
# shellcheck source=scripts/lib.sh
. "$(dirname "$0")/../scripts/lib.sh"

[ $# != 0 ] || die "usage: $0 FOLDER [TOPIC...]"
results=$(realpath -m "$1")
shift
cd "$top"
out=build/bench
mapfile -t all < <(printf '%s\n' bench/kernel/*.c bench/host/*.cc bench/mcu/count_*.py |
	sed -E 's|.*/(count_)?||; s|\..*||' | grep -vxE 'main|clock' | sort -u)
topics=("${@:-${all[@]}}")
for topic in "${topics[@]}"; do
	[[ " ${all[*]} " == *" $topic "* ]] || die "'$topic' is none of: ${all[*]}"
done

# Build first, so that nothing else runs beside a race.
kernel='' programs=()
for topic in "${topics[@]}"; do
	if [ -e "bench/host/$topic.cc" ]; then programs+=("$out/$topic"); fi
	if [ -e "bench/kernel/$topic.c" ] && [ -z "$kernel" ]; then
		kernel=$(scripts/kernel.sh "${sources[-1]}" bench "KEYMIX_TOPICS=${topics[*]}")
	fi
done
[ ${#programs[@]} = 0 ] || make -s "-j$(nproc)" "${programs[@]}"

measure() {
	if [ -e "bench/kernel/$1.c" ]; then
		say "$1: in the kernel"
		boot_uml "$kernel" "$top/$out/$1.log" "keymix_bench=$1"
		grep -qx 'keymix bench: status 0' "$out/$1.log" || die "it failed; see $out/$1.log"
		grep -P '^kernel: .*\t' "$out/$1.log"
	fi
	if [ -e "bench/host/$1.cc" ]; then
		say "$1: on the host"
		"$out/$1"
	fi
	if [ -e "bench/mcu/count_$1.py" ]; then
		say "$1: on emulated cores"
		"bench/mcu/count_$1.py"
	fi
}

mkdir -p "$out/new" "$results"
rm -f "$out"/new/*.tsv
for topic in "${topics[@]}"; do
	measure "$topic" >"$out/new/$topic.tsv"
	if grep -P '\twrong answer\t' "$out/new/$topic.tsv" >&2; then
		die "these contenders disagree with the first of their race"
	fi
done
# Old results go only once the new ones are complete. A whole run also drops deleted topics.
[ $# != 0 ] || rm -f "$results"/*.tsv
cp "$out"/new/*.tsv "$results"
