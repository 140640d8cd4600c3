# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck shell=bash
# What every script shares: the checkout, the cache and the way to report.

set -euo pipefail

top=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=${KEYMIX_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/keymix}
# modprobe, depmod and modinfo are outside an ordinary user's PATH.
export top cache PATH=$PATH:/usr/sbin:/sbin
# A kernel build that one of these scripts starts is not a part of the
# caller's make, and must not inherit its variables.
unset MAKEFLAGS MFLAGS MAKELEVEL

say() { printf '== %s\n' "$*" >&2; }
die() { printf 'error: %s\n' "$*" >&2; exit 1; }

on_debian_12() { grep -qsx 'VERSION_CODENAME=bookworm' /etc/os-release; }

# logged LOG COMMAND...: run a long step, with a line of progress every 20
# seconds. Its output is shown only if it fails.
logged() {
	local log=$1 start=$SECONDS pid
	shift
	mkdir -p "$(dirname "$log")"
	"$@" >"$log" 2>&1 &
	pid=$!
	while ! timeout 20 tail --pid=$pid -s 0.05 -f /dev/null; do
		printf '   %4d s  %s\n' $((SECONDS - start)) "$(tail -n 1 "$log" | cut -c -70)" >&2
	done
	wait $pid || { tail -n 40 "$log" >&2; die "$1 failed; its whole output is in $log"; }
}

# lock NAME: keep other runs out of one part of the cache until this script ends.
lock() {
	local fd
	mkdir -p "$cache"
	exec {fd}>"$cache/$1.lock"
	flock "$fd"
}

# boot_uml SECONDS KERNEL LOG [OPTION...]: run a build of kernel.sh. Only LOG says how it went.
# UML ends by signalling its whole process group, so it gets one of its own.
boot_uml() {
	local folder=${3%/*}
	setsid --wait timeout "$1" "$2/linux" mem=1G "uml_dir=$folder" "${@:4}" \
		</dev/null 2>&1 | tr -d '\r' >"$3" || true
}
