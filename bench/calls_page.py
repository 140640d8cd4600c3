#!/usr/bin/python3 -B
# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Print the results of bench/calls/ as tables, with a column for each place."""
import argparse
from collections import defaultdict
from pathlib import Path

import pages
from report import Costs, best_peer, read

PLACES = ["Cortex-M0", "Cortex-M4", "RV32IMC", "kernel"]
# A call on a hot path is marked if it costs more than this many times its peer.
MARKED = 1.25


def cell(costs: Costs, hot: bool) -> str:
    ours, theirs = costs["keymix"], costs[best_peer(costs)]
    text = f"{pages.figure(ours)} / {pages.figure(theirs)}"
    return f"**{text}**" if hot and ours > MARKED * theirs else text


def tables(path: Path) -> str:
    lines: dict[tuple[str, str], dict[str, Costs]] = defaultdict(dict)
    for row, cases in read([path]).items():
        for case, costs in cases.items():
            lines[row.work, case][row.place] = costs
    subjects = defaultdict(list)
    for (work, case), places in lines.items():
        subject, calls, heat = work.split("; ")
        peers = dict.fromkeys(best_peer(places[place]) for place in PLACES if place in places)
        subjects[subject].append([
            ", ".join(f"`{call}`" for call in calls.split()), "yes" if heat == "hot" else "", case,
            " or ".join(peers),
            *(cell(places[place], heat == "hot") if place in places else "" for place in PLACES)])
    heads = ["Calls", "Hot", "Input", "Peer", *PLACES[:-1], "Kernel, ns"]
    return "\n\n".join(f"## {subject}\n\n{pages.table(heads, subjects[subject])}"
                       for subject in sorted(subjects, key=str.lower))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path)
    parser.add_argument("--page", type=Path, help="write the tables into this page instead")
    arguments = parser.parse_args()
    if arguments.page:
        pages.replace(arguments.page, "calls", tables(arguments.results))
    else:
        print(tables(arguments.results))


if __name__ == "__main__":
    main()
