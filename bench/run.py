#!/usr/bin/python3 -B
# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Measure keymix beside its peers, and print the tables.

A topic is a folder of topics/. It may hold:

  NAME.c, NAME.cc   Rows, as harness/row.h describes. A line of its first comment says where they
                    run, as in "Runs on: kernel, host, cortex-m0, cortex-m4 -Og, rv32imc". Another
                    may give the host's libraries, as in "Links with: -lurcu".
  NAME.py           A function rows(), which measures what a user waits for; or a function
                    generate(folder, on_core), which writes files for the C rows to include.
"""
import argparse
import os
import re
import runpy
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import cores
import pages
import report
import timed
from rows import OUT, Row

TOPICS = Path("bench/topics")
# The machine of the rows that Python measures.
COMMANDS = "commands"

Job = tuple[str, Path]  # a machine and a file


def say(text: str) -> None:
    print(f"== {text}", file=sys.stderr)


def absolute(path: str) -> Path:
    return Path(path).resolve()


def functions(topic: str, name: str) -> dict[Path, Any]:
    """The function of that name in each Python file of the topic that has one."""
    modules = {path: runpy.run_path(str(path)) for path in sorted((TOPICS / topic).glob("*.py"))}
    return {path: module[name] for path, module in modules.items() if name in module}


def jobs_of(topic: str) -> list[Job]:
    jobs = [(COMMANDS, path) for path in functions(topic, "rows")]
    for source in sorted([*(TOPICS / topic).glob("*.c"), *(TOPICS / topic).glob("*.cc")]):
        line = re.search(r"Runs on: (.*)", source.read_text())
        if not line:
            sys.exit(f"error: {source} has no line 'Runs on: ...'")
        for machine in line[1].split(", "):
            if machine.split()[0] not in ("kernel", "host", *cores.NAMES):
                sys.exit(f"error: {source} runs on '{machine}', which is no machine")
            jobs.append((machine, source))
    return jobs


def generate(jobs: list[Job], folder: Path, on_core: bool) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for topic in {source.parent.name for _, source in jobs}:
        for function in functions(topic, "generate").values():
            function(folder, on_core)


class Bench:
    """All is built and counted first, so that nothing runs beside a row that is timed."""

    def __init__(self, jobs: list[Job]) -> None:
        on_kernel = [job for job in jobs if job[0] == "kernel"]
        on_host = [job for job in jobs if job[0] == "host"]
        on_cores = [job for job in jobs if job[0].split()[0] in cores.NAMES]
        say("building, and counting on the emulated cores")
        generate(on_host, timed.INCLUDE, False)
        generate(on_cores, cores.INCLUDE, True)
        if on_kernel:
            self.kernel = timed.Kernel([source for _, source in on_kernel])
        if on_host:
            self.host = timed.Host()
        with ProcessPoolExecutor() as pool:
            machines = list({machine for machine, _ in on_cores})
            targets = dict(zip(machines, pool.map(cores.Target, machines)))
            builds = [pool.submit(self.host.build, source) for _, source in on_host]
            counts = {job: pool.submit(targets[job[0]].count, job[1]) for job in on_cores}
            self.counted = {job: count.result() for job, count in counts.items()}
            for build in builds:
                build.result()

    def measure(self, machine: str, source: Path) -> list[Row]:
        if (machine, source) in self.counted:
            return self.counted[machine, source]
        say(f"timing {source}: {machine}")
        if machine == COMMANDS:
            return list(functions(source.parent.name, "rows")[source]())
        return self.kernel.time(source) if machine == "kernel" else self.host.time(source)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("topics", nargs="*", metavar="TOPIC", help="or else all of them")
    parser.add_argument("--on", action="append", metavar="MACHINE",
                        help=f"only this machine, such as cortex-m4, or '{COMMANDS}' for Python's")
    parser.add_argument("--file", help="only the files of this name")
    parser.add_argument("--page", type=absolute, help="rewrite the topics' tables there")
    parser.add_argument("--chart", type=absolute, help="draw the whole page's ratios there")
    arguments = parser.parse_args()
    os.chdir(Path(__file__).resolve().parents[1])
    OUT.mkdir(parents=True, exist_ok=True)
    known = sorted(folder.name for folder in TOPICS.iterdir())
    topics = arguments.topics or known
    for topic in topics:
        if topic not in known:
            parser.error(f"'{topic}' is none of: {' '.join(known)}")
        if arguments.page:
            pages.part(arguments.page, topic)  # so that a run does not fail at its end
    jobs = [(machine, source) for topic in topics for machine, source in jobs_of(topic)
            if machine in (arguments.on or [machine]) and arguments.file in (None, source.name)]
    if not jobs:
        parser.error("no rows match")
    bench = Bench(jobs)
    for topic in dict.fromkeys(source.parent.name for _, source in jobs):
        rows = [row for job in jobs if job[1].parent.name == topic for row in bench.measure(*job)]
        if arguments.page:
            report.rewrite(arguments.page, topic, rows)
        else:
            print(f"## {topic}\n\n{report.tables(rows)}\n", flush=True)
    if arguments.page and arguments.chart:
        arguments.chart.write_text(report.chart(arguments.page))


if __name__ == "__main__":
    main()
