#!/usr/bin/python3 -B
# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Write seeded lists of the shapes that people write, for frozen_shapes.c.

    frozen_shapes.py SEED SIDE FOLDER

The largest have SIDE x SIDE entries. shapes.list.c has the tables, shapes.txt the same entries
in hexadecimal, and shapes.h the check of each table.
"""
import itertools
import random
import string
import sys
from pathlib import Path

KEYS = {"word": [32], "pair": [32, 32], "flow": [32, 32, 16, 16], "pair6": [64, 64, 64, 64]}

Field = tuple[int, int]  # a value and a mask
Rule = tuple[Field, ...]


def prefixes(width: int, length: int, count: int) -> list[Field]:
    """Neighbouring networks."""
    first = random.randint(0, 2**length - count)
    return [((first + i) << width - length, 2**width - 2**(width - length)) for i in range(count)]


def ports(low: int, high: int) -> list[Field]:
    """A range, as the aligned blocks that cover it."""
    blocks = []
    while low <= high:
        size = min(low & -low, 1 << (high + 1 - low).bit_length() - 1)
        blocks.append((low, 0x10000 - size))
        low += size
    return blocks


def grid(*fields: list[Field]) -> list[Rule]:
    return list(itertools.product(*fields))


def routes(count: int) -> list[Rule]:
    """Prefixes of every length, the longest first."""
    found = {prefixes(32, random.randint(1, 32), 1)[0] for _ in range(count)}
    return grid(sorted(found, key=lambda field: (-field[1], field[0])))


def instructions(count: int) -> list[Rule]:
    """As RISC-V's: an opcode at the bottom, and perhaps function codes above it."""
    masks = random.choices([0xfe00707f, 0x707f, 0x7f], [30, 5, 1], k=count)
    found = {((random.getrandbits(32) | 3) & mask, mask) for mask in masks}
    return grid(sorted(found, key=lambda field: (-field[1], field[0])))


def rule_tables(side: int) -> dict[str, tuple[str, list[Rule]]]:
    edges = sorted(random.sample(range(1, 0x10000), side // 4))
    ranges = [block for low, end in zip(edges, edges[1:]) for block in ports(low, end - 1)]
    return {
        "routes": ("word", routes(side * 8)),
        "instructions": ("word", instructions(side * 8)),
        "pairs3": ("pair", grid(prefixes(32, 3, 6), prefixes(32, 3, 6))),
        "pairs8": ("pair", grid(prefixes(32, 8, 28), prefixes(32, 8, 28))),
        "pairs12": ("pair", grid(prefixes(32, 12, side), prefixes(32, 12, side))),
        "networks": ("pair6", grid(prefixes(64, 3, 6), [(0, 0)], prefixes(64, 4, 12), [(0, 0)])),
        "services": ("flow", grid(prefixes(32, 2, 2), prefixes(32, 8, 2), [(0, 0)], ranges)),
        "exact": ("pair", [tuple((value, 2**32 - 1) for value, _ in rule)
                           for rule in grid(prefixes(32, 4, 16), prefixes(32, 4, 16))]),
    }


def string_tables(side: int) -> dict[str, list[str]]:
    """Each differs in one place or two. A table whose name starts with "any" ignores case."""
    letters = (string.digits + string.ascii_lowercase + "!#$%&()*+,-./:;<=>@[]^_`{|}~")[:side]
    common = "".join(random.choices(string.ascii_lowercase, k=40))
    pins = [f"{common[:11]}{a}{common[:3]}{b}{common[:8]}" for a in letters for b in letters]
    return {
        "starts": [f"{common}{i}" for i in range(side * 4)],
        "ends": [f"{i}{common}" for i in range(side * 4)],
        "middles": [f"{common}{i}{common}" for i in range(side * 4)],
        "pins": pins,
        "any_pins": pins,
    }


def hexadecimal(widths: list[int], numbers: list[int]) -> str:
    return "".join(f"{number:0{width // 4}x}" for width, number in zip(widths, numbers))


def main() -> None:
    seed, side, folder = int(sys.argv[1]), int(sys.argv[2]), Path(sys.argv[3])
    random.seed(seed)
    listed, lines, checks = ["#include <keymix/freeze.h>", "#include <frozen_shapes.h>"], [], []
    for name, (key, rules) in rule_tables(side).items():
        listed.append(f"KEYMIX_FREEZE({name}, {key}, uint32_t)")
        checks.append(f"CHECK_RULES({name}, {key}, {len(rules)});")
        for i, rule in enumerate(rules):
            fields = [f"{value:#x}" if mask == 2**width - 1 else
                      f"KEYMIX_MASKED({value:#x}, {mask:#x})"
                      for width, (value, mask) in zip(KEYS[key], rule)]
            listed.append(f"KEYMIX_ENTRY(({', '.join(fields)}), {i})")
            lines += [hexadecimal(KEYS[key], list(numbers)) for numbers in zip(*rule)]
        listed.append("KEYMIX_FREEZE_END")
    for name, texts in string_tables(side).items():
        nocase = "_NOCASE" * name.startswith("any")
        listed.append(f"KEYMIX_FREEZE_STRINGS{nocase}({name}, uint32_t)")
        listed += [f'KEYMIX_ENTRY(("{text}"), {i})' for i, text in enumerate(texts)]
        listed.append("KEYMIX_FREEZE_END")
        checks.append(f"CHECK_STRINGS({name}, {len(texts)});")
        lines += [text.encode().hex() for text in texts]
    for file, content in ("shapes.list.c", listed), ("shapes.txt", lines), ("shapes.h", checks):
        (folder / file).write_text("\n".join(content) + "\n")


main()
