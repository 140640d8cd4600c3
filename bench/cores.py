# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Count the instructions and the flash of a file's rows on an emulated core."""
import itertools
import re
import shutil
import struct
import sys
from pathlib import Path

import unicorn
from unicorn import arm_const, riscv_const

from rows import OUT, Row, build_archive, run

NAMES = {"cortex-m0": "Cortex-M0", "cortex-m4": "Cortex-M4", "rv32imc": "RV32IMC"}
INCLUDE = OUT / "core-inputs"
# The image starts at CODE, and its data at DATA.
RETURN, STACK, CODE, DATA, END = 0x100, 0xf000, 0x10000, 0x80000, 0x100000
FLASH = 4  # as in row.h


class Core:
    """A loaded image. It counts the instructions of a call, its return included."""

    def __init__(self, cross: str, image: Path) -> None:
        raw = image.with_suffix(".bin")
        run(cross + "objcopy", "-O", "binary", image, raw)
        symbols = re.findall(r"(\w+) T (\w+)", run(cross + "nm", image))
        self.symbols = {name: int(address, 16) for address, name in symbols}
        listing = run(cross + "objdump", "-d", image)
        self.instructions = {int(at, 16) for at in re.findall(r"^ *(\w+):\t", listing, re.M)}

        self.thumb = cross.startswith("arm")
        if self.thumb:
            self.uc = unicorn.Uc(unicorn.UC_ARCH_ARM, unicorn.UC_MODE_THUMB |
                                 unicorn.UC_MODE_MCLASS)
            names, prefix, constants = "SP LR R0 R1 R2", "UC_ARM_REG_", arm_const
        else:
            self.uc = unicorn.Uc(unicorn.UC_ARCH_RISCV, unicorn.UC_MODE_RISCV32)
            names, prefix, constants = "SP RA A0 A1 A2", "UC_RISCV_REG_", riscv_const
        self.registers = [getattr(constants, prefix + name) for name in names.split()]
        self.uc.mem_map(0, END)
        self.uc.mem_write(CODE, raw.read_bytes())
        self.block_lengths: dict[tuple[int, int], int] = {}
        self.counted = 0

    def on_block(self, _uc: object, address: int, size: int, _data: object) -> None:
        if (address, size) not in self.block_lengths:
            starts = self.instructions.intersection(range(address, address + size, 2))
            self.block_lengths[address, size] = len(starts)
        self.counted += self.block_lengths[address, size]

    def call(self, address: int, *arguments: int) -> int:
        for register, value in zip(self.registers, [STACK, RETURN | self.thumb, *arguments]):
            self.uc.reg_write(register, value)
        self.uc.emu_start(address | self.thumb, RETURN)
        return int(self.uc.reg_read(self.registers[2]))

    def mean_count(self, address: int, calls: list[tuple[int, ...]]) -> float:
        # By blocks, so that an instruction that an IT block skips is counted too. The hook slows
        # the emulator, and reaches only the code that is translated while it is there.
        hook = self.uc.hook_add(unicorn.UC_HOOK_BLOCK, self.on_block)
        self.uc.ctl_remove_cache(CODE, DATA)
        self.counted = 0
        for arguments in calls:
            self.call(address, *arguments)
        self.uc.hook_del(hook)
        self.uc.ctl_remove_cache(CODE, DATA)
        return self.counted / len(calls)

    def words(self, address: int, count: int) -> tuple[int, ...]:
        return struct.unpack(f"<{count}I", self.uc.mem_read(address, 4 * count))

    def text(self, address: int) -> str:
        return str(self.uc.mem_read(address, 256).partition(b"\0")[0].decode())


class Target:
    """The archive and the harness, built for "cortex-m4" or for "cortex-m4 -Og"."""

    def __init__(self, machine: str) -> None:
        name, _, level = machine.partition(" ")
        self.table = f"{NAMES[name]} at {level or '-Os'}"
        self.out = OUT / (name + level)
        self.cc, self.cross = build_archive(name, self.out, level)
        INCLUDE.mkdir(exist_ok=True)
        shutil.copy("/usr/include/xxhash.h", INCLUDE)
        # xxhash.h includes these, and peers/hashes.h gives it what it needs of them.
        for header in ("assert.h", "stdlib.h", "string.h"):
            (INCLUDE / header).touch()
        self.harness = self.compile(Path("bench/harness/row.c"))
        self.libraries: list[str | Path] = [self.compile(Path("bench/harness/string.c")),
                                            self.out / "libkeymix.a", "-lgcc"]

    def compile(self, source: Path) -> Path:
        output = self.out / f"{source.parent.name}-{source.stem}.o"
        run(*self.cc, "-std=gnu11", "-Werror", "-ffreestanding", "-DON_CORE", "-Ibench",
            "-isystem", INCLUDE, "-c", source, "-o", output)
        return output

    def flash(self, rows: Path, function: str) -> int:
        """What a link keeps for one function. It lacks only the harness's seeds, which are RAM."""
        image = rows.with_suffix(".alone")
        run(*self.cc, "-nostdlib", f"-Wl,--gc-sections,-e,{function}",
            "-Wl,--unresolved-symbols=ignore-all", rows, *self.libraries, "-o", image)
        sections = run(self.cross + "size", "-A", image)
        return sum(map(int, re.findall(r"^\.s?(?:text|rodata|data) +(\d+)", sections, re.M)))

    def count(self, source: Path) -> list[Row]:
        compiled = self.compile(source)
        image = compiled.with_suffix(".elf")
        run(*self.cc, "-nostdlib", f"-Wl,-Ttext={CODE:x},-Tdata={DATA:x},-e0,--no-relax",
            compiled, self.harness, *self.libraries, "-o", image)
        core = Core(self.cross, image)
        at = core.symbols
        names = {address: name for name, address in at.items()}
        output = core.call(at["row_output"])
        rows = []
        for row in itertools.takewhile(bool, (core.call(at["row_at"], i)
                                              for i in itertools.count())):
            _, work, peer, workload, *sides, flags, inputs, input_bytes = core.words(row, 9)
            first = core.call(at["row_input"], row, 0)
            flash = [{"Flash": self.flash(compiled, names[side & ~1])} if flags & FLASH else {}
                     for side in sides]
            for size in (0, 1):
                label, n = core.words(workload + 4 + 8 * size, 2)
                if not label:
                    continue
                if fault := core.call(at["row_prepare"], row, size):
                    sys.exit(f"error: {source}, {self.table}: {core.text(work)}, "
                             f"{core.text(label)}: {core.text(fault)}")
                calls: list[tuple[int, ...]] = [(first + i * input_bytes, output, n)
                                                for i in range(inputs)]
                ours, theirs = ({"Instructions": core.mean_count(side, calls), **weight}
                                for side, weight in zip(sides, flash))
                rows.append(Row(self.table, core.text(work), core.text(label), core.text(peer),
                                ours, theirs))
        return rows
