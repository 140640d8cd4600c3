#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Build a kernel with this checkout dropped into its tree, and print the
# folder of the build.
#
#   kernel.sh VERSION CONFIG [MAKE-TARGET...]
#
# CONFIG is "kunit" for kunit/.kunitconfig, or a name in tests/configs/. Its
# line "# make: ..." gives the architecture.
# shellcheck source=scripts/lib.sh
. "$(dirname "$0")/lib.sh"

version=$1 name=$2
shift 2
config=$top/tests/configs/$name.config
[ "$name" != kunit ] || config=$top/kunit/.kunitconfig
src=$("$top/scripts/fetch.sh" source "$version")
out=$src-$name
read -ra arch < <(sed -n 's/^# make: //p' "$config")
kmake=(make -C "$src" "O=$out" "-j$(nproc)" "${arch[@]}")

# Files are compared by checksum, so another clone of the same commit rebuilds nothing.
drop_in() {
	rsync -rc --delete "$@" "$top"/{Kbuild,Kconfig,freestanding,kmod,kunit,tests,bench} \
		--exclude-from="$top/.gitignore" "$src/lib/keymix/"
}

# Builds share the source tree. Copying changed files into it waits until they have ended.
lock "$(basename "$out")"
exec {tree}>"$src.tree.lock"
flock --shared "$tree"
if [ -n "$(drop_in --dry-run --itemize-changes)" ]; then
	flock --exclusive "$tree"
	drop_in
	flock --shared "$tree"
fi

if ! cmp -s "$config" "$out/wanted.config"; then
	say "configuring Linux $version ($name); the first build takes a few minutes"
	logged "$out/config.log" "${kmake[@]}" "KCONFIG_ALLCONFIG=$config" allnoconfig
	if grep '^CONFIG_' "$config" | grep -vxFf "$out/.config" >&2; then
		die "Linux $version did not take these lines of $config"
	fi
	cp "$config" "$out/wanted.config"
fi
logged "$out/build.log" "${kmake[@]}" "$@"
# The kernel has warnings of its own, so only those that name a file of keymix count.
ours='lib/keymix(.*(warning|WARNING)|\S*:[0-9])|WARNING.*lib/keymix'
if grep -A 6 -E "$ours" "$out/build.log" >&2; then
	# Or the next run would find the objects fresh, and pass.
	rm -rf "$out/lib/keymix"
	die "keymix does not build cleanly in Linux $version ($name)"
fi
echo "$out"
