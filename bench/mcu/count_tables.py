#!/usr/bin/python3 -B
# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Instructions of lookups."""
from statistics import mean

from core import CODE, DATA, KEY, OTHER, SEEDS, Core, report


def finds(core: Core, size: int, keys: int, contenders: list[str]) -> dict[str, list[float]]:
    """Each contender's mean for a hit and for a miss. Every answer is checked."""
    counts: dict[str, list[list[int]]] = {name: [[], []] for name in contenders}
    for seed in SEEDS:
        core.uc.mem_write(DATA, core.image[DATA - CODE:].ljust(DATA, b"\0"))
        assert core.call(f"fill_{size}", keys, seed) == 0
        for i in range(2 * keys):
            assert core.call(f"pack_{size}", KEY, i) == 0
            for name in contenders:
                core.uc.mem_write(OTHER, b"\xff")
                found = core.call(f"find_{name}_{size}", KEY, OTHER)
                value = core.uc.mem_read(OTHER, 1)[0]
                assert (found, value) == ((0, 0xff) if i % 2 else (1, i)), (name, i)
                counts[name][i % 2].append(core.count)
    return {name: [mean(hits), mean(misses)] for name, (hits, misses) in counts.items()}


core = Core("cortex-m4", ["tables4", "tables8", "tables16"], "-O2")
contenders = ["frozen", "uthash", "unrolled_binary_search", "linear_scan"]
for size in (4, 8, 16):
    for name, (hit, miss) in finds(core, size, 64, contenders).items():
        for hits, share in (("all", 1), ("half", 0.5), ("no", 0)):
            report("Cortex-M4: frozen find", f"{size} bytes, {hits} hits",
                   "keymix" if name == "frozen" else name, miss + share * (hit - miss))
