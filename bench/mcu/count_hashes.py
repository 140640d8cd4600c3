#!/usr/bin/python3 -B
# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Instructions of key hashes."""
import random
from statistics import mean

from core import KEY, OTHER, SEEDS, STACK, Core, report


def cost(core: Core, name: str) -> float:
    counts, hashes = [], set()
    for seed in SEEDS:
        core.uc.mem_write(KEY, random.Random(seed).randbytes(STACK // 2))
        hashes.add(core.call(name, KEY, OTHER))
        counts.append(core.count)
    assert len(hashes) == len(SEEDS), f"{name} does not hash"
    return mean(counts)


for title, target in (("Cortex-M4", "cortex-m4"), ("RV32IMC", "rv32imc"),
                      ("Cortex-M0", "cortex-m0")):
    core = Core(target, ["hashes"], "-O2")
    for size in (4, 8, 12, 16, 24, 40):
        for name in ("keymix", "MurmurHash3", "jhash2", "xxh32"):
            report(f"{title}: key hash", f"{size} bytes", name, cost(core, f"hash{size}_{name}"))
