#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Unpack one of Debian's kernels into the cache, once, and print its folder.
#
#   fetch.sh stock 6.1|6.12|6.12-rt   the folder has build/, vmlinuz and modules/
#   fetch.sh source 6.1|6.12          the folder is a kernel source tree
#   fetch.sh package NAME             the folder has the package's files
#
# The version "own" stands for the user's KDIR and KIMAGE, or KSRC.
# shellcheck source=scripts/lib.sh
. "$(dirname "$0")/lib.sh"

# apt runs on private lists, so it needs no root and never sees stale ones.
apt=(-o "Dir::State::lists=$cache/apt/lists" -o "Dir::Cache=$cache/apt"
	-o "APT::Sandbox::User=$(id -un)")

refresh_lists() {
	on_debian_12 || die "this is not Debian 12: set KDIR and KIMAGE to a built kernel" \
		"and its image, and KSRC to a kernel source tree"
	lock apt
	mkdir -p "$cache/apt/lists/partial"
	logged "$cache/apt/update.log" apt-get "${apt[@]}" update
}

# depends PACKAGE PATTERN: the dependency that matches. Metapackages lead to
# the current ABI this way.
depends() {
	apt-cache "${apt[@]}" depends "$1" | grep -oP "Depends: \K$2.*" ||
		die "apt does not know $1: is bookworm-security among its sources?"
}

unpack() {
	say "downloading $*"
	logged download.log apt-get "${apt[@]}" download "$@"
	for deb in *.deb; do dpkg -x "$deb" . && rm "$deb"; done
}

stock() {
	local meta headers common kbuild release
	case $1 in
	own)
		release=$(cut -d\" -f2 "$KDIR/include/generated/utsrelease.h") ||
			die "KDIR must be a built kernel or its headers"
		ln -s "$(realpath "$KDIR")" build
		ln -s "$(realpath -m "${KIMAGE:-/boot/vmlinuz-$release}")" vmlinuz
		ln -s "/lib/modules/$release" modules
		[ -r vmlinuz ] || die "cannot read the image of kernel $release: set KIMAGE"
		return
		;;
	6.1) meta=cloud ;;
	*-rt) meta=$1 ;;
	*) meta=$1-cloud ;;
	esac
	refresh_lists
	headers=$(depends "linux-headers-$meta-amd64" linux-headers)
	common=$(depends "$headers" linux-headers)
	kbuild=$(depends "$headers" linux-kbuild)
	release=${headers#linux-headers-}
	unpack "$headers" "$common" "$kbuild" "linux-image-$release"
	sed -i "s| /usr/src/| $dir/usr/src/|" "usr/src/$headers/Makefile"
	ln -s "usr/src/$headers" build
	ln -s "boot/vmlinuz-$release" vmlinuz
	ln -s "$(find lib usr/lib -type d -path "*/modules/$release" 2>/dev/null)" modules
}

source_tree() {
	if [ "$1" = own ]; then
		logged "$dir.log" cp -a --reflink=auto "$KSRC/." .
		logged "$dir.log" make mrproper
	else
		refresh_lists
		unpack "linux-source-$1"
		mv "usr/src/linux-source-$1.tar.xz" .
		rm -r usr download.log
		logged "$dir.log" tar -I 'xz -T0' -xf "linux-source-$1.tar.xz" --strip-components=1
		rm "linux-source-$1.tar.xz"
	fi
	# The two lines that docs/install.md asks of anyone who drops keymix in.
	echo 'source "lib/keymix/Kconfig"' >>lib/Kconfig
	echo 'obj-y += keymix/' >>lib/Makefile
}

name=$1-$2
[ "$2" != own ] || name+=-$(cksum <<<"${KDIR:-} ${KIMAGE:-} ${KSRC:-}" | cut -d' ' -f1)
dir=$cache/$name
lock "$name"
if [ ! -e "$dir/.unpacked" ]; then
	rm -rf "$dir"
	mkdir -p "$dir"
	cd "$dir"
	case $1 in
	stock) stock "$2" ;;
	source) source_tree "$2" ;;
	package) refresh_lists && unpack "$2" ;;
	*) die "fetch stock, source or package, not '$1'" ;;
	esac
	touch .unpacked
fi
echo "$dir"
