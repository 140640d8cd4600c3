# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""The tables of this topic's rows: frozen, and as their peers hold them.

Each kind has a small and a large one, such as keys_small. An entry's value is its place in the
list, from 1.
"""
import random
import re
from pathlib import Path

from rows import run

# J1939: a whole identifier; a PGN and its source; a PGN; a PGN to any destination.
MASKS = [0x1fffffff, 0x03ffffff, 0x03ffff00, 0x03ff0000]


def freeze(stem: Path, opening: str, keys: list[str]) -> str:
    """The C source of a frozen table."""
    source, table = stem.with_suffix(".list.c"), stem.with_suffix(".inc")
    source.write_text(f'#include <keymix/freeze.h>\n#include <keys.h>\n{opening}\n'
                      + "".join(f"KEYMIX_ENTRY(({key}), {i})\n" for i, key in enumerate(keys, 1))
                      + "KEYMIX_FREEZE_END\n")
    run("freestanding/tools/keymix-freeze", source, table, "cc", "-Ibench")
    return f'#include "{table.name}"\n#define {stem.name}_text "{len(keys):,}"\n'


def keys(stem: Path, count: int) -> str:
    ids = [hex(number) for number in sorted(random.sample(range(1 << 29), count))]
    return (freeze(stem, f"KEYMIX_FREEZE({stem.name}, can_id, uint32_t)", ids)
            + f"static const struct pair {stem.name}_sorted[] = {{"
            + "".join(f"{{ {key}, {i} }},\n" for i, key in enumerate(ids, 1)) + "};\n")


def rules(stem: Path, count: int) -> str:
    """The masks come in no order, which lets the fewest lookups end early."""
    found: list[tuple[int, int]] = []
    while len(found) < count:
        mask = random.choice(MASKS)
        value = random.getrandbits(29) & mask
        if all(value & earlier_mask != earlier for earlier, earlier_mask in found):
            found.append((value, mask))
    return (freeze(stem, f"KEYMIX_FREEZE({stem.name}, can_id, uint32_t)",
                   [f"KEYMIX_MASKED({value:#x}, {mask:#x})" for value, mask in found])
            + f"static const struct rule {stem.name}_listed[] = {{"
            + "".join(f"{{ {value:#x}, {mask:#x}, {i} }},\n"
                      for i, (value, mask) in enumerate(found, 1)) + "};\n")


def words(stem: Path, count: int, options: list[str], case: str = "") -> str:
    """NAME_asked has the table's words, and then as many others."""
    dictionary = re.findall(r"^[a-z]+$", Path("/usr/share/dict/words").read_text("utf-8"), re.M)
    asked = [f'"{word}"' for word in random.sample(dictionary, 2 * count)]
    stem.with_suffix(".gperf").write_text(
        "struct keyword;\n%%\n"
        + "".join(f"{word}, {i}\n" for i, word in enumerate(asked[:count], 1)))
    return (freeze(stem, f"KEYMIX_FREEZE_STRINGS{case}({stem.name}, uint32_t)", asked[:count])
            + f"static const char *const {stem.name}_asked[] = {{ {', '.join(asked)} }};\n"
            + run("gperf", "--struct-type", "--omit-struct-type", "--readonly-tables", "--enum",
                  "--seven-bit", "--initializer-suffix=,0", *options,
                  f"--hash-function-name={stem.name}_gperf_hash",
                  f"--lookup-function-name={stem.name}_gperf", stem.with_suffix(".gperf")))


def generate(folder: Path, on_core: bool) -> None:
    random.seed(1)
    # Of gperf's options, these are the quickest on each machine.
    options = ["--compare-strncmp", "--multiple-iterations=20"] if on_core else \
        ["--compare-lengths"]
    (folder / "frozen_keys.h").write_text(
        keys(folder / "keys_small", 16) + keys(folder / "keys_large", 256 if on_core else 16384))
    (folder / "frozen_rules.h").write_text(
        rules(folder / "rules_small", 16) + rules(folder / "rules_large", 1000))
    few, many = (24, 200) if on_core else (50, 5000)
    (folder / "frozen_words.h").write_text(
        words(folder / "words_small", few, options) + words(folder / "words_large", many, options)
        + words(folder / "words_any_case", few, [*options, "--ignore-case"], "_NOCASE"))
