#!/usr/bin/python3 -B
# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Instructions of the rows in bench/calls/, at -Os."""
import itertools
import re
import struct
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import mean

from core import Core, copy_peers, report

TARGETS = {"Cortex-M0": "cortex-m0", "Cortex-M4": "cortex-m4", "RV32IMC": "rv32imc"}
CALLS = Path(__file__).resolve().parents[1] / "calls"
SOURCES = [f"bench/calls/{path.stem}" for path in sorted(CALLS.glob("*.c"))
           if not re.search(r"^host|^kernel_|\.list", path.name)]
INPUTS, HOT = 32, 1  # as in row.h
ENOUGH = 20_000  # instructions, after which no further input is counted

# By title, size and contender: the mean count, and what each call returned.
Counts = dict[tuple[str, str, str], tuple[float, list[int]]]


def count(target: str) -> Counts:
    core = Core(target, SOURCES)

    def words(address: int, number: int) -> tuple[int, ...]:
        return struct.unpack(f"<{number}I", core.uc.mem_read(address, 4 * number))

    def text(address: int) -> str:
        return str(core.uc.mem_read(address, 256).partition(b"\0")[0].decode())

    inputs, output = [core.call("row_input", i) for i in range(INPUTS)], core.call("row_output")
    counts: Counts = {}
    for row in itertools.takewhile(bool, (core.call("row_at", i) for i in itertools.count())):
        title, peer_name, workload, keymix, peer, flags = words(row, 6)
        name = f"{text(title)}; {'hot' if flags & HOT else 'cold'}"
        for size in (0, 1):
            label, n = words(workload + 4 + 8 * size, 2)
            if not label:
                continue
            if fault := core.call_uncounted("row_prepare", row, size):
                sys.exit(f"error: {target}: {name}, {text(label)}: {text(fault)}")
            for contender, function in (("keymix", keymix), (text(peer_name), peer)):
                runs: list[tuple[int, int]] = []
                for at in inputs:
                    runs.append((core.call(function, at, output, n), core.count))
                    if sum(cost for _, cost in runs) > ENOUGH:
                        break
                assert (name, text(label), contender) not in counts, f"{name} has two rows"
                counts[name, text(label), contender] = (mean(cost for _, cost in runs),
                                                        [result for result, _ in runs])
    return counts


def main() -> None:
    copy_peers()
    with ProcessPoolExecutor(len(TARGETS)) as pool:
        cores = list(pool.map(count, TARGETS.values()))
    for place, counts in zip(TARGETS, cores):
        for (name, label, contender), (cost, results) in counts.items():
            if any(a != b for a, b in zip(results, cores[0][name, label, contender][1])):
                sys.exit(f"error: {name}, {label}: {contender} gives other results on {place}")
            report(f"{place}: {name}", label, contender, cost)


if __name__ == "__main__":
    main()
