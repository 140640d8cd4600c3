#!/usr/bin/python3
# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Print the flash, RAM and worst stack of each feature, and fail if one is over its budget.

usage: size.py TARGET...
"""
import os
import re
import shlex
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

HERE = Path("bench/size")
# Rows that add up several features of features.c. "everything" is all of them.
SUMS = {"key+map": ["key", "map"],
        "hashes": [f"{form}{bits}" for form in ("hash", "tuple", "stream", "set", "record")
                   for bits in (32, 64)]}
COLUMNS = ["flash", "ram", "stack", "lookup-stack"]
# In objdump's listing, for all three architectures.
BRANCH = r":\t(b\S*|cbn?z|j\S*|r?call|rjmp)\t.*?(\w+) <.*>$"
CALLS = ("bl", "jal", "call", "rcall")


def run(*command: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


@dataclass
class Function:
    name: str
    frame: int = 0
    calls: set[int] = field(default_factory=set)
    jumps: set[int] = field(default_factory=set)  # made once the frame is gone


class Target:
    def __init__(self, name: str) -> None:
        self.out = Path("build/size", name)
        self.out.mkdir(parents=True, exist_ok=True)
        self.inputs = [str(self.out / HERE / "features.o"), str(self.out / "libkeymix.a")]
        make = ["make", "-f", "freestanding/ports/build.mk", f"TARGET={name}", f"out={self.out}",
                "CFLAGS=-fstack-usage"]
        known = run(*make, "print-firmware_targets").split()
        if name not in known:
            sys.exit(f"error: TARGET '{name}' is none of: {' '.join(known)}")
        cc, self.cross = run(*make, *self.inputs, "print-cc", "print-cross").splitlines()
        self.cc = shlex.split(cc)
        self.symbols = re.findall(r" T (\w+)", run(self.cross + "nm", self.inputs[0]))
        # By name, and by file and name for static functions. A clone counts as its original.
        self.frames: dict[str, int] = {}
        for report in self.out.rglob("*.su"):
            for name, size, kind in re.findall(r":(\w+)[.\w]*\t(\d+)\t(.*)", report.read_text()):
                if kind == "dynamic":
                    sys.exit(f"error: the stack of {name} has no bound")
                for key in (name, f"{report.stem}.c:{name}"):
                    self.frames[key] = max(int(size), self.frames.get(key, 0))

    def call_graph(self, image: str) -> dict[int, Function]:
        reported, file = {}, ""
        for start, flags, name in re.findall(r"^(\w{8}) (.{7}) .* (\w\S*)$",
                                             run(self.cross + "objdump", "-t", image), re.M):
            if flags.endswith("f"):
                file = name
            elif flags.endswith("F") and not name.startswith("__"):
                scope = f"{file}:" if flags.startswith("l") else ""
                reported[start] = self.frames[scope + name.split(".")[0]]
        code = run(self.cross + "objdump", "-d", "--no-show-raw-insn", image)
        listing = re.findall(r"^(\w+) <(.*)>:\n((?:.+\n)*)", code, re.M)
        functions = {int(start, 16): Function(name) for start, name, _ in listing}
        for start, name, body in listing:
            function = functions[int(start, 16)]
            if re.search(r"\t(blx\tr|jalr\t|icall)", body):
                sys.exit(f"error: {name} calls through a pointer, so its stack is unknown")
            # libgcc has no report. Its routines only push, and AVR's call pushes two bytes.
            pushed = body.count("\tpush\t") + 2 * (self.cross == "avr-")
            function.frame = reported.get(start, pushed)
            for operation, to in re.findall(BRANCH, body, re.M):
                callee = max(at for at in functions if at <= int(to, 16))
                if functions[callee] is not function:
                    (function.calls if operation in CALLS else function.jumps).add(callee)
        return functions

    def weigh(self, row: str, features: list[str]) -> list[int]:
        roots = [s for s in self.symbols if s.split("_")[1] in features]
        image = str(self.out / f"{row}.elf")
        run(*self.cc, "-nostdlib", "-Wl,--gc-sections", f"-Wl,-e,{roots[0]}",
            *(f"-Wl,-u,{root}" for root in roots), *self.inputs, "-lgcc", "-o", image)
        sections = run(self.cross + "size", "-A", image)
        flash, ram = (sum(map(int, re.findall(rf"^\.s?(?:{names}) +(\d+)", sections, re.M)))
                      for names in ("text|rodata|data", "data|bss"))
        functions = self.call_graph(image)
        starts = {function.name: start for start, function in functions.items()}

        def depth(start: int) -> int:
            f = functions[start]
            return max([f.frame + max(map(depth, f.calls), default=0), *map(depth, f.jumps)])

        return [flash, ram, max(depth(starts[root]) for root in roots),
                max((depth(starts[root]) for root in roots if "find" in root), default=0)]


def main() -> None:
    os.chdir(Path(__file__).resolve().parents[2])
    lines = (HERE / "budget.txt").read_text().splitlines()
    budgets = [line.split() for line in lines if line and not line.startswith("#")]
    figures = {}
    print(f"{'target':11}{'feature':11}", *(f"{column:>12}" for column in COLUMNS))
    for name in sys.argv[1:]:
        target = Target(name)
        features = sorted({symbol.split("_")[1] for symbol in target.symbols})
        for row, parts in ({f: [f] for f in features} | SUMS | {"everything": features}).items():
            figures[name, row] = target.weigh(row, parts)
            print(f"{name:11}{row:11}", *(f"{figure:12}" for figure in figures[name, row]))
    over = False
    for name, row, column, most, *goal in budgets:
        if name not in sys.argv[1:]:
            continue
        figure = figures[name, row][COLUMNS.index(column)]
        fact = f"{row} on {name}: {column} is {figure} bytes"
        if figure > int(most):
            print(f"error: {fact}, over its budget of {most}", file=sys.stderr)
            over = True
        elif goal:
            print(f"note: {fact}, within its budget of {most}; the goal is {goal[0]}")
    sys.exit(over)


main()
