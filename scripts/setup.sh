#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Say what a first run will download and build, then install what the named groups of
# packages.txt need and this machine lacks.
# shellcheck source=scripts/lib.sh
. "$(dirname "$0")/lib.sh"

# announce KIND TEXT VERSION...: name those of Debian's kernels that are not in the cache yet.
announce() {
	local version absent=()
	for version in "${@:3}"; do
		[ "$version" = own ] || [ -e "$cache/$1-$version/.unpacked" ] || absent+=("$version")
	done
	[ ${#absent[@]} = 0 ] || say "to download into $cache: Linux ${absent[*]} $2"
}

image="(image and headers, about 50 MB each)"
[[ $1 = test && -n ${SOAK:-} ]] || stocks=("${stocks[0]}")
case $1 in
demo | test) announce stock "$image" "${stocks[@]}" ;;
esac
case $1 in
test | lint | bench) announce source "(source, 150 MB each and 1.7 GB unpacked)" "${sources[@]}" ;;
esac
if [ "$1" = test ] && ! compgen -G "$cache/source-*/wanted.config" >/dev/null; then
	say "to build there, once, for a full run: a few small kernels, about 7 minutes on two cores"
fi

missing=()
while read -r package proof groups; do
	if [ "$debian" = bookworm ]; then package=${package%|*}; else package=${package#*|}; fi
	for group in "$@"; do
		[[ " $groups " == *" $group "* ]] || continue
		if [[ $proof == /* ]]; then compgen -G "$proof"; else command -v "$proof"; fi >/dev/null ||
			missing+=("$package")
		break
	done
done < <(grep '^[a-z]' "$top/scripts/packages.txt")
[ ${#missing[@]} != 0 ] || exit 0

[ -n "$debian" ] || die "install your system's equivalents of these Debian packages: ${missing[*]}"
say "to install now with apt-get: ${missing[*]}"
as_root=(env DEBIAN_FRONTEND=noninteractive)
if [ "$(id -u)" != 0 ]; then
	command -v sudo >/dev/null || die "there is no sudo; as root, run: apt-get install ${missing[*]}"
	as_root=(sudo "${as_root[@]}")
fi
"${as_root[@]}" apt-get -q update
"${as_root[@]}" apt-get -qy install --no-install-recommends "${missing[@]}"
