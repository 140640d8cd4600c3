#!/usr/bin/python3
# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Count the instructions of each contender, its return included, in Unicorn.

usage: count.py LINUX-SOURCE LIBMURMURHASH-DEV
Prints: row, case, "instructions", contender and the mean count, with tabs between.
"""
import os
import random
import re
import shlex
import subprocess
import sys
from pathlib import Path
from statistics import mean

import unicorn  # type: ignore
from unicorn import arm_const, riscv_const

HERE = Path("bench/mcu")
SOURCES = ["hashes", "tables4", "tables8", "tables16"]
# The peers include these, and peers.h gives them what they need instead.
EMPTY_HEADERS = ["assert.h", "stdlib.h", "string.h", "linux/bitops.h",
                 "linux/unaligned/packed_struct.h"]
# The image starts at CODE and its data at DATA. A call's arguments lie at KEY and OTHER.
CODE, DATA, RETURN, KEY, OTHER, STACK = 0x10000, 0x40000, 0x100, 0x200, 0x300, 0xf000
SEEDS = range(1, 9)
REPLACEMENTS = 250


def run(*command: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


class Core:
    def __init__(self, target: str, peers: Path, level: str = "-O2") -> None:
        out = Path("build/bench-mcu", target + level)
        inputs = [*(str(out / HERE / f"{name}.o") for name in SOURCES), str(out / "libkeymix.a")]
        cc, cross = run("make", "-f", "freestanding/ports/build.mk", f"TARGET={target}",
                        f"out={out}", f"CFLAGS={level} -isystem {peers}", *inputs,
                        "print-cc", "print-cross").splitlines()
        image, raw = str(out / "image.elf"), out / "image.bin"
        run(*shlex.split(cc), "-nostdlib", f"-Wl,-Ttext={CODE:x},-Tdata={DATA:x},-e0,--no-relax",
            *inputs, "-lgcc", "-o", image)
        run(cross + "objcopy", "-O", "binary", image, str(raw))
        self.image = raw.read_bytes()
        symbols = re.findall(r"(\w+) T (\w+)", run(cross + "nm", image))
        self.symbols = {name: int(address, 16) for address, name in symbols}
        listing = run(cross + "objdump", "-d", image)
        self.instructions = {int(at, 16) for at in re.findall(r"^ *(\w+):\t", listing, re.M)}

        self.thumb = target.startswith("cortex")
        if self.thumb:
            self.uc = unicorn.Uc(unicorn.UC_ARCH_ARM, unicorn.UC_MODE_THUMB)
            names, prefix, constants = ["SP", "LR", "R0", "R1"], "UC_ARM_REG_", arm_const
        else:
            self.uc = unicorn.Uc(unicorn.UC_ARCH_RISCV, unicorn.UC_MODE_RISCV32)
            names, prefix, constants = ["SP", "RA", "A0", "A1"], "UC_RISCV_REG_", riscv_const
        self.registers = [getattr(constants, prefix + name) for name in names]
        self.uc.mem_map(0, 2 * DATA)
        self.uc.mem_write(CODE, self.image)
        # By blocks, so that an instruction that an IT block skips is counted too.
        self.uc.hook_add(unicorn.UC_HOOK_BLOCK, self.on_block)
        self.count = 0

    def on_block(self, _uc: object, address: int, size: int, _data: object) -> None:
        self.count += len(self.instructions.intersection(range(address, address + size, 2)))

    def call(self, name: str, first: int, second: int) -> int:
        for register, value in zip(self.registers, [STACK, RETURN | self.thumb, first, second]):
            self.uc.reg_write(register, value)
        self.count = 0
        self.uc.emu_start(self.symbols[name] | self.thumb, RETURN)
        return int(self.uc.reg_read(self.registers[2]))

    def hash(self, name: str) -> float:
        counts, hashes = [], set()
        for seed in SEEDS:
            self.uc.mem_write(KEY, random.Random(seed).randbytes(STACK // 2))
            hashes.add(self.call(name, KEY, OTHER))
            counts.append(self.count)
        assert len(hashes) == len(SEEDS), f"{name} does not hash"
        return mean(counts)

    def finds(self, size: int, keys: int, contenders: list[str]) -> dict[str, list[float]]:
        """Each contender's mean for a hit and for a miss. Every answer is checked."""
        counts: dict[str, list[list[int]]] = {name: [[], []] for name in contenders}
        for seed in SEEDS:
            self.uc.mem_write(DATA, self.image[DATA - CODE:].ljust(DATA, b"\0"))
            assert self.call(f"fill_{size}", keys, seed) == 0
            for i in range(2 * keys):
                assert self.call(f"pack_{size}", KEY, i) == 0
                for name in contenders:
                    self.uc.mem_write(OTHER, b"\xff")
                    found = self.call(f"find_{name}_{size}", KEY, OTHER)
                    value = self.uc.mem_read(OTHER, 1)[0]
                    assert (found, value) == ((0, 0xff) if i % 2 else (1, i)), (name, i)
                    counts[name][i % 2].append(self.count)
        return {name: [mean(hits), mean(misses)] for name, (hits, misses) in counts.items()}

    def updates(self, size: int, keys: int) -> dict[str, float]:
        """Fill a map, and then replace its oldest key again and again."""
        def update(verb: str, number: int) -> int:
            assert self.call(f"pack_{size}", KEY, number) == 0
            assert self.call(f"{verb}_{size}", KEY, OTHER) == 0
            return self.count

        filling, full, removals = [], [], []
        for seed in SEEDS:
            assert self.call(f"empty_{size}", keys, seed) == 0
            filling += [update("insert", number) for number in range(keys)]
            for number in range(REPLACEMENTS):
                removals.append(update("remove", number))
                full.append(update("insert", keys + number))
        return {"insert, from empty to full": mean(filling), "insert, full": mean(full),
                "slowest insert": max(full), "remove": mean(removals)}


def report(row: str, case: str, contender: str, count: float) -> None:
    name = "keymix" if contender in ("map", "frozen") else contender.replace("_", " ")
    print(f"mcu-{row}\t{case}\tinstructions\t{name}\t{count:.1f}")


def report_hashes(row: str, core: Core) -> None:
    for size in (4, 8, 12, 16, 24, 40):
        for name in ("keymix", "MurmurHash3", "jhash2", "xxh32"):
            report(row, f"{size} bytes", name, core.hash(f"hash{size}_{name}"))


def report_finds(core: Core) -> None:
    rows = {"map-m4": ["map", "uthash", "binary_search", "linear_scan"],
            "frozen-m4": ["frozen", "uthash", "unrolled_binary_search", "linear_scan"]}
    for size in (4, 8, 16):
        counts = core.finds(size, 64, sorted({name for row in rows.values() for name in row}))
        for row, contenders in rows.items():
            for hits, share in (("all", 1), ("half", 0.5), ("no", 0)):
                for name in contenders:
                    hit, miss = counts[name]
                    report(row, f"{size} bytes, {hits} hits", name, miss + share * (hit - miss))
    for keys in (2, 4, 6, 8, 10, 12, 14, 16, 24):
        for name, both in core.finds(4, keys, ["map", "linear_scan"]).items():
            report("scan-m4", f"{keys} keys of 4 bytes, half hits", name, mean(both))


def main() -> None:
    linux, murmur = (Path(folder).resolve() for folder in sys.argv[1:])
    os.chdir(Path(__file__).resolve().parents[2])
    peers = Path("build/bench-mcu/peers")
    sources = {"linux/jhash.h": linux / "include/linux/jhash.h"}
    sources |= {name: Path("/usr/include", name) for name in ("xxhash.h", "uthash.h")}
    sources |= {path.name: path for path in murmur.glob("usr/share/doc/*/examples/MurmurHash3.*")}
    for name in [*sources, *EMPTY_HEADERS]:
        (peers / name).parent.mkdir(parents=True, exist_ok=True)
        (peers / name).write_bytes(sources[name].read_bytes() if name in sources else b"")

    m4 = Core("cortex-m4", peers)
    report_hashes("hash-m4", m4)
    report_hashes("hash-rv32imc", Core("rv32imc", peers))
    report_hashes("hash-m0", Core("cortex-m0", peers))
    report_finds(m4)
    for level, core in (("-O2", m4), ("-Os", Core("cortex-m4", peers, "-Os"))):
        for case, count in core.updates(4, 64).items():
            report("update-m4", f"64 keys of 4 bytes, {level}, {case}", "map", count)


main()
