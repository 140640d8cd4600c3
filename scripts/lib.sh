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

# The kernels of this release of Debian, oldest first: those that are built from source, and
# those that are booted as Debian built them. The first stock kernel is the release's default.
debian=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release 2>/dev/null) || true
# shellcheck disable=SC2034
{
	case $debian in
	bookworm) sources=(6.1 6.12) stocks=(6.1 6.12 6.12-rt) ;;
	trixie) sources=(6.12) stocks=(6.12 6.12-rt backport) ;;
	*) debian='' sources=(own) stocks=(own) ;;
	esac
	[ -n "${SOAK:-}" ] || sources=("${sources[-1]}")
	default_stock=${stocks[0]}
	[ -z "${KSRC:-}" ] || sources=(own)
	[ -z "${KDIR:-}" ] || stocks=(own)
}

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

# unless_hung COMMAND...: run a program that could hang, with both its streams on standard
# output. It may take any time, and is stopped only after a long time without a line of output.
unless_hung() (
	local limit=${KEYMIX_HANG_SECONDS:-300} line output status=0
	# With no limit, timeout only passes a signal on to all that the command started.
	exec {output}< <(exec timeout --kill-after=5 0 "$@" </dev/null 2>&1)
	trap 'kill $! 2>/dev/null || true' EXIT
	while [ $status = 0 ]; do
		IFS= read -r -t "$limit" -u "$output" line && line+=$'\n' || status=$?
		printf %s "$line"
	done
	[ $status -le 128 ] || die "$1 printed nothing for $limit seconds, and was stopped"
	wait $!
)

# boot_uml KERNEL LOG [OPTION...]: run a build of kernel.sh. Only LOG says how it went.
# UML ends by signalling its whole process group, so it gets one of its own.
boot_uml() {
	[[ $1 == *[!0-9]* ]] || shift
	unless_hung setsid "$1/linux" mem=1G "uml_dir=${2%/*}" "${@:3}" | tr -d '\r' >"$2" || true
}
