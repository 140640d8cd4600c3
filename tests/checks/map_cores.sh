#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# A map on each kind of small core: the writer's claim, the barriers and the stack.
# shellcheck source=tests/firmware/lib.sh
. "$(dirname "$0")/../firmware/lib.sh"

for target in cortex-m0 cortex-m4; do
	run_suites $target tests/firmware/tasks_test.c
done
for target in cortex-m0 rv32imc avr; do
	run_suites $target tests/firmware/masking_test.c
done

cat >"$work/user.c" <<'END'
#include <keymix/map.h>
KEYMIX_KEY(id, (uint32_t, number, 32));
KEYMIX_MAP(ids, id, uint32_t);
bool find(struct ids *map, struct id *key, uint32_t *value) { return ids_find(map, key, value); }
int32_t set(struct ids *map, struct id *key, uint32_t *value) { return ids_set(map, key, value); }
END
flags=(-Os -Wall -Werror -ffreestanding -Ifreestanding/include)

# claims_with INSTRUCTION COMPILER FLAG...: the program has it, and needs no library.
claims_with() {
	"$2"-gcc "${flags[@]}" "${@:3}" -nostdlib -Wl,-e,set "$work/user.c" -o "$work/user.elf"
	"$2"-objdump -d "$work/user.elf" | grep -P "\t$1\b"
}

for state in -marm -mthumb; do
	check "an ARM9 claims with swp at $state" claims_with swp arm-none-eabi -mcpu=arm926ej-s $state
	check "an ARM11 claims with strex at $state" \
		claims_with strex arm-none-eabi -mcpu=arm1176jzf-s $state
done
check "a Cortex-M23 claims with strex" claims_with strex arm-none-eabi -mcpu=cortex-m23

# gcc 12 would make an amoswap of each atomic store.
riscv=(riscv64-unknown-elf -mabi=ilp32)
only_the_claim_is_atomic() {
	[ "$(claims_with '(amo\w+|lr|sc)' "${riscv[@]}" -march=rv32imac | wc -l)" = 1 ]
}
check "rv32imac needs an atomic instruction only for the claim" only_the_claim_is_atomic

masks_only_if_privileged() {
	claims_with 'csrr?ci?' "${riscv[@]}" -march=rv32imc_zicsr
	claims_with fence "${riscv[@]}" -march=rv32imc_zicsr -DKEYMIX_UNPRIVILEGED
	! riscv64-unknown-elf-objdump -d "$work/user.elf" | grep -P '\tcsr'
}
check "rv32imc leaves mstatus alone with KEYMIX_UNPRIVILEGED" masks_only_if_privileged

# The first, and then either the hit's or the miss's.
three_barriers_in_all() {
	arm-none-eabi-gcc "${flags[@]}" -mcpu=cortex-m4 -ffunction-sections -nostdlib \
		-Wl,--gc-sections,-e,find "$work/user.c" -o "$work/user.elf"
	[ "$(arm-none-eabi-objdump -d "$work/user.elf" | grep -cw dmb)" = 3 ]
}
check "a lookup on a Cortex-M4 passes two barriers" three_barriers_in_all

no_value_takes_no_stack() {
	arm-none-eabi-gcc "${flags[@]}" "$1" -mcpu=cortex-m4 -Wstack-usage=200 -S -o /dev/null -xc - <<-'END'
		#include <keymix/map.h>
		struct page { uint8_t bytes[1024]; };
		KEYMIX_KEY(id, (uint32_t, number, 32));
		KEYMIX_CACHE(pages, id, struct page);
		int32_t use(struct pages *map, struct id *key, struct page *in, bool *found, uint32_t *at)
		{
			return pages_find(map, key, NULL) + pages_find(map, key + 1, NULL) +
			       pages_find_many(map, key, *at, NULL, found) +
			       pages_next(map, at, key, NULL) + pages_put(map, key, in, key, in);
		}
	END
}
for level in -Os -O2; do
	check "a call that asks for no value has no room for one at $level" no_value_takes_no_stack $level
done
