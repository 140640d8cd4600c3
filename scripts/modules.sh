#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Build the modules and the examples against a stock kernel's headers, with no
# warning at W=1, and make ROOT a folder that holds just them.
#
#   modules.sh VERSION ROOT [MAKE-ARGUMENT...]
# shellcheck source=scripts/lib.sh
. "$(dirname "$0")/lib.sh"

kernel=$("$top/scripts/fetch.sh" stock "$1")
root=$2
shift 2
# kbuild writes beside the sources, so each kernel gets a copy of them. It lies in
# the cache, as kbuild cannot work under a path with a space in it.
out=$kernel-keymix
mkdir -p "$out"
exec {turn}>"$out.lock"
flock "$turn"
rsync -rc --delete --exclude-from="$top/.gitignore" "$top"/{Kbuild,freestanding,kmod,kunit,tests,bench} "$out"
logged "$out.log" make -C "$kernel/build" "M=$out" "-j$(nproc)" W=1 CONFIG_KEYMIX_EXAMPLES=m \
	"$@" modules
if grep -A 6 -E '(warning|WARNING|error):' "$out.log" >&2; then
	# Or the next run would find the objects fresh, and pass.
	rm -rf "$out"
	die "keymix does not build cleanly against $kernel/build"
fi
rm -rf "$root"
mkdir -p "$root"
find "$out" -name '*.ko' -exec cp -t "$root" {} +
strip --strip-debug "$root"/*.ko
