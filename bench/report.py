#!/usr/bin/python3 -B
# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Print the benchmarks' results as tables.

A line of results is: row, case, metric, contender and cost, with tabs between them. A row's
name is "PLACE: WORK". A lower cost is better. A case's ratio is its best peer's cost over
keymix's.
"""
import argparse
import math
import sys
from collections import Counter, defaultdict
from html import escape
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

import pages

# The metrics of speed, in the order in which the chart prefers them.
SPEEDS = {"branching": "ns, branching", "throughput": "ns", "latency": "ns, latency",
          "instructions": "instructions"}
PLACES_FIRST = ["kernel", "host"]


class Row(NamedTuple):
    place: str
    work: str
    metric: str


Costs = dict[str, float]  # by contender
Results = dict[Row, dict[str, Costs]]  # and then by case


def read(paths: list[Path]) -> Results:
    results: Results = defaultdict(lambda: defaultdict(dict))
    for path in paths:
        for line in path.read_text().splitlines():
            try:
                name, case, metric, contender, cost = line.split("\t")
                place, work = name.split(": ", 1)
                costs = results[Row(place, work, metric)][case]
                if contender in costs:
                    sys.exit(f"error: {path} has a second result for: {line}")
                costs[contender] = float(cost)
            except ValueError:
                sys.exit(f"error: {path} has a line that is not a result: {line}")
    return results


def best_peer(costs: Costs) -> str:
    return min((name for name in costs if name != "keymix"), key=costs.__getitem__)


def has_ratios(cases: dict[str, Costs]) -> bool:
    return all("keymix" in costs and len(costs) > 1 and all(costs.values())
               for costs in cases.values())


def ratios(cases: dict[str, Costs]) -> list[float]:
    return [costs[best_peer(costs)] / costs["keymix"] for costs in cases.values()]


def summary(cases: dict[str, Costs]) -> list[str]:
    """The cells of a row from its ratio on. The peers that win most cases come first."""
    each = ratios(cases)
    wins = Counter(map(best_peer, cases.values()))
    peers = dict.fromkeys(name for costs in cases.values() for name in costs if name != "keymix")
    return [f"**{geometric_mean(each):.2f}**", f"{min(each):.2f}", f"{max(each):.2f}",
            pages.figure(geometric_mean(costs["keymix"] for costs in cases.values())),
            pages.figure(geometric_mean(costs[best_peer(costs)] for costs in cases.values())),
            ", ".join(f"**{name}**" if wins[name] else name
                      for name in sorted(peers, key=lambda name: -wins[name]))]


def places(results: Results) -> list[str]:
    found = {row.place for row in results}
    return [place for place in PLACES_FIRST if place in found] + sorted(found - {*PLACES_FIRST})


def tables(results: Results) -> str:
    blocks = []
    for place in places(results):
        compared, listed = [], []
        for row, cases in results.items():
            if row.place != place:
                continue
            unit = SPEEDS.get(row.metric, row.metric)
            if has_ratios(cases):
                compared.append([row.work, unit, *summary(cases)])
                continue
            listed += [[row.work, case, unit,
                        "; ".join(f"{name} {pages.figure(cost)}" for name, cost in costs.items())]
                       for case, costs in cases.items()]
        blocks.append(f"### {place[0].upper()}{place[1:]}")
        if compared:
            blocks.append(pages.table(["Work", "Cost in", "Ratio", "Worst", "Best", "keymix",
                                       "Best peer", "Peers"], compared))
        if listed:
            blocks.append(pages.table(["Work", "Case", "Cost in", "Costs"], listed))
    return "\n\n".join(blocks)


def chart(results: Results) -> str:
    """For each work that is timed or counted, a bar from 1x on a scale of doublings."""
    bars = {}
    for place in places(results):
        for work in dict.fromkeys(row.work for row in results if row.place == place):
            rows = [Row(place, work, metric) for metric in SPEEDS]
            cases = next((results[row] for row in rows if row in results), None)
            if cases and has_ratios(cases):
                bars[f"{place}: {work}"] = geometric_mean(ratios(cases))

    def x(ratio: float) -> int:
        return round(540 + 45 * math.log2(min(max(ratio, 0.25), 64)))

    bottom = 34 + 16 * len(bars)
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="860" height="{bottom + 26}"'
             ' font-family="sans-serif" font-size="12">',
             '<rect width="100%" height="100%" fill="white"/>',
             '<text x="10" y="20" font-weight="bold">'
             'How many times as fast as the best peer keymix is</text>']
    for ratio in (2.0 ** n for n in range(-2, 7)):
        parts.append(f'<path d="M{x(ratio)} 32V{bottom}" stroke="#ddd"/><text x="{x(ratio)}"'
                     f' y="{bottom + 16}" text-anchor="middle">{ratio:g}x</text>')
    for i, (title, ratio) in enumerate(bars.items()):
        y = 41 + 16 * i
        colour = "#2b6cb0" if ratio >= 1 else "#dd8b2c"
        parts.append(f'<text x="10" y="{y + 4}">{escape(title)}</text>'
                     f'<path d="M{x(1)} {y}H{x(ratio)}" stroke="{colour}" stroke-width="11"/>'
                     f'<text x="{x(max(ratio, 1)) + 6}" y="{y + 4}">{ratio:.2f}</text>')
    return "\n".join([*parts, "</svg>\n"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", nargs="+", type=Path)
    parser.add_argument("--page", type=Path, help="write the tables into this page instead")
    parser.add_argument("--chart", type=Path, help="draw this SVG file too")
    arguments = parser.parse_args()
    results = read(arguments.results)
    if arguments.page:
        pages.replace(arguments.page, "bench", tables(results))
    else:
        print(tables(results))
    if arguments.chart:
        arguments.chart.write_text(chart(results))


if __name__ == "__main__":
    main()
