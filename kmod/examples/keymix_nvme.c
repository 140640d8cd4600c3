// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Brings up QEMU's NVMe controller, reads 4 KiB from namespace 1 and stops it again. debugfs
 * then has the data in keymix_nvme_ADDRESS. It polls, and never writes to the disk.
 *
 * The bit numbers are those of the NVMe base specification, 1.4.
 */
#include <linux/debugfs.h>
#include <linux/io-64-nonatomic-lo-hi.h>
#include <linux/iopoll.h>
#include <linux/module.h>
#include <linux/pci.h>

#include <keymix/layout.h>

static unsigned long long first_block;
module_param(first_block, ullong, 0444);
MODULE_PARM_DESC(first_block, "Where to start reading");

enum { CAP = 0, INTMS = 0xc, CC = 0x14, CSTS = 0x1c, AQA = 0x24, ASQ = 0x28, ACQ = 0x30 };
enum { DOORBELLS = 0x1000, PAGE_BYTES = 4096, SLOTS = 4, COMMAND_US = 30 * USEC_PER_SEC };

/* clang-format off */
KEYMIX_REGISTER(cap, u64,
		KEYMIX_READ_ONLY((u8, half_seconds, 31, 24)),
		KEYMIX_READ_ONLY((u8, doorbell_stride, 35, 32)));
KEYMIX_REGISTER(cc, u32,
		(bool, enable, 0, 0),
		KEYMIX_FIXED(19, 16, 6),	/* a command has 2^6 bytes */
		KEYMIX_FIXED(23, 20, 4));	/* a completion has 2^4 */
KEYMIX_REGISTER(csts, u32, KEYMIX_READ_ONLY((bool, ready, 0, 0)));
KEYMIX_REGISTER(aqa, u32, (u16, last_command, 11, 0), (u16, last_completion, 27, 16));

/* A doorbell hands a command over, so it has no owner's bit. */
KEYMIX_DESCRIPTOR(identify, 64, KEYMIX_LITTLE_ENDIAN, u32,
		  KEYMIX_FIXED(7, 0, 0x06),
		  (u32, space, 63, 32),
		  (u64, address, 255, 192));
KEYMIX_DESCRIPTOR(create, 64, KEYMIX_LITTLE_ENDIAN, u32,
		  (u8, opcode, 7, 0),
		  (u64, address, 255, 192),
		  (u16, queue, 335, 320),
		  (u16, last_slot, 351, 336),
		  KEYMIX_FIXED(352, 352, 1),	/* the queue is contiguous */
		  (u16, completes_to, 383, 368));
enum { CREATE_COMMANDS = 0x01, CREATE_COMPLETIONS = 0x05 };
KEYMIX_DESCRIPTOR(fetch, 64, KEYMIX_LITTLE_ENDIAN, u32,
		  KEYMIX_FIXED(7, 0, 0x02),
		  (u32, space, 63, 32),
		  (u64, address, 255, 192),
		  (u64, block, 383, 320));
KEYMIX_DESCRIPTOR(outcome, 16, KEYMIX_LITTLE_ENDIAN, u32,
		  KEYMIX_OWNER(phase, 112),
		  (u8, code, 120, 113),
		  (u8, code_type, 123, 121));

KEYMIX_LAYOUT(block_format, 4, KEYMIX_LITTLE_ENDIAN,
	      (u16, metadata_bytes, 15, 0),
	      (u8, size_shift, 23, 16));
KEYMIX_LAYOUT(space, 192, KEYMIX_LITTLE_ENDIAN,
	      (u8, in_use, 211, 208),
	      KEYMIX_NESTED(block_format, formats, 128, 16));
/* clang-format on */

union command {
	struct identify_slot identify;
	struct create_slot create;
	struct fetch_slot fetch;
};

/* A ring of commands and the ring of their completions. One command is under way at a time. */
struct queue {
	union command *commands;
	struct outcome_slot *outcomes;
	dma_addr_t commands_dma, outcomes_dma;
	void __iomem *command_bell, *outcome_bell;
	u32 next;
	bool phase;
};

struct disk {
	struct device *dev;
	void __iomem *registers;
	u64 cap;
	struct queue admin, io;
	struct debugfs_blob_wrapper page;
	dma_addr_t page_dma;
	struct dentry *file;
};

static int make_queue(struct disk *disk, struct queue *q, u32 number)
{
	u32 stride = 4 << cap_get_doorbell_stride(disk->cap);

	q->commands = dmam_alloc_coherent(disk->dev, PAGE_BYTES, &q->commands_dma, GFP_KERNEL);
	q->outcomes = dmam_alloc_coherent(disk->dev, PAGE_BYTES, &q->outcomes_dma, GFP_KERNEL);
	q->command_bell = disk->registers + DOORBELLS + 2 * number * stride;
	q->outcome_bell = q->command_bell + stride;
	q->phase = true;
	return q->commands && q->outcomes ? 0 : -ENOMEM;
}

static union command *next_command(struct queue *q)
{
	return &q->commands[q->next];
}

/* Hand over next_command(), and wait for its completion. */
static int run(struct disk *disk, struct queue *q)
{
	struct outcome_slot *slot = &q->outcomes[q->next];
	struct outcome outcome = {};
	char text[48];
	int err;

	q->next = (q->next + 1) % SLOTS;
	writel(q->next, q->command_bell);
	if (read_poll_timeout(outcome_consume, err, err != -EAGAIN, 100, COMMAND_US, false,
			      &outcome, slot, q->phase))
		return -ETIMEDOUT;
	writel(q->next, q->outcome_bell);
	if (!q->next)
		q->phase = !q->phase;

	if (!outcome.code && !outcome.code_type)
		return 0;
	if (outcome_format(&outcome, text, sizeof(text)) >= 0)
		dev_err(disk->dev, "a command failed: %s\n", text);
	return -EIO;
}

static int set_enabled(struct disk *disk, bool on)
{
	u32 value;
	int err = KEYMIX_PACK_REGISTER(cc, &value, .enable = on);

	if (err)
		return err;
	writel(value, disk->registers + CC);
	return readl_poll_timeout(disk->registers + CSTS, value, csts_get_ready(value) == on, 1000,
				  (cap_get_half_seconds(disk->cap) + 1) * USEC_PER_SEC / 2);
}

static int create_ring(struct disk *disk, u8 opcode, dma_addr_t address, u16 completes_to)
{
	int err = KEYMIX_WRITE_FIELDS(create, &next_command(&disk->admin)->create, .opcode = opcode,
				      .address = address, .queue = 1, .last_slot = SLOTS - 1,
				      .completes_to = completes_to);

	return err ?: run(disk, &disk->admin);
}

static int start(struct disk *disk)
{
	u32 sizes;
	int err = KEYMIX_PACK_REGISTER(aqa, &sizes, .last_command = SLOTS - 1,
				       .last_completion = SLOTS - 1);

	if (err)
		return err;
	writel(sizes, disk->registers + AQA);
	lo_hi_writeq(disk->admin.commands_dma, disk->registers + ASQ);
	lo_hi_writeq(disk->admin.outcomes_dma, disk->registers + ACQ);
	err = set_enabled(disk, true);
	if (err)
		return err;
	writel(~0U, disk->registers + INTMS);
	err = create_ring(disk, CREATE_COMPLETIONS, disk->io.outcomes_dma, 0);
	return err ?: create_ring(disk, CREATE_COMMANDS, disk->io.commands_dma, 1);
}

/* Ask for the size of a block, and then fill the page a block at a time. */
static int read_page(struct disk *disk)
{
	void *page = disk->page.data, *format;
	u32 shift;
	int err;

	err = KEYMIX_WRITE_FIELDS(identify, &next_command(&disk->admin)->identify, .space = 1,
				  .address = disk->page_dma);
	err = err ?: run(disk, &disk->admin);
	if (err)
		return err;
	format = space_at_formats(page, space_get_in_use(page));
	shift = block_format_get_size_shift(format);
	if (shift < 9 || shift > 12 || block_format_get_metadata_bytes(format))
		return -EOPNOTSUPP;

	for (u32 i = 0; !err && i < PAGE_BYTES >> shift; i++) {
		err = KEYMIX_WRITE_FIELDS(fetch, &next_command(&disk->io)->fetch, .space = 1,
					  .address = disk->page_dma + (i << shift),
					  .block = first_block + i);
		err = err ?: run(disk, &disk->io);
	}
	return err;
}

static int probe(struct pci_dev *pdev, const struct pci_device_id *id)
{
	struct disk *disk = devm_kzalloc(&pdev->dev, sizeof(*disk), GFP_KERNEL);
	char name[48];
	int err, stop_err;

	if (!disk)
		return -ENOMEM;
	disk->dev = &pdev->dev;
	err = pcim_enable_device(pdev) ?: dma_set_mask_and_coherent(disk->dev, DMA_BIT_MASK(64));
	if (err)
		return err;
	disk->registers = pcim_iomap(pdev, 0, 0);
	disk->page.data = dmam_alloc_coherent(disk->dev, PAGE_BYTES, &disk->page_dma, GFP_KERNEL);
	disk->page.size = PAGE_BYTES;
	if (!disk->registers || !disk->page.data)
		return -ENOMEM;
	disk->cap = lo_hi_readq(disk->registers + CAP);
	err = make_queue(disk, &disk->admin, 0) ?: make_queue(disk, &disk->io, 1);
	err = err ?: set_enabled(disk, false);
	if (err)
		return err;

	pci_set_master(pdev);
	err = start(disk) ?: read_page(disk);
	stop_err = set_enabled(disk, false);
	pci_clear_master(pdev);
	if (err || stop_err)
		return err ?: stop_err;

	snprintf(name, sizeof(name), "keymix_nvme_%s", pci_name(pdev));
	disk->file = debugfs_create_blob(name, 0400, NULL, &disk->page);
	pci_set_drvdata(pdev, disk);
	return 0;
}

static void remove(struct pci_dev *pdev)
{
	struct disk *disk = pci_get_drvdata(pdev);

	debugfs_remove(disk->file);
}

/* With no MODULE_DEVICE_TABLE(), it is never loaded in place of the kernel's own driver. */
static const struct pci_device_id ids[] = { { PCI_DEVICE(PCI_VENDOR_ID_REDHAT, 0x0010) }, {} };

static struct pci_driver example_driver = {
	.name = KBUILD_MODNAME,
	.id_table = ids,
	.probe = probe,
	.remove = remove,
};
module_pci_driver(example_driver);

MODULE_DESCRIPTION("keymix example: read from QEMU's NVMe controller");
MODULE_LICENSE("Dual MIT/GPL");
