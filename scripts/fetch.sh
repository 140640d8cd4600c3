#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Unpack one of Debian's kernels into the cache, once, and print its folder.
#
#   fetch.sh stock VERSION    the folder has build/, vmlinuz and modules/
#   fetch.sh source VERSION   the folder is a kernel source tree
#   fetch.sh package NAME     the folder has the package's files
#
# lib.sh lists the versions. "backport" is the newest kernel in the release's backports, and
# "own" stands for the user's KDIR and KIMAGE, or KSRC.
# shellcheck source=scripts/lib.sh
. "$(dirname "$0")/lib.sh"

# apt runs on private lists, so it needs no root and never sees stale ones.
lists=$cache/apt
apt=(-o "Dir::State::lists=$lists/lists" -o "Dir::Cache=$lists" -o Dir::State::status=/dev/null
	-o "APT::Sandbox::User=$(id -un)")

refresh_lists() (
	[ -n "$debian" ] || die "cannot download $name: this is not Debian 12 or 13"
	lock apt
	mkdir -p "$lists/lists/partial"
	logged "$lists/update.log" apt-get "${apt[@]}" update
)

# Make apt see only the backports, on the mirror that serves this machine its release.
use_backports() {
	local mirror keys=/usr/share/keyrings/debian-archive-keyring.gpg
	refresh_lists
	# shellcheck disable=SC2016
	mirror=$(apt-get "${apt[@]}" indextargets --format '$(REPO_URI)' "Codename: $debian" \
		'Origin: Debian' | grep .) || die "no mirror of Debian $debian is among apt's sources"
	lists+=/backports
	mkdir -p "$lists"
	echo "deb [signed-by=$keys] ${mirror%%$'\n'*} $debian-backports main" >"$lists/sources.list"
	apt+=(-o "Dir::Etc::sourcelist=$lists/sources.list" -o Dir::Etc::sourceparts=/dev/null
		-o "Dir::State::lists=$lists/lists" -o "Dir::Cache=$lists")
}

# depends PACKAGE PATTERN: the dependencies that match. Metapackages lead to
# the current ABI this way.
depends() { apt-cache "${apt[@]}" depends "$1" | grep -oP "Depends: \K$2.*"; }

unpack() {
	say "downloading $*"
	logged download.log apt-get "${apt[@]}" download "$@"
	for deb in *.deb; do dpkg -x "$deb" . && rm "$deb"; done
}

stock() {
	local flavour=$1 headers release parts
	case $1 in
	own)
		[ -n "${KDIR:-}" ] || die "this is not Debian 12 or 13: set KDIR to a built kernel"
		release=$(cut -d\" -f2 "$KDIR/include/generated/utsrelease.h") ||
			die "KDIR must be a built kernel or its headers"
		ln -s "$(realpath "$KDIR")" build
		ln -s "$(realpath -m "${KIMAGE:-/boot/vmlinuz-$release}")" vmlinuz
		ln -s "/lib/modules/$release" modules
		[ -r vmlinuz ] || die "cannot read the image of kernel $release: set KIMAGE"
		return
		;;
	backport)
		use_backports
		flavour=cloud
		;;
	*-rt) ;;
	*) flavour+=-cloud ;;
	esac
	refresh_lists
	# The metapackages of the default kernel have no version in their names.
	headers=$(depends "linux-headers-${flavour#"$default_stock"-}-amd64" linux-headers) ||
		die "apt knows no Linux $1 for amd64: is $debian-security among its sources?"
	release=${headers#linux-headers-}
	# Since Linux 7, the image's package is empty and depends on two others.
	mapfile -t parts < <(depends "$headers" 'linux-(headers|kbuild)-'
		depends "linux-image-$release" 'linux-(binary|modules)-')
	unpack "$headers" "linux-image-$release" "${parts[@]}"
	sed -i "s|/usr/src/|$dir&|" "usr/src/$headers/Makefile"
	ln -s "usr/src/$headers" build
	ln -s "$(find . -type f -name 'vmlinuz*')" vmlinuz
	ln -s "$(find . -type d -path "*/modules/$release")" modules
}

source_tree() {
	if [ "$1" = own ]; then
		[ -n "${KSRC:-}" ] || die "this is not Debian 12 or 13: set KSRC to a kernel source tree"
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
