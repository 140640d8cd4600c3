# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""An emulated core that counts the instructions of a call, its return included.

Each count_*.py beside this file uses it, and prints lines for report.py.
"""
import os
import re
import shlex
import subprocess
from pathlib import Path

import unicorn
from unicorn import arm_const, riscv_const

os.chdir(Path(__file__).resolve().parents[2])
HERE = Path("bench/mcu")
# The peers include these, and peers.h gives them what they need instead.
EMPTY_HEADERS = ["assert.h", "stdlib.h", "string.h", "linux/bitops.h",
                 "linux/unaligned/packed_struct.h"]
# The image starts at CODE and its data at DATA. A call's arguments lie at KEY and OTHER.
CODE, DATA, RETURN, KEY, OTHER, STACK = 0x10000, 0x40000, 0x100, 0x200, 0x300, 0xf000
SEEDS = range(1, 9)


def run(*command: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def copy_peers() -> Path:
    """A folder with the peers' headers from Debian and the kernel."""
    linux = Path(run("bash", "-c", '. scripts/lib.sh && scripts/fetch.sh source "${sources[-1]}"')
                 .strip())
    murmur = Path(run("scripts/fetch.sh", "package", "libmurmurhash-dev").strip())
    peers = Path("build/bench-mcu/peers")
    sources = {"linux/jhash.h": linux / "include/linux/jhash.h"}
    sources |= {name: Path("/usr/include", name) for name in ("xxhash.h", "uthash.h")}
    sources |= {path.name: path for path in murmur.glob("usr/share/doc/*/examples/MurmurHash3.*")}
    for name in [*sources, *EMPTY_HEADERS]:
        copy, content = peers / name, sources[name].read_bytes() if name in sources else b""
        if not copy.exists() or copy.read_bytes() != content:
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(content)
    return peers


def report(row: str, case: str, contender: str, cost: float, metric: str = "instructions") -> None:
    print(f"{row}\t{case}\t{metric}\t{contender}\t{cost:.1f}")


class Core:
    """C files, built for a target and loaded. A name without a folder is a file of this one."""

    def __init__(self, target: str, sources: list[str], level: str = "-Os") -> None:
        peers = copy_peers()
        out = Path("build/bench-mcu", target + level)
        paths = [name if "/" in name else HERE / name for name in sources]
        inputs = [*(f"{out}/{path}.o" for path in paths), f"{out}/libkeymix.a"]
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
            names, prefix, constants = "SP LR R0 R1 R2 R3", "UC_ARM_REG_", arm_const
        else:
            self.uc = unicorn.Uc(unicorn.UC_ARCH_RISCV, unicorn.UC_MODE_RISCV32)
            names, prefix, constants = "SP RA A0 A1 A2 A3", "UC_RISCV_REG_", riscv_const
        self.registers = [getattr(constants, prefix + name) for name in names.split()]
        self.uc.mem_map(0, 2 * DATA)
        self.uc.mem_write(CODE, self.image)
        # By blocks, so that an instruction that an IT block skips is counted too.
        self.hook = self.uc.hook_add(unicorn.UC_HOOK_BLOCK, self.on_block)
        self.block_lengths: dict[tuple[int, int], int] = {}
        self.count = 0

    def on_block(self, _uc: object, address: int, size: int, _data: object) -> None:
        if (address, size) not in self.block_lengths:
            starts = self.instructions.intersection(range(address, address + size, 2))
            self.block_lengths[address, size] = len(starts)
        self.count += self.block_lengths[address, size]

    def call(self, function: str | int, *arguments: int) -> int:
        """Call a function by its name or address, with up to four arguments, and set count."""
        for register, value in zip(self.registers, [STACK, RETURN | self.thumb, *arguments]):
            self.uc.reg_write(register, value)
        self.count = 0
        address = self.symbols[function] if isinstance(function, str) else function
        self.uc.emu_start(address | self.thumb, RETURN)
        return int(self.uc.reg_read(self.registers[2]))

    def call_uncounted(self, function: str, *arguments: int) -> int:
        """Far quicker for a long call. The emulator must translate the code anew each time."""
        self.uc.hook_del(self.hook)
        self.uc.ctl_remove_cache(CODE, DATA)
        result = self.call(function, *arguments)
        self.hook = self.uc.hook_add(unicorn.UC_HOOK_BLOCK, self.on_block)
        self.uc.ctl_remove_cache(CODE, DATA)
        return result
