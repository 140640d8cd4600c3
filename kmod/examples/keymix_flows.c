// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Counts the packets and bytes of each TCP and UDP flow that this machine sends over IPv4,
 * and forgets a flow that has been idle. debugfs has keymix_flows/flows and keymix_flows/totals.
 *
 * A packet of a known flow takes no lock. Only a new flow and an expiry do.
 */
#include <linux/debugfs.h>
#include <linux/module.h>
#include <linux/netfilter_ipv4.h>
#include <linux/random.h>
#include <linux/seq_file.h>
#include <linux/slab.h>
#include <net/ip.h>

#include <keymix/map.h>

#define MOST_FLOWS 4096
#define SCAN_PERIOD (HZ / 10)

static unsigned int tcp_ms = 300000, udp_ms = 30000;
module_param(tcp_ms, uint, 0644);
MODULE_PARM_DESC(tcp_ms, "How long a TCP flow may be idle");
module_param(udp_ms, uint, 0644);
MODULE_PARM_DESC(udp_ms, "How long a UDP flow may be idle");

/* Many CPUs add to a flow at once, so the map holds a pointer to it. */
struct flow {
	atomic_long_t packets, bytes;
	unsigned long last_seen;
	struct rcu_head rcu;
};

KEYMIX_KEY(tuple, (u32, from, 32), (u32, to, 32), (u16, from_port, 16), (u16, to_port, 16),
	   (u8, protocol, 8));
KEYMIX_MAP(flows, tuple, struct flow *);

static KEYMIX_MAP_STORAGE(flows, MOST_FLOWS) storage;
static struct flows flows;
static DEFINE_SPINLOCK(writer_lock);
static atomic_long_t expired_packets, uncounted_packets;
static struct dentry *folder;

static bool read_tuple(struct tuple *key, const struct sk_buff *skb)
{
	const struct iphdr *ip = ip_hdr(skb);
	__be16 ports[2];

	if ((ip->protocol != IPPROTO_TCP && ip->protocol != IPPROTO_UDP) ||
	    ip->frag_off & htons(IP_OFFSET) ||
	    skb_copy_bits(skb, skb_network_offset(skb) + ip_hdrlen(skb), ports, sizeof(ports)))
		return false;
	return !tuple_pack(key, ntohl(ip->saddr), ntohl(ip->daddr), ntohs(ports[0]),
			   ntohs(ports[1]), ip->protocol);
}

/* Returns the key's flow, which another CPU may have just added, or NULL if there is no room. */
static struct flow *add_flow(const struct tuple *key)
{
	struct flow *new = kzalloc(sizeof(*new), GFP_ATOMIC), *flow = NULL, **in_map;

	if (!new)
		return NULL;
	new->last_seen = jiffies;
	spin_lock_bh(&writer_lock);
	if (!flows_at_or_insert(&flows, key, &new, &in_map))
		flow = *in_map;
	spin_unlock_bh(&writer_lock);
	if (flow != new)
		kfree(new);
	return flow;
}

/* Netfilter calls this under rcu_read_lock(), which keeps the flow from being freed. */
static unsigned int count_packet(void *unused, struct sk_buff *skb,
				 const struct nf_hook_state *state)
{
	struct flow *flow;
	struct tuple key;

	if (!read_tuple(&key, skb))
		return NF_ACCEPT;
	if (!flows_find(&flows, &key, &flow))
		flow = add_flow(&key);
	if (!flow) {
		atomic_long_inc(&uncounted_packets);
		return NF_ACCEPT;
	}
	atomic_long_inc(&flow->packets);
	atomic_long_add(skb->len, &flow->bytes);
	WRITE_ONCE(flow->last_seen, jiffies);
	return NF_ACCEPT;
}

static const struct nf_hook_ops hook = {
	.hook = count_packet,
	.pf = NFPROTO_IPV4,
	.hooknum = NF_INET_LOCAL_OUT,
	.priority = NF_IP_PRI_LAST,
};

/* After a grace period no CPU adds to the flow, so its count is final. */
static void retire(struct rcu_head *rcu)
{
	struct flow *flow = container_of(rcu, struct flow, rcu);

	atomic_long_add(atomic_long_read(&flow->packets), &expired_packets);
	kfree(flow);
}

static bool is_idle(const struct tuple *key, const struct flow *flow)
{
	unsigned int ms =
		tuple_get_protocol(key) == IPPROTO_TCP ? READ_ONCE(tcp_ms) : READ_ONCE(udp_ms);

	return time_is_before_jiffies(READ_ONCE(flow->last_seen) + msecs_to_jiffies(ms));
}

/* The walk needs no lock. Nothing else frees flows, so it needs no rcu_read_lock() either. */
static void expire_flows(bool all)
{
	struct flow *flow;
	struct tuple key;
	u32 cursor = 0;
	int err;

	while (flows_next(&flows, &cursor, &key, &flow)) {
		if (!all && !is_idle(&key, flow))
			continue;
		spin_lock_bh(&writer_lock);
		err = flows_remove(&flows, &key);
		spin_unlock_bh(&writer_lock);
		if (!err)
			call_rcu(&flow->rcu, retire);
	}
}

static void scan(struct work_struct *work)
{
	expire_flows(false);
	schedule_delayed_work(to_delayed_work(work), SCAN_PERIOD);
}

static DECLARE_DELAYED_WORK(scan_work, scan);

/*
 * The file's position is the map's cursor, so a dump that pauses between two read()
 * calls still lists each flow that lasts through it once.
 */
struct dump {
	u32 cursor;
	struct tuple key;
	struct flow *flow;
};

static void *dump_step(struct dump *dump)
{
	return flows_next(&flows, &dump->cursor, &dump->key, &dump->flow) ? dump : NULL;
}

static void *dump_start(struct seq_file *file, loff_t *position) __acquires(RCU)
{
	struct dump *dump = file->private;

	rcu_read_lock();
	dump->cursor = *position;
	return dump_step(dump);
}

static void *dump_next(struct seq_file *file, void *item, loff_t *position)
{
	struct dump *dump = item;

	*position = dump->cursor;
	return dump_step(dump);
}

static void dump_stop(struct seq_file *file, void *item) __releases(RCU)
{
	rcu_read_unlock();
}

static int dump_show(struct seq_file *file, void *item)
{
	const struct dump *dump = item;
	const struct tuple *key = &dump->key;
	__be32 from = htonl(tuple_get_from(key)), to = htonl(tuple_get_to(key));

	seq_printf(file, "%s %pI4:%u %pI4:%u packets=%lu bytes=%lu\n",
		   tuple_get_protocol(key) == IPPROTO_TCP ? "tcp" : "udp", &from,
		   tuple_get_from_port(key), &to, tuple_get_to_port(key),
		   atomic_long_read(&dump->flow->packets), atomic_long_read(&dump->flow->bytes));
	return 0;
}

static int dump_open(struct inode *inode, struct file *file)
{
	static const struct seq_operations steps = {
		.start = dump_start,
		.next = dump_next,
		.stop = dump_stop,
		.show = dump_show,
	};

	return seq_open_private(file, &steps, sizeof(struct dump));
}

static const struct file_operations dump_fops = {
	.owner = THIS_MODULE,
	.open = dump_open,
	.read = seq_read,
	.llseek = seq_lseek,
	.release = seq_release_private,
};

static int totals_show(struct seq_file *file, void *unused)
{
	seq_printf(file, "flows=%u expired_packets=%lu uncounted_packets=%lu\n",
		   flows_count(&flows), atomic_long_read(&expired_packets),
		   atomic_long_read(&uncounted_packets));
	return 0;
}
DEFINE_SHOW_ATTRIBUTE(totals);

static int __init start_counting(void)
{
	int err = flows_init(&flows, &storage, sizeof(storage), get_random_u64());

	if (!err)
		err = nf_register_net_hook(&init_net, &hook);
	if (err)
		return err;
	folder = debugfs_create_dir(KBUILD_MODNAME, NULL);
	debugfs_create_file("flows", 0400, folder, NULL, &dump_fops);
	debugfs_create_file("totals", 0400, folder, NULL, &totals_fops);
	schedule_delayed_work(&scan_work, SCAN_PERIOD);
	return 0;
}
module_init(start_counting);

static void __exit stop_counting(void)
{
	debugfs_remove(folder);
	nf_unregister_net_hook(&init_net, &hook);
	/* A packet may still be in the hook, and add a flow. */
	synchronize_net();
	cancel_delayed_work_sync(&scan_work);
	expire_flows(true);
	rcu_barrier();
}
module_exit(stop_counting);

MODULE_DESCRIPTION("keymix example: count flows from a netfilter hook");
MODULE_LICENSE("Dual MIT/GPL");
