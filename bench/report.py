# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Turn the benchmarks' lines into ratios: report.py RESULTS.tsv [CHART.svg]

A ratio is the cost of a case's fastest peer over ours. A row's is the geometric
mean of its cases'.
"""
import csv
import math
import sys
from collections import defaultdict
from html import escape
from statistics import geometric_mean
from typing import NamedTuple, Optional

Costs = dict[str, float]  # by contender
Results = dict[tuple[str, str], dict[str, Costs]]  # by row and metric, then by case


class Row(NamedTuple):
    name: str
    title: str
    target: Optional[float] = None
    peers: tuple[str, ...] = ()  # all, if empty


ROWS = [
    Row("kernel-key", "kernel: pack and hash a key", 2),
    Row("kernel-bytes", "kernel: bytes and arrays", 2),
    Row("kernel-pack", "kernel: pack and unpack, against packing()", 20),
    Row("kernel-place", "kernel: place lookup", 5),
    Row("kernel-map", "kernel: map find, against rhashtable", 4, ("rhashtable",)),
    Row("kernel-map", "kernel: map find, against hashtable.h, xarray", 2,
        ("hashtable.h", "xarray")),
    Row("kernel-update", "kernel: map insert and remove", 1.5),
    Row("host-key", "host: pack and hash a key", 1.5),
    Row("host-bytes", "host: bytes and arrays", 1),
    Row("host-pack", "host: pack and unpack, against shifts", 0.95),
    Row("host-map", "host: map find", 1.3),
    Row("host-many", "host: find many in a million keys", 2),
    Row("host-frozen", "host: frozen find", 2),
    Row("mcu-hash-m4", "Cortex-M4: key hash", 2),
    Row("mcu-hash-rv32imc", "RV32IMC: key hash", 2),
    Row("mcu-hash-m0", "Cortex-M0: key hash", 0.8),
    Row("mcu-map-m4", "Cortex-M4: map find", 2),
    Row("mcu-frozen-m4", "Cortex-M4: frozen find", 2),
    Row("kernel-map", "kernel: map find, against rhashtable's default compare", None,
        ("rhashtable with memcmp",)),
    Row("host-map-large", "host: single finds in a million keys"),
    Row("host-fields", "host: a sequence of fields"),
    Row("host-record", "host: a record"),
    Row("host-set", "host: a set"),
    Row("host-stream", "host: bytes in pieces"),
    Row("host-parse", "host: parse a place"),
    Row("host-dispatch", "host: dispatch"),
    Row("host-threads", "host: two reading threads, against one"),
]
CASE_BY_CASE = ("host-scan", "mcu-scan-m4", "host-insert", "mcu-update-m4")


def read(path: str) -> Results:
    results: Results = defaultdict(lambda: defaultdict(dict))
    with open(path, newline="") as file:
        for row, case, metric, contender, value in csv.reader(file, delimiter="\t"):
            if float(value) <= 0:
                sys.exit(f"{contender} and keymix gave different answers: {row}, {case}")
            metric = "throughput" if metric == "instructions" else metric
            results[row, metric][case][contender] = float(value)
    return results


def ratios(results: Results, row: Row, metric: str) -> list[float]:
    return [min(cost for name, cost in costs.items()
                if name != "keymix" and name in (row.peers or costs)) / costs["keymix"]
            for costs in results[row.name, metric].values()]


def print_table(results: Results) -> None:
    print("| Work | Ratio | Target | Worst case | Best case | Latency | Branching caller |")
    print("|---|---|---|---|---|---|---|")
    for row in ROWS:
        cases = ratios(results, row, "throughput")
        if not cases:
            sys.exit(f"no result for {row.name}")
        mean = geometric_mean(cases)
        missed = "" if mean >= (row.target or 0) else ", missed"
        others = [ratios(results, row, metric) for metric in ("latency", "branching")]
        cells = [row.title, f"**{mean:.2f}**", f"{row.target:g}{missed}" if row.target else "",
                 f"{min(cases):.2f}", f"{max(cases):.2f}",
                 *(f"{geometric_mean(other):.2f}" if other else "" for other in others)]
        print("|", " | ".join(cells), "|")
    for name in CASE_BY_CASE:
        print()
        for case, costs in (results[name, "throughput"] or results[name, "latency"]).items():
            print(f"{name}: {case}:", ", ".join(f"{who} {cost:g}" for who, cost in costs.items()))


def chart(results: Results) -> str:
    """A bar from 1x for each row that has a target, on a scale of doublings."""
    def x(ratio: float) -> int:
        return round(400 + 58 * math.log2(ratio))

    rows = [(row.title, row.target, geometric_mean(ratios(results, row, "throughput")))
            for row in ROWS if row.target]
    bottom = 34 + 20 * len(rows)
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="820" height="{bottom + 26}"'
             ' font-family="sans-serif" font-size="12">',
             '<rect width="100%" height="100%" fill="white"/>',
             '<text x="10" y="20" font-weight="bold">Times as fast as the fastest peer.'
             ' A tick is the target; orange falls short of it.</text>']
    for ratio in (0.5, 1, 2, 4, 8, 16, 32, 64):
        parts.append(f'<path d="M{x(ratio)} 32V{bottom}" stroke="#ddd"/><text x="{x(ratio)}"'
                     f' y="{bottom + 16}" text-anchor="middle">{ratio:g}x</text>')
    for i, (title, target, mean) in enumerate(rows):
        y = 36 + 20 * i
        colour = "#2b6cb0" if mean >= target else "#dd8b2c"
        parts.append(f'<text x="10" y="{y + 11}">{escape(title)}</text>'
                     f'<path d="M{x(1)} {y + 7}H{x(mean)}" stroke="{colour}" stroke-width="14"/>'
                     f'<path d="M{x(target)} {y - 1}v16" stroke="black" stroke-width="2"/>'
                     f'<text x="{x(max(mean, target, 1)) + 6}" y="{y + 11}">{mean:.2f}</text>')
    return "\n".join([*parts, "</svg>\n"])


def main() -> None:
    results = read(sys.argv[1])
    print_table(results)
    for path in sys.argv[2:]:
        with open(path, "w") as file:
            file.write(chart(results))


if __name__ == "__main__":
    main()
