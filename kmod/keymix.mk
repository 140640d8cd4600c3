# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Installed beside the headers, for the Kbuild of a driver that uses keymix:
#
#   include $(MODLIB)/keymix/keymix.mk
#
# With one more line, hello.c can include routes.inc, with the frozen maps of that list:
#
#   $(call keymix_add_frozen_map, hello.o, routes.list.c)

keymix_installed := $(dir $(lastword $(MAKEFILE_LIST)))
subdir-ccflags-y += -I$(keymix_installed)include
KBUILD_EXTRA_SYMBOLS += $(keymix_installed)Module.symvers

# The list sees the kernel's configuration, its integer types, and the module's -D and -I. Its
# <linux/...> headers are those that this kernel gives to user space, and then its inner ones.
keymix_list_flags = -I$(keymix_installed)include -I$(keymix_installed)tools/kernel \
	-include linux/types.h -include $(srctree)/include/linux/kconfig.h -DMODULE \
	$(filter -D% -U% -I%,$(KBUILD_SUBDIR_CCFLAGS) $(ccflags-y) $(KCPPFLAGS) $(KCFLAGS)) \
	-D__EXPORTED_HEADERS__ -I$(objtree)/include/generated/uapi -I$(srctree)/include/uapi \
	-idirafter $(objtree)/include -idirafter $(srctree)/include

# The dependency file describes the last source, so that is the list.
quiet_cmd_keymix_freeze = FREEZE  $@
      cmd_keymix_freeze = $(HOSTCC) $(keymix_list_flags) -MD -MF $(depfile) \
	$(keymix_installed)tools/freeze.c $< -o $@.freeze && $(abspath $@).freeze $@

define keymix_frozen_rules
$(obj)/$3: $(src)/$2 $(wildcard $(keymix_installed)tools/builder/*) FORCE
	$$(call if_changed_dep,keymix_freeze)
$(addprefix $(obj)/,$1): $(obj)/$3
targets += $3
clean-files += $3.freeze
ccflags-y += -I$(obj)
endef

# The objects that include the tables, and the list.
keymix_add_frozen_map = $(eval $(call keymix_frozen_rules,$1,$(strip $2),$(firstword $(subst ., ,$(notdir $2))).inc))
