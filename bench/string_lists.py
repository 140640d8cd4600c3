#!/usr/bin/python3 -B
# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""The inputs of the benchmarks of strings, as a keymix list and for gperf.

    string_lists.py FOLDER/CORPUS_COUNT

writes CORPUS_COUNT.list.c, .gperf and .txt. The text file has the table's strings, whose values
are their line numbers, and then as many others from the same corpus.
"""
import random
import re
import sys
from pathlib import Path

COMMANDS = """help version reset reboot status uptime led gpio adc pwm i2c spi can uart read write
    erase dump get set save load log calibrate
    ls cat echo exit quit info list start stop sleep time date config update test mode baud send
    clear history network temperature motor debug""".split()


def corpus(name: str) -> list[str]:
    if name == "commands":
        return COMMANDS
    if name == "words":
        found = re.findall(r"^[a-z]+$", Path("/usr/share/dict/words").read_text("utf-8"), re.M)
    else:  # The kernel's constants are long, and share prefixes.
        found = [macro for header in Path("/usr/include/linux").glob("*.h") for macro in
                 re.findall(r"^#define\s+([A-Z]\w+)", header.read_text("latin-1"), re.M)]
    strings = sorted(set(found))
    random.Random(1).shuffle(strings)
    return strings


def write_inputs(stem: Path) -> tuple[list[str], list[str]]:
    """The table's strings, and the others."""
    name, count = stem.name.split("_")
    strings = corpus(name)[:2 * int(count)]
    inside = strings[:int(count)]
    stem.parent.mkdir(parents=True, exist_ok=True)
    stem.with_suffix(".txt").write_text("".join(f"{string}\n" for string in strings))
    stem.with_suffix(".list.c").write_text(
        f"#include <keymix/freeze.h>\nKEYMIX_FREEZE_STRINGS({stem.name}, uint16_t)\n"
        + "".join(f'KEYMIX_ENTRY(("{string}"), {i})\n' for i, string in enumerate(inside, 1))
        + "KEYMIX_FREEZE_END\n")
    stem.with_suffix(".gperf").write_text(
        "%struct-type\n%readonly-tables\n%enum\n%define initializer-suffix ,0\n"
        "%omit-struct-type\nstruct keyword;\n%%\n"
        + "".join(f"{string}, {i}\n" for i, string in enumerate(inside, 1)))
    return inside, strings[int(count):]


if __name__ == "__main__":
    write_inputs(Path(sys.argv[1]))
