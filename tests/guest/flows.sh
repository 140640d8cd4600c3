# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck shell=dash
# The example keymix_flows, under traffic on the guest's own loopback.
# shellcheck source=tests/guest/lib.sh
. /lib.sh

folder=/sys/kernel/debug/keymix_flows
udp_ms=/sys/module/keymix_flows/parameters/udp_ms
ip link set lo up
load keymix
insmod /keymix_flows.ko udp_ms=3600000 tcp_ms=3600000

# on_all_cpus ARGUMENT...: of send_flows.
on_all_cpus() {
	local cpu pid pids=
	for cpu in 0 1 2 3; do
		/send_flows $cpu "$@" &
		pids="$pids $!"
	done
	for pid in $pids; do wait "$pid"; done
}

# settles_at FLOWS PACKETS: so many flows are left, and so many packets belong to none of them.
settles_at() {
	local _
	for _ in $(seq 600); do
		[ "$(awk -F '[= ]' '{ print $2, $4 + $6 }' $folder/totals)" != "$*" ] || return 0
		sleep 0.1
	done
	same "$(cat $folder/totals)" "$*"
}

counts_are_exact() {
	on_all_cpus udp 2000 100 10
	same "$(sort $folder/flows)" \
		"$(seq 2000 2099 | sed 's/.*/udp 127.0.0.1:999 127.0.0.1:& packets=40 bytes=1280/')"
}
check "four CPUs that share 100 flows lose no packet" counts_are_exact

# Each refused connection is two flows.
/send_flows 0 tcp 3000 150 1
grep ^tcp $folder/flows | sort >/tmp/staying
echo 0 >$udp_ms
check "idle flows expire, and the others stay" settles_at 300 4000

dumps_are_whole() {
	local dumps=0
	{ on_all_cpus udp 10000 1500 1; : >/tmp/sent; } &
	while [ ! -e /tmp/sent ] || [ $dumps = 0 ]; do
		dd if=$folder/flows bs=100 status=none | grep ^tcp | sort | cmp - /tmp/staying
		dumps=$((dumps + 1))
	done
	wait
	echo "# $dumps dumps"
}
check "a dump in small reads, while flows come and go, lists each staying flow once" dumps_are_whole
check "every packet of the flows that came and went was counted" settles_at 300 10000

overflow_is_counted() {
	echo 3600000 >$udp_ms
	/send_flows 1 udp 20000 4000 1
	same "$(cat $folder/totals)" "flows=4096 expired_packets=10000 uncounted_packets=204"
}
check "the map takes all of its 4,096 flows, and no more" overflow_is_counted

unloads_under_traffic() {
	echo 0 >$udp_ms
	on_all_cpus udp 30000 500 1 &
	rmmod keymix_flows
	wait $!
}
check "it unloads under traffic" unloads_under_traffic
