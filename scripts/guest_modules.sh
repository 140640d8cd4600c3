#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Let guest.sh's PC modprobe some of its kernel's modules.
#
#   guest_modules.sh FOLDER ROOT NAME...
#
# FOLDER has the kernel's modules, and a NAME that is not among them counts as built in.
# ROOT has keymix.ko for that kernel.
# shellcheck source=scripts/lib.sh
. "$(dirname "$0")/lib.sh"

folder=$1 root=$2
shift 2
release=$(modinfo -F vermagic "$root/keymix.ko" | cut -d' ' -f1)
target=$root/lib/modules/$release
mkdir -p "$target"
touch "$target"/modules.{builtin,builtin.modinfo,order}

# A module's name has _ where its file may have -.
copy() {
	local name=${1//[-_]/[-_]} file dependency
	file=$(find -H "$folder" -regex ".*/$name\.ko\(\.xz\|\.gz\|\.zst\)?" -print -quit)
	if [ -z "$file" ]; then
		echo "kernel/$1.ko" >>"$target/modules.builtin"
	elif [ ! -e "$target/${file##*/}" ]; then
		cp "$file" "$target"
		for dependency in $(modinfo -F depends "$file" | tr , ' '); do copy "$dependency"; done
	fi
}

for name; do copy "$name"; done
depmod -b "$root" "$release"
