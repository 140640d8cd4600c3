#!/usr/bin/python3 -B
# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Instructions and flash of a lookup among strings: a frozen map, gperf and a sorted array."""
import random
import sys
from pathlib import Path
from statistics import mean

from core import KEY, OTHER, Core, report, run

sys.path.append("bench")
from string_lists import write_inputs  # noqa: E402

FOLDER = Path("build/bench-mcu/strings")
GPERF_OPTIONS = {
    "gperf -l": ["--compare-lengths"],
    "gperf -c": ["--compare-strncmp"],
    "gperf -l -P": ["--compare-lengths", "--pic"],
    "gperf -c -P": ["--compare-strncmp", "--pic"],
}


def sources(stem: Path, inside: list[str]) -> dict[str, str]:
    """For each contender, the lines that choose its part of strings.h."""
    found = {"keymix": f'#define KEYMIX_TABLE {stem.name}\n#define TABLE "../../{stem}.inc"\n'}
    for i, (name, options) in enumerate(GPERF_OPTIONS.items()):
        run("gperf", "--seven-bit", "--multiple-iterations=20", *options, f"{stem}.gperf",
            f"--output-file={stem}.{i}.h")
        name_type = "uint16_t" if "--pic" in options else "const char *"
        found[name] = f'#define GPERF_NAME {name_type}\n#define TABLE "../../{stem}.{i}.h"\n'
    rows = ", ".join(f'{{ "{string}", {inside.index(string) + 1} }}' for string in sorted(inside))
    found["sorted array"] = f"#define SORTED {rows}\n"
    return found


def flash_bytes(source: Path) -> int:
    """The table, the lookup and the comparison that it calls."""
    sizes = run("arm-none-eabi-size", f"build/bench-mcu/cortex-m4-Os/{source}.o")
    return int(sizes.splitlines()[1].split()[0])


def mean_count(core: Core, queries: list[str], inside: list[str]) -> float:
    counts = []
    for query in queries:
        core.uc.mem_write(KEY, query.encode() + b" ")
        core.uc.mem_write(OTHER, bytes(4))
        found = core.call("find", KEY, len(query), OTHER)
        value = int.from_bytes(core.uc.mem_read(OTHER, 4), "little")
        assert (found, value) == ((1, inside.index(query) + 1) if query in inside else (0, 0))
        counts.append(core.count)
    return mean(counts)


def near_miss(string: str) -> str:
    at = random.randrange(len(string))
    return string[:at] + chr(ord(string[at]) ^ 1) + string[at + 1:]


def race(stem: Path) -> None:
    inside, outside = write_inputs(stem)
    random.seed(1)
    mixes = {"all hits": inside, "half hits": inside + outside, "no hits": outside,
             "near misses": [near_miss(string) for string in inside]}
    run("cc", "-Ifreestanding/include", "freestanding/tools/freeze.c", f"{stem}.list.c",
        "-o", f"{stem}.run")
    run(f"{stem}.run", f"{stem}.inc")
    table = " ".join(reversed(stem.name.split("_")))
    for i, (name, lines) in enumerate(sources(stem, inside).items()):
        source = Path(f"{stem}_{i}")
        source.with_suffix(".c").write_text(lines + '#include "../../../bench/mcu/strings.h"\n')
        core = Core("cortex-m4", [str(source)])
        peers = ["gperf", "a sorted array"] if name == "keymix" else \
            ["gperf" if name in GPERF_OPTIONS else "a sorted array"]
        for mix, queries in mixes.items():
            count = mean_count(core, queries, inside)
            for peer in peers:
                report(f"Cortex-M4: find a string, against {peer}", f"{table}, {mix}", name, count)
        if "gperf" in peers:
            report("Cortex-M4: a table of strings, against gperf", table, name,
                   flash_bytes(source), "flash")


for stem_name in ("commands_24", "words_200", "names_200"):
    race(FOLDER / stem_name)
