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

keymix_builder := $(obj)/keymix-freeze

quiet_cmd_keymix_builder = HOSTCC  $@
      cmd_keymix_builder = $(HOSTCC) -I$(keymix_installed)include -MMD -MF $(depfile) $< -o $@

quiet_cmd_keymix_list = CC      $@
      cmd_keymix_list = $(CC) $(filter-out $(CC_FLAGS_LTO) $(CC_FLAGS_CFI),$(c_flags)) -c $< -o $@

quiet_cmd_keymix_freeze = FREEZE  $@
      cmd_keymix_freeze = $(abspath $(keymix_builder)) --object $< $@

define keymix_builder_rule
$(keymix_builder): $(keymix_installed)tools/freeze.c FORCE
	$$(call if_changed_dep,keymix_builder)
targets += keymix-freeze
ccflags-y += -I$(obj)
endef

# kbuild picks an object's flags by these two variables, so the list gets those of the first
# object that includes its tables.
define keymix_frozen_rules
$(if $(filter keymix-freeze,$(targets)),,$(keymix_builder_rule))
$(obj)/$3.o: private target-stem = $(basename $(firstword $1))
$(obj)/$3.o: private part-of-module = $$(if $$(filter $$(target-stem).o,$$(real-obj-m:$(obj)/%=%)),y)
$(obj)/$3.o: $(src)/$2 FORCE
	$$(call if_changed_dep,keymix_list)
$(obj)/$3: $(obj)/$3.o $(keymix_builder) FORCE
	$$(call if_changed,keymix_freeze)
$(addprefix $(obj)/,$1): $(obj)/$3
targets += $3 $3.o
endef

# A module of several objects stands for the parts that it has so far.
keymix_parts = $(foreach o,$1,$(or $(strip $(foreach s,objs y m,$($(o:.o=-$s)))),$o))
keymix_table = $(firstword $(subst ., ,$(notdir $1))).inc

# The objects that include the tables, and the list.
keymix_add_frozen_map = \
	$(eval $(call keymix_frozen_rules,$(call keymix_parts,$1),$(strip $2),$(call keymix_table,$2)))
