#!/usr/bin/python3 -B
# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Count the instructions of a full, churned map of 64 keys, with those of the calling loop."""
from collections import defaultdict
from statistics import mean

from core import CODE, DATA, SEEDS, Core, report

CAPACITY, RING = 64, 512
TABLES = {"keymix": "keymix", "chains": "a chained table by hand"}

core = Core("cortex-m4", ["maps"])
counts: dict[tuple[str, str, str], list[float]] = defaultdict(list)
for size in (4, 8, 13, 40):
    for seed in SEEDS:
        core.uc.mem_write(DATA, core.image[DATA - CODE:].ljust(DATA, b"\0"))
        assert core.call_uncounted(f"fill{size}", seed) == 0
        for table, name in TABLES.items():
            assert core.call(f"lap_{table}{size}") == RING
            counts["replace a key in a map", f"{size}-byte keys", name].append(core.count / RING)
            for case, first, hits in (("hits", 0, CAPACITY), ("misses", CAPACITY, 0)):
                assert core.call(f"finds_{table}{size}", first) == hits
                counts["map find", f"{size}-byte keys, {case}", name].append(core.count / CAPACITY)

for (work, case, name), costs in counts.items():
    report(f"Cortex-M4: {work}", case, name, mean(costs))
report("Cortex-M4: memory of a map", "64 keys and values of 4 bytes", "keymix",
       core.call("bytes_of_64_entries") / CAPACITY, "bytes per entry")
report("Cortex-M4: memory of a pool", "16 places", "keymix", core.call("bytes_of_16_places"),
       "bytes")
