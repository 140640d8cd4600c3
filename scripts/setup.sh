#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Install what the named groups of packages.txt need and this machine lacks.
# shellcheck source=scripts/lib.sh
. "$(dirname "$0")/lib.sh"

missing=()
while read -r package proof groups; do
	for group in "$@"; do
		[[ " $groups " == *" $group "* ]] || continue
		if [[ $proof == /* ]]; then compgen -G "$proof"; else command -v "$proof"; fi >/dev/null ||
			missing+=("$package")
		break
	done
done < <(grep '^[a-z]' "$top/scripts/packages.txt")
[ ${#missing[@]} != 0 ] || exit 0

on_debian_12 || die "install your system's equivalents of these Debian packages: ${missing[*]}"
say "installing with apt-get: ${missing[*]}"
as_root=(env DEBIAN_FRONTEND=noninteractive)
if [ "$(id -u)" != 0 ]; then
	command -v sudo >/dev/null || die "there is no sudo; as root, run: apt-get install ${missing[*]}"
	as_root=(sudo "${as_root[@]}")
fi
"${as_root[@]}" apt-get -q update
"${as_root[@]}" apt-get -qy install --no-install-recommends "${missing[@]}"
