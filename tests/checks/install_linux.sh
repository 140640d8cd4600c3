#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# "make install" and DKMS, from the source tarball into scratch roots outside the
# checkout. Each ends with the driver of docs/drivers.md running in a stock kernel.
# shellcheck source=tests/linux.sh
. "$(dirname "$0")/../linux.sh"

kernel=$(scripts/fetch.sh stock "${stocks[0]}")
release=$(cut -d\" -f2 "$kernel/build/include/generated/utsrelease.h")
tarball=$top/$(make -s dist-source)
name=$(basename "$tarball" .tar.gz)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# The first block of the guide that has this mark.
from_guide() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`\$/q;/^\`\`\`/!p}" docs/drivers.md; }

build_driver() {
	local root=$1 driver=$1-driver modules=lib/modules/$release
	mkdir "$driver"
	from_guide c >"$driver/hello.c"
	from_guide make >"$driver/Kbuild"
	make -C "$kernel/build" "M=$driver" "INSTALL_MOD_PATH=$root" modules
	mkdir -p "$root-guest/$modules"
	cp -r "$root/$modules/updates" "$driver/hello.ko" "$root-guest/$modules"
	depmod -b "$root-guest" "$release"
}

# in_module ROOT GOAL: kbuild, in a copy of the example that has a frozen map.
in_module() { make -C "$kernel/build" "M=$1-frozen" "INSTALL_MOD_PATH=$1" "$2"; }

# The module also includes a header from the installed importer.
builds_a_table() {
	cp -r kmod/examples/frozen "$1-frozen"
	"$1/lib/modules/$release/keymix/tools/keymix-import" tests/consumers/weather.dbc \
		--prefix weather -o "$1-weather.h"
	echo "#include \"$1-weather.h\"" >>"$1-frozen/quirks.c"
	in_module "$1" modules
	grep -q 'no MSI' "$1-frozen/quirks.ko"
}

# The entry is for the target's version alone, which the host's headers may not have.
sees_the_targets_headers() {
	local code
	code=$(sed -n 's/^#define LINUX_VERSION_CODE //p' "$kernel/build/include/generated/uapi/linux/version.h")
	sed -i '1a #include <linux/if_ether.h>\n#include <linux/version.h>' "$1-frozen"/{quirks,devices.list}.c
	sed -i "/^KEYMIX_FREEZE_END/i #if LINUX_VERSION_CODE == $code\\nKEYMIX_ENTRY((1, ETH_P_IP, 0), \"ours\")\\n#endif" \
		"$1-frozen/devices.list.c"
	in_module "$1" modules
	grep -q '"ours"' "$1-frozen/devices.inc"
}

follows_changes() {
	if in_module "$1" modules | grep FREEZE; then die "nothing had changed"; fi
	sed -i 's/(u8, revision, 8)/(u8, revision, 6)/' "$1-frozen/device.h"
	fails_with 'keymix: entry .* field revision has a mask' in_module "$1" modules
	in_module "$1" clean
	diff <(ls -A kmod/examples/frozen) <(ls -A "$1-frozen")
}

run_driver() {
	check "$1: one more line gives a module a frozen map, beside an imported header" builds_a_table "$2"
	check "$1: its list reads that kernel's headers" sees_the_targets_headers "$2"
	check "$1: a driver builds with one line in its Kbuild" build_driver "$2"
	in_guest "$1" "$kernel/vmlinuz" "$2-guest" modprobe.sh
}

is_uninstalled() {
	local root=$1
	shift
	"$@"
	test -z "$(find "$root/lib/modules" -name '*keymix*')"
}

root=$scratch/make
tar -xf "$tarball" -C "$scratch"
in_source=(make -C "$scratch/$name" "-j$(nproc)" "DESTDIR=$root")
check "make names the missing kernel headers" \
	fails_with 'no kernel headers in /nowhere' "${in_source[@]}" KDIR=/nowhere
check "make install fills DESTDIR" "${in_source[@]}" install "KDIR=$kernel/build"
run_driver "make install" "$root"
check "kbuild freezes a list again only when it must, and cleans up" follows_changes "$root"
check "make uninstall leaves nothing" \
	is_uninstalled "$root" "${in_source[@]}" uninstall "KDIR=$kernel/build"

# Debian's dkms, with each of the system's folders that it names moved into the scratch root.
root=$scratch/dkms
mkdir -p "$root"/{usr/src,var/lib/dkms,"lib/modules/$release"}
dkms=$(command -v dkms || echo "$(scripts/fetch.sh package dkms)/usr/sbin/dkms")
sed -E "s#/(etc/dkms|var/lib/dkms|var/lib/shim-signed|usr/src|lib/modules|boot)\b#$root&#g" \
	"$dkms" >"$root/dkms"
ln -s "$kernel/build" "$root/lib/modules/$release/build"
tar -xf "$tarball" -C "$root/usr/src"
dkms=(fakeroot bash "$root/dkms" "${name/-//}" -k "$release" --no-depmod)

check "dkms install builds and installs the tarball" "${dkms[@]}" install
run_driver DKMS "$root"
check "dkms remove leaves nothing" is_uninstalled "$root" "${dkms[@]}" remove
