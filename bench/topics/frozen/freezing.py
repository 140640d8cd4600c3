# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""From a list to C source, once the builder is compiled, which a build does once."""
import random
import re
import shlex
from collections.abc import Iterator
from pathlib import Path

from rows import OUT, Row, run, waiting

FOLDER = OUT / "freezing"
CC = ["cc", "-Ifreestanding/include", "-Ibench"]


def freezing(opening: str, keys: list[str]) -> dict[str, float]:
    source, compiled = FOLDER / "t.list.c", f"{FOLDER}/t.o"
    source.write_text(f"#include <keymix/freeze.h>\n{opening}\n"
                      + "".join(f"KEYMIX_ENTRY(({key}), {i})\n" for i, key in enumerate(keys))
                      + "KEYMIX_FREEZE_END\n")
    steps = [[*CC, "-c", str(source), "-o", compiled],
             [f"{FOLDER}/freeze", "--object", compiled, f"{FOLDER}/t.inc"]]
    return waiting("sh", "-c", " && ".join(map(shlex.join, steps)))


def strings(what: str, corpus: list[str]) -> Row:
    chosen = [f'"{text}"' for text in random.sample(sorted(set(corpus)), 5000)]
    (FOLDER / "t.gperf").write_text("\n".join(chosen) + "\n")
    return Row("Freezing", "build a table", f"5,000 {what}", "gperf",
               freezing("KEYMIX_FREEZE_STRINGS(t, uint32_t)", chosen),
               waiting("gperf", "--seven-bit", "--compare-lengths", FOLDER / "t.gperf"))


def rows() -> Iterator[Row]:
    random.seed(1)
    FOLDER.mkdir(parents=True, exist_ok=True)
    run(*CC, "freestanding/tools/freeze.c", "-o", FOLDER / "freeze")
    yield strings("words",
                  re.findall(r"^[a-z]+$", Path("/usr/share/dict/words").read_text("utf-8"), re.M))
    yield strings("names of the kernel's constants",
                  [name for header in Path("/usr/include/linux").glob("*.h") for name in
                   re.findall(r"^#define\s+([A-Z]\w+)", header.read_text("latin-1"), re.M)])
    for count in 10_000, 100_000:
        ids = [hex(number) for number in random.sample(range(1 << 29), count)]
        yield Row("Freezing", "build a table", f"{count:,} keys", "",
                  freezing("#include <keys.h>\nKEYMIX_FREEZE(t, can_id, uint32_t)", ids), {})
