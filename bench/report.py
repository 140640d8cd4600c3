# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Rows as tables. The page is their only store, so the tally and the chart read it back."""
import math
import re
import sys
from html import escape
from pathlib import Path

import pages
from rows import Row

FIRST_TABLES = ["Kernel", "Host"]


def cells(row: Row, unit: str) -> list[str]:
    """Both costs, and the ratio, which is bold if keymix loses."""
    if unit not in row.costs:
        return ["", ""]
    ours = row.costs[unit]
    if not row.peer:
        return [pages.figure(ours), ""]
    theirs = row.peer_costs[unit]
    ratio = round(theirs / ours, 2)
    return [f"{pages.figure(ours)} / {pages.figure(theirs)}",
            f"**{ratio:.2f}**" if ratio < 1 else f"{ratio:.2f}"]


def tables(rows: list[Row]) -> str:
    if len({row[:4] for row in rows}) != len(rows):
        twice = next(row for row in rows if [other[:4] for other in rows].count(row[:4]) > 1)
        sys.exit(f"error: two rows are: {', '.join(twice[:4])}")
    blocks = []
    # Backwards within a core, which puts -Os before -Og and -O0.
    titles = sorted({row.table for row in rows}, reverse=True)
    titles.sort(key=lambda title: title.split(" at -O")[0])
    for title in dict.fromkeys([*FIRST_TABLES, *titles]):
        own = [row for row in rows if row.table == title]
        units = dict.fromkeys(unit for row in own for unit in row.costs)
        if own:
            blocks.append(pages.table(
                [title, "Input", "Peer", *(head for unit in units for head in (unit, "Ratio"))],
                ([row.work, row.input, row.peer,
                  *(cell for unit in units for cell in cells(row, unit))] for row in own)))
    return "\n\n".join(blocks)


def published_ratios(page: Path) -> dict[str, list[float]]:
    """By topic and table, the lowest ratio of each row that has one."""
    ratios: dict[str, list[float]] = {}
    for topic, text in pages.parts(page).items():
        for table in text.split("\n\n"):
            heads, *lines = (re.split(r"(?<!\\)\|", line)[1:-1] for line in table.split("\n"))
            columns = [i for i, head in enumerate(heads) if head.strip() == "Ratio"]
            for line in lines[1:]:
                if found := [float(line[i].strip("* ")) for i in columns if line[i].strip()]:
                    ratios.setdefault(f"{topic}: {heads[0].strip()}", []).append(min(found))
    return ratios


def tally(page: Path) -> str:
    ratios = [ratio for table in published_ratios(page).values() for ratio in table]
    return (f"**keymix loses in {sum(ratio < 1 for ratio in ratios)} of the {len(ratios)} rows** "
            f"that have a peer. Its ratio is under 0.8 in {sum(ratio < 0.8 for ratio in ratios)} "
            f"rows,\nunder 0.5 in {sum(ratio < 0.5 for ratio in ratios)}, "
            f"and 2 or more in {sum(ratio >= 2 for ratio in ratios)}.")


def rewrite(page: Path, topic: str, rows: list[Row]) -> None:
    pages.replace(page, topic, tables(rows))
    pages.replace(page, "tally", tally(page))


def chart(page: Path) -> str:
    """A line for each table and a dot for each row, on a scale of doublings."""
    def x(ratio: float) -> int:
        return round(440 + 50 * math.log2(min(max(ratio, 1 / 16), 128)))

    ratios = published_ratios(page)
    bottom = 34 + 16 * len(ratios)
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="820" height="{bottom + 26}"'
             ' font-family="sans-serif" font-size="12">',
             '<rect width="100%" height="100%" fill="white"/>',
             '<text x="10" y="20" font-weight="bold">'
             "Each row's ratio: its peer's cost over keymix's</text>"]
    for power in range(-4, 8):
        label = f"{2 ** power}" if power >= 0 else f"1/{2 ** -power}"
        parts.append(f'<path d="M{x(2 ** power)} 32V{bottom}" stroke="#{"ddd" if power else "555"}"'
                     f'/><text x="{x(2 ** power)}" y="{bottom + 16}" text-anchor="middle">{label}'
                     '</text>')
    for i, (title, table) in enumerate(ratios.items()):
        y = 41 + 16 * i
        parts.append(f'<text x="10" y="{y + 4}">{escape(title)}</text>' + "".join(
            f'<circle cx="{x(ratio)}" cy="{y}" r="4" opacity=".5" '
            f'fill="#{"2b6cb0" if ratio >= 1 else "dd8b2c"}"/>' for ratio in table))
    return "\n".join([*parts, "</svg>\n"])
