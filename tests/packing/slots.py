#!/usr/bin/python3 -B
# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Run slots.c on an emulated core, and compare its accesses to a slot with those promised.

usage: slots.py IMAGE CROSS-PREFIX
"""
import re
import subprocess
import sys

import unicorn
from unicorn import arm_const, riscv_const

image, cross = sys.argv[1:]
CODE, SLOT, RETURN, STACK = 0x10000, 0x1000, 0x100, 0xf000
# r or w and an offset is an access of 32 bits, W one of 64, and | a barrier.
EXPECTED = {
    "publish": "w0 w8 w12 | w4", "write_fields": "w0 w8 w12 | w4",
    "consume": "r4 | r0 r8 r12", "consume_too_early": "r4", "poll_twice": "r4 | r4 |",
    "hand_over": "r4 | | w4", "get_middle": "r0", "set_flag": "r4 w4",
    "set_address": "r8 r12 w8 w12", "set_ends": "r0 r12 w0 w12", "set_lane": "r4 w4",
    "write_mail": "w0 w4 w8", "read_mail": "r0 r4 r8", "set_data": "r4 r8 w4 w8",
    "publish_page": "| W0" if "riscv" in cross else "w4 | w0"}


def tool(name, *arguments):
    return subprocess.run([cross + name, *arguments], check=True, capture_output=True).stdout


if "riscv" in cross:
    core = unicorn.Uc(unicorn.UC_ARCH_RISCV, unicorn.UC_MODE_RISCV64)
    registers = [getattr(riscv_const, f"UC_RISCV_REG_{name}") for name in ("SP", "RA", "A0")]
else:
    core = unicorn.Uc(unicorn.UC_ARCH_ARM, unicorn.UC_MODE_THUMB)
    registers = [getattr(arm_const, f"UC_ARM_REG_{name}") for name in ("SP", "LR", "R0")]
thumb = "riscv" not in cross
tool("objcopy", "-O", "binary", image, image + ".bin")
core.mem_map(0, 0x100000)
with open(image + ".bin", "rb") as code:
    core.mem_write(CODE, code.read())
symbols = {name: int(at, 16)
           for at, name in re.findall(r"(\w+) T (\w+)", tool("nm", image).decode())}
listing = tool("objdump", "-d", image).decode()
barriers = {int(at, 16) for at in re.findall(r"^ *(\w+):.*\t(?:dmb|fence)", listing, re.M)}
trace = []


def on_access(_core, access, address, size, _value, _data):
    letter = "w" if access == unicorn.UC_MEM_WRITE else "r"
    what = {4: letter, 8: letter.upper()}.get(size, f"{size} bytes at ")
    trace.append(f"{what}{address - SLOT}")


core.hook_add(unicorn.UC_HOOK_MEM_READ | unicorn.UC_HOOK_MEM_WRITE, on_access,
              begin=SLOT - 8, end=SLOT + 64)
core.hook_add(unicorn.UC_HOOK_CODE, lambda _core, at, *_: at in barriers and trace.append("|"))
wrong = 0
for name, expected in EXPECTED.items():
    trace.clear()
    core.mem_write(SLOT, bytes(16))
    for register, value in zip(registers, [STACK, RETURN | thumb, SLOT]):
        core.reg_write(register, value)
    core.emu_start(symbols[name] | thumb, RETURN, count=100000)
    if " ".join(trace) != expected:
        print(f"{name}: {' '.join(trace)}, and not {expected}")
        wrong += 1
sys.exit(wrong)
