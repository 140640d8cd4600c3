#!/usr/bin/python3 -B
# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Print the flash, deepest stack and RAM of each feature, and fail if one is over its budget."""
import argparse
import math
import os
import re
import shlex
import sys
from dataclasses import dataclass, field
from pathlib import Path

import pages
from rows import run

HERE = Path("bench/size")
BUDGETS = HERE / "budget.txt"
TARGETS = {"cortex-m0": "Cortex-M0", "cortex-m4": "Cortex-M4", "rv32imc": "RV32IMC", "avr": "AVR"}
# Each row links the symbols use_NAME_* of features.c whose NAME matches its pattern.
CODE = {
    "a key of three fields: pack and hash": "key",
    "a key's other calls, but for text": "fields|encode",
    "a key as text": "format",
    "a key of bytes and text: pack, get and set": "arrays",
    "a layout of four fields: unpack and pack": "layout",
    "a layout: all calls but for text": "layout|edit",
    "a layout as text": "print",
    "a register of three fields: all calls but for text": "register",
    "a layout from named values": "named",
    "a register's array: get and set": "element",
    "a layout of a split field, an array and a layout: unpack, pack and get": "kinds",
    "a register with flags: set and clear": "flags",
    "a descriptor of four fields: publish and consume": "ring",
    "a descriptor: all calls but for text": "ring|slot",
    "a physical value: decode and encode": "scale",
    "keymix32: bytes and arrays": "hash32",
    "keymix32: a sequence of fields": "tuple32",
    "keymix32: a stream": "stream32",
    "keymix32: a set": "set32",
    "keymix32: a record": "record32",
    "keymix32: all calls": r"\w+32",
    "keymix64: bytes and arrays": "hash64",
    "keymix64: all calls": r"\w+64",
    "a seed": "seed",
    "a key and a map's init, insert, remove and find": "key|map",
    "a map: all calls": "map|walk|fallback",
    "a set: init, add, has, remove and next": "seen",
    "a cache: init, put and find": "cache",
    "dispatch": "dispatch",
    "a frozen map of 4 keys and its find": "frozen",
    "the same with wildcards": "rules",
    "the same of 4 strings": "words",
    "walks of those two": "listing",
    "a pool": "pool",
    "places as text": "place",
    "other systems' values": "interop",
    "a map of 16 entries: pack, init, insert, remove and find": "sketch",
    "all of these": r"\w+",
}
# The same for storage.c, with the number of entries.
DATA = {
    "keymix's own, with all calls linked": (r"(?!sketch|ram)\w+", 0),
    "a map of 16 entries, with its calls linked": ("sketch", 16),
    "a map of 64 entries, with keys and values of 4 bytes": ("rammap4", 64),
    "a map of 256 entries, with keys and values of 8 bytes": ("rammap8", 256),
    "a pool of 16 places": ("rampool", 16),
}
# In objdump's listing, for all three architectures.
BRANCH = r":\t(b\S*|cbn?z|j\S*|r?call|rjmp)\t.*?(\w+) <.*>$"
CALLS = ("bl", "jal", "call", "rcall")

Figures = dict[tuple[str, str], int]  # by "flash", "stack" or "ram", and by the row's title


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
        self.inputs = [f"{self.out}/{name}" for name in
                       (HERE / "features.o", HERE / "storage.o", "libkeymix.a")]
        make = ["make", "-f", "freestanding/ports/build.mk", f"TARGET={name}", f"out={self.out}",
                "CFLAGS=-fstack-usage -fno-common"]
        known = run(*make, "print-firmware_targets").split()
        if name not in known:
            sys.exit(f"error: TARGET '{name}' is none of: {' '.join(known)}")
        cc, self.cross = run(*make, *self.inputs, "print-cc", "print-cross").splitlines()
        self.cc = shlex.split(cc)
        self.symbols = re.findall(r" [TB] (use_\w+)", run(self.cross + "nm", *self.inputs[:2]))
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
                # Where gcc has merged two identical functions, it reports only one of the names.
                if (key := scope + name.split(".")[0]) in self.frames:
                    reported[start] = self.frames[key]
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

    def link(self, pattern: str) -> tuple[str, list[str]]:
        """An image of the matching symbols and all that they need, and those symbols."""
        roots = [name for name in self.symbols if re.fullmatch(pattern, name.split("_")[1])]
        image = str(self.out / "feature.elf")
        run(*self.cc, "-nostdlib", "-Wl,--gc-sections", f"-Wl,-e,{roots[0]}",
            *(f"-Wl,-u,{root}" for root in roots), *self.inputs, "-lgcc", "-o", image)
        return image, roots

    def section_bytes(self, image: str, names: str) -> int:
        sections = run(self.cross + "size", "-A", image)
        return sum(map(int, re.findall(rf"^\.s?(?:{names}) +(\d+)", sections, re.M)))

    def deepest_stack(self, image: str, roots: list[str]) -> int:
        functions = self.call_graph(image)

        def depth(start: int, *callers: int) -> int:
            f = functions[start]
            path = (start, *callers)
            if f.calls.intersection(path):
                sys.exit(f"error: {f.name} is recursive, so its stack is unknown")
            # A jump back is a loop: libgcc has labels inside its routines.
            return max([f.frame + max((depth(to, *path) for to in f.calls), default=0),
                        *(depth(to, *path) for to in f.jumps.difference(path))])

        return max(depth(start) for start, f in functions.items() if f.name in roots)

    def weigh(self) -> Figures:
        figures = {}
        for title, pattern in CODE.items():
            image, roots = self.link(f"(?!ram)(?:{pattern})")
            figures["flash", title] = self.section_bytes(image, "text|rodata|data")
            figures["stack", title] = self.deepest_stack(image, roots)
        for title, (pattern, _) in DATA.items():
            figures["ram", title] = self.section_bytes(self.link(pattern)[0], "data|bss")
        return figures


def tables(targets: dict[str, Figures]) -> str:
    def ram(total: int, entries: int) -> str:
        return f"{total:,}" + (f" ({total / entries:.1f})" if entries else "")

    names = [TARGETS.get(name, name) for name in targets]
    return "\n\n".join([
        pages.table(["Flash / deepest stack, in bytes", *names],
                    ([title, *(f"{figures['flash', title]:,} / {figures['stack', title]}"
                               for figures in targets.values())] for title in CODE)),
        pages.table(["RAM (and for each entry), in bytes", *names],
                    ([title, *(ram(figures["ram", title], entries) for figures in targets.values())]
                     for title, (_, entries) in DATA.items()))])


def read_budgets() -> dict[tuple[str, str, str], int]:
    """By target, kind and title."""
    budgets: dict[tuple[str, str, str], int] = {}
    for line in BUDGETS.read_text().splitlines():
        if not line.startswith("#"):
            kind, *limits, title = line.split("\t")
            budgets |= {(name, kind, title): int(most) for name, most in zip(TARGETS, limits)}
    return budgets


def set_budgets(targets: dict[str, Figures]) -> None:
    old = read_budgets()

    def budget(name: str, kind: str, title: str) -> int:
        figure, before = targets[name][kind, title], old.get((name, kind, title), 0)
        wanted = figure and max(math.ceil(figure * 1.1), figure + 16)
        # Debian 12's and 13's compilers differ, so a budget that is a little larger stays.
        return before if wanted < before <= wanted * 1.25 else wanted

    lines = ['# Written by "make size-budgets" on Debian 12 and 13: the larger figure, plus 10%'
             " or 16 bytes.", "\t".join(["# of", *TARGETS, "feature"])]
    for kind, title in targets["avr"]:
        limits = [str(budget(name, kind, title)) for name in TARGETS]
        lines.append("\t".join([kind, *limits, title]))
    BUDGETS.write_text("\n".join(lines) + "\n")


def over_budget(targets: dict[str, Figures]) -> list[str]:
    budgets = read_budgets()
    return [f"error: {name}: {title}: {figure} bytes of {kind}, and the budget is {most}"
            for name in TARGETS for (kind, title), figure in targets.get(name, {}).items()
            if figure > (most := budgets.get((name, kind, title), 0))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--target", help="only this one, which may be any firmware target")
    action.add_argument("--page", type=Path, help="write the tables into this page too")
    action.add_argument("--set-budgets", action="store_true", help="from the code as it stands")
    arguments = parser.parse_args()
    page = arguments.page and arguments.page.resolve()
    os.chdir(Path(__file__).resolve().parents[1])
    targets = {name: Target(name).weigh() for name in ([arguments.target] if arguments.target
                                                       else TARGETS)}
    print(tables(targets))
    if page:
        pages.replace(page, "size", tables(targets))
    if arguments.set_budgets:
        set_budgets(targets)
    if errors := over_budget(targets):
        sys.exit("\n".join([*errors, 'If that is intended, run "make size-budgets".']))


if __name__ == "__main__":
    main()
