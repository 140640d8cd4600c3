# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Time a file's rows on the host, or in the kernel as User-Mode Linux."""
import re
import sys
from pathlib import Path

from rows import OUT, Row, build_archive, run

INCLUDE = OUT / "host-inputs"


def read_rows(table: str, source: Path, output: str) -> list[Row]:
    """From the lines of harness/timing.c."""
    rows = [Row(table, work, label, peer, {"ns": int(ours) / 1000}, {"ns": int(theirs) / 1000})
            for work, label, peer, ours, theirs in
            re.findall(r"^row\t(.*)\t(.*)\t(.*)\t(\d+)\t(\d+)$", output, re.M)]
    if not rows or "all rows are timed" not in output:
        sys.exit(f"{output[-2000:]}error: {source} failed on: {table}")
    return rows


class Host:
    def __init__(self) -> None:
        self.out = OUT / "host"
        build_archive("host", self.out)
        self.flags = ["-O2", "-Wall", "-Werror", "-DNDEBUG", "-pthread", "-Ifreestanding/include",
                      "-Ibench", "-isystem", str(INCLUDE)]
        run("gcc", *self.flags, "-r", "-o", self.out / "harness.o",
            *(f"bench/harness/{name}.c" for name in ("row", "timing", "host")))

    def program(self, source: Path) -> Path:
        return self.out / f"{source.parent.name}-{source.stem}"

    def build(self, source: Path) -> None:
        libraries = re.findall(r"Links with: (.*)", source.read_text())
        run("g++" if source.suffix == ".cc" else "gcc", *self.flags, source, self.out / "harness.o",
            self.out / "libkeymix.a", *" ".join(libraries).split(), "-o", self.program(source))

    def time(self, source: Path) -> list[Row]:
        return read_rows("Host", source, run(self.program(source)))


class Kernel:
    """One kernel holds all the files, and boots anew for each."""

    def __init__(self, sources: list[Path]) -> None:
        files = " ".join(f"{source.parent.name}/{source.name}" for source in sources)
        self.folder = self.shell('scripts/kernel.sh "${sources[-1]}" bench "$1"',
                                 f"KEYMIX_ROWS={files}").strip()

    @staticmethod
    def shell(script: str, *arguments: str | Path) -> str:
        return run("bash", "-c", f". scripts/lib.sh && {script}", "-", *arguments)

    def time(self, source: Path) -> list[Row]:
        log = OUT.resolve() / "kernel.log"
        self.shell('boot_uml "$@"', self.folder, log,
                   f"keymix_bench=/{source.parent.name}/{source.name}")
        return read_rows("Kernel", source, log.read_text())
