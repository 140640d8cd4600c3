#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# What a separate driver builds against: the headers, the tools, one kernel's symbol
# versions and keymix.mk. "make install" and DKMS both call this.
#
#   headers.sh install FOLDER MODULE.SYMVERS
#   headers.sh remove FOLDER                  unless another version of keymix is in it
set -eu
umask 022
top=$(dirname "$0")/..

case $1 in
install)
	rm -rf "$2/include" "$2/tools"
	mkdir -p "$2"
	cp -R "$top"/*/include "$top/kmod/places/include" \
		"$top/freestanding/tools" "$top/kmod/keymix.mk" "$3" "$2"
	chmod -R u=rwX,go=rX "$2"
	;;
remove)
	if cmp -s "$top/freestanding/include/keymix/types.h" "$2/include/keymix/types.h"; then
		rm -r "$2"
	fi
	;;
*)
	echo "error: install or remove, not '$1'" >&2
	exit 1
	;;
esac
