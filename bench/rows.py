# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""A measured row, and what every way of measuring one needs."""
import resource
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

OUT = Path("build/bench")


class Row(NamedTuple):
    """Costs are by unit, and lower is better. A row with no peer has none for it."""
    table: str
    work: str
    input: str
    peer: str
    costs: dict[str, float]
    peer_costs: dict[str, float]


def run(*command: str | Path) -> str:
    """The command's output. If it fails, so does the benchmark."""
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True)
    if done.returncode:
        sys.exit(f"{done.stdout}error: this failed: {shlex.join(map(str, command))}")
    return done.stdout


def build_archive(target: str, out: Path, flags: str = "") -> tuple[list[str], str]:
    """Build OUT/libkeymix.a. Returns the compiler with its flags, and the prefix of its tools."""
    cc, cross = run("make", "-f", "freestanding/ports/build.mk", f"TARGET={target}", f"out={out}",
                    f"CFLAGS={flags}", out / "libkeymix.a", "print-cc", "print-cross").splitlines()
    return shlex.split(cc), cross


def waiting(*command: str | Path) -> dict[str, float]:
    """The costs of a command that a user waits for. A quick one keeps its best of three runs."""
    def cpu_seconds() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    times: list[float] = []
    # A child of this process would count Python's memory as its own. One of time(1) does not.
    with tempfile.NamedTemporaryFile("r") as kilobytes:
        while len(times) < 3 and sum(times) < 1:
            before = cpu_seconds()
            run("time", "--format=%M", f"--output={kilobytes.name}", *command)
            times.append(cpu_seconds() - before)
        return {"CPU seconds": min(times), "Peak MB": int(kilobytes.read()) / 1024}
