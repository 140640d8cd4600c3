// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Which PCI functions are GPUs and accelerators. */
#include "fixture.h"

#include "../../kmod/places/pci_kind.h"

static const struct {
	const char *name;
	u32 class;
	u16 vendor, device;
	u32 kind;
} functions[] = {
	{ "ASPEED", 0x030000, 0x1a03, 0x2000, 0 },
	{ "Matrox G200 SE", 0x030000, 0x102b, 0x0522, 0 },
	{ "Matrox G200 EW3", 0x030000, 0x102b, 0x0536, 0 },
	{ "Huawei iBMC", 0x030000, 0x19e5, 0x1711, 0 },
	{ "ATI ES1000", 0x030000, 0x1002, 0x515e, 0 },
	{ "XGI Z7", 0x030000, 0x18ca, 0x0020, 0 },
	{ "Cirrus", 0x030000, 0x1013, 0x00b8, 0 },
	{ "EC2's console", 0x030000, 0x1d0f, 0x1111, 0 },
	{ "Hyper-V's console", 0x030000, 0x1414, 0x5353, 0 },
	{ "VMware SVGA", 0x030000, 0x15ad, 0x0405, 0 },
	{ "VirtualBox", 0x030000, 0x80ee, 0xbeef, 0 },
	{ "QEMU's VGA", 0x030000, 0x1234, 0x1111, 0 },
	{ "QXL", 0x030000, 0x1b36, 0x0100, 0 },
	{ "virtio-vga", 0x030000, 0x1af4, 0x1050, 0 },
	{ "virtio-gpu-pci", 0x038000, 0x1af4, 0x1050, KEYMIX_GPU },
	{ "QEMU's secondary-vga", 0x038000, 0x1234, 0x1111, KEYMIX_GPU },
	{ "Matrox G400", 0x030000, 0x102b, 0x0525, KEYMIX_GPU },
	{ "NVIDIA A100", 0x030200, 0x10de, 0x20b0, KEYMIX_GPU },
	{ "AMD Instinct MI210", 0x038000, 0x1002, 0x740f, KEYMIX_GPU },
	{ "AMD Instinct MI300X", 0x120000, 0x1002, 0x74a1, KEYMIX_GPU },
	{ "Huawei Ascend", 0x120000, 0x19e5, 0xd801, KEYMIX_ACCEL },
	{ "AMD XDNA", 0x118000, 0x1022, 0x1502, KEYMIX_ACCEL },
	{ "AMD XDNA 2", 0x118000, 0x1022, 0x17f0, KEYMIX_ACCEL },
	{ "Hailo-8", 0x0b4000, 0x1e60, 0x2864, KEYMIX_ACCEL },
	{ "AMD's sensor hub", 0x118000, 0x1022, 0x15e4, 0 },
	{ "Intel QuickAssist", 0x0b4000, 0x8086, 0x37c8, 0 },
	{ "Ethernet", 0x020000, 0x8086, 0x100e, 0 },
};

static void each_function_gets_its_kind_and_its_virtual_functions_none(struct kunit *test)
{
	struct pci_dev *pdev = kunit_kzalloc(test, sizeof(*pdev), GFP_KERNEL);

	KUNIT_ASSERT_NOT_NULL(test, pdev);
	for (size_t i = 0; i < ARRAY_SIZE(functions); i++) {
		pdev->class = functions[i].class;
		pdev->vendor = functions[i].vendor;
		pdev->device = functions[i].device;
		pdev->is_virtfn = false;
		KUNIT_EXPECT_EQ_MSG(test, keymix_pci_kind(pdev), functions[i].kind, "%s",
				    functions[i].name);
		pdev->is_virtfn = true;
		KUNIT_EXPECT_EQ_MSG(test, keymix_pci_kind(pdev), 0, "%s", functions[i].name);
	}
}

REGISTRY_SUITE(pci, KUNIT_CASE(each_function_gets_its_kind_and_its_virtual_functions_none));
