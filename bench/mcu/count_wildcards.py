#!/usr/bin/python3 -B
# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Instructions of a lookup among J1939 rules with four masks: a frozen map, and a scan."""
import random
from pathlib import Path
from statistics import mean

from core import OTHER, Core, report, run

FOLDER = Path("build/bench-mcu/wildcards")
# A whole identifier; a PGN and its source; a PGN; a PGN to any destination.
MASKS = [0x1fffffff, 0x03ffffff, 0x03ffff00, 0x03ff0000]
QUERIES = 300

Rule = tuple[int, int]  # a value and a mask


def scan(rules: list[Rule], query: int) -> int:
    """The position of the first rule that matches, from 1, or 0."""
    return next((i for i, (value, mask) in enumerate(rules, 1) if query & mask == value), 0)


def make_rules(count: int) -> list[Rule]:
    """The masks come in no order, which lets the fewest lookups end early."""
    rules: list[Rule] = []
    while len(rules) < count:
        mask = MASKS[len(rules) % 4] if len(rules) < 4 else random.choice(MASKS)
        value = random.getrandbits(29) & mask
        if not scan(rules, value):
            rules.append((value, mask))
    return rules


def build(stem: Path, rules: list[Rule]) -> Core:
    key = "#include <keymix/key.h>\nKEYMIX_KEY(j1939, (uint32_t, id, 29));\n"
    stem.with_suffix(".list.c").write_text(
        f"#include <keymix/freeze.h>\n{key}KEYMIX_FREEZE(rules, j1939, uint32_t)\n"
        + "".join(f"KEYMIX_ENTRY((KEYMIX_MASKED({value:#x}, {mask:#x})), {i})\n"
                  for i, (value, mask) in enumerate(rules, 1)) + "KEYMIX_FREEZE_END\n")
    run("cc", "-Ifreestanding/include", "freestanding/tools/freeze.c", f"{stem}.list.c",
        "-o", f"{stem}.run")
    run(f"{stem}.run", f"{stem}.inc")
    pairs = ", ".join(f"{{ {value:#x}, {mask:#x}, {i} }}"
                      for i, (value, mask) in enumerate(rules, 1))
    stem.with_suffix(".c").write_text(f'{key}#include "{stem.name}.inc"\n#define PAIRS {pairs}\n'
                                      '#include "../../../bench/mcu/wildcards.h"\n')
    return Core("cortex-m4", [str(stem)])


def race(count: int) -> None:
    rules = make_rules(count)
    core = build(FOLDER / f"rules{count}", rules)
    hits = [value | random.getrandbits(29) & ~mask for value, mask in
            random.choices(rules, k=QUERIES)]
    others = [random.getrandbits(29) for _ in range(4 * QUERIES)]
    near = [hit ^ 1 << random.randrange(26) for hit in 4 * hits]
    misses = [query for query in others if not scan(rules, query)][:QUERIES]
    mixes = {"all hits": hits, "half hits": hits + misses, "no hits": misses,
             "near misses": [query for query in near if not scan(rules, query)][:QUERIES]}
    for name in ("keymix", "scan"):
        counts = {}
        for query in {query for queries in mixes.values() for query in queries}:
            core.uc.mem_write(OTHER, bytes(4))
            found = core.call(f"find_{name}", query, OTHER)
            value = int.from_bytes(core.uc.mem_read(OTHER, 4), "little")
            assert (found, value) == (bool(value), scan(rules, query)), (name, query)
            counts[query] = core.count
        for mix, queries in mixes.items():
            report(f"Cortex-M4: find among {count} wildcards", mix, name,
                   mean(counts[query] for query in queries))


random.seed(1)
FOLDER.mkdir(parents=True, exist_ok=True)
race(64)
race(1000)
