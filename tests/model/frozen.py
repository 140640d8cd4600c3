# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Read tables of formats 3 to 8 by docs/formats.md alone, and find each entry in its slot."""
import ast
import re
import sys
from pathlib import Path

from keymix import Family, State, number

WRAP = 1 << 32
KEYMIX32 = Family(32, [0] * 4)
TABLE = re.compile(r"^KEYMIX_FROZEN_(STRINGS|RULES)\((.*?)\) = (\{.*?^\});\s+\w+\((.*?)\);",
                   re.M | re.S)


def probe(form: int, tag: int, pairs: list[State], pilots: list[int], slots: int, s0: int,
          s1: int) -> tuple[int, int]:
    """The slot, and f."""
    a, b = (tag * s0 + pairs[0][0]) % WRAP, (s0 + pairs[0][1]) % WRAP
    for x, y in pairs[1:] + [(s0, s0)] * (2 if form >= 6 else 0):
        a, b = KEYMIX32.step((a, b), 0, 0)
        a, b = (a + x) % WRAP, (b + y) % WRAP
    f = KEYMIX32.fold(a, b)
    return f * pilots[a * b % WRAP >> s1] % WRAP * slots >> 32, f


def string_pairs(text: bytes, part: int) -> list[State]:
    n = len(text)
    if n < 4:
        return [(text[0] | text[n // 2] << 8, text[-1]) if n else (1, 0)]
    d = 4 if n >= 8 else 0
    places = [(0, n - 4)] + [(d, n - 4 - d)] * (part >= 2)
    places += [(i, i + 4) for i in range(8, n - 8, 8) if part == 3]
    return [(number(text[i:i + 4]), number(text[j:j + 4])) for i, j in places]


def check_strings(form: int, slots: int, arrays: list[list[int]], calls: list[int]) -> None:
    pilots, starts, order, filters, text = arrays[:5]
    entries, shortest, longest, part, s0, s1 = calls
    assert len(order) == entries
    for slot in order:
        string = bytes(text[starts[slot]:starts[slot + 1]])
        pairs = string_pairs(string.lower() if form in (4, 7) else string, part)
        found, f = probe(form, len(string), pairs, pilots, slots, s0, s1)
        assert shortest <= len(string) <= longest and (found, f >> 24) == (slot, filters[slot])


def check_rules(form: int, slots: int, arrays: list[list[int]], calls: list[int]) -> None:
    pilots, rule_at, groups, rules = arrays[:4]
    entries, s0, s1 = calls
    words = len(rules) // entries // 2
    masks = [groups[i + 1:i + 1 + words] for i in range(0, len(groups) - 1, words + 1)]
    assert groups[-1] == entries
    for rule in range(entries):
        key, mask = (rules[i * words:(i + 1) * words] for i in (2 * rule, 2 * rule + 1))
        pairs = list(zip(key[::2], key[1::2] + [0]))
        slot, _ = probe(form, masks.index(mask) + 2, pairs, pilots, slots, s0, s1)
        assert rule_at[slot] == rule


def parse(source: str) -> list[list[int]]:
    """An initializer, as a 64-bit target reads it."""
    source = re.sub(r"^#else.*?^#endif|^#if[^\n]*", "", source, flags=re.M | re.S)
    source = re.sub(r"'(.)'", lambda character: str(ord(character[1])), source)
    return list(ast.literal_eval(source.translate(str.maketrans("{}", "[]", "U"))))


def main(path: str) -> None:
    formats = set()
    for kind, head, body, tail in TABLE.findall(Path(path).read_text()):
        skipped = 1 if kind == "STRINGS" else 2  # the name, and the key
        form, _, slots = map(int, head.split(", ")[skipped + 1:skipped + 4])
        calls = [int(word.rstrip("U"), 0) for word in tail.split(", ")[skipped:]]
        if kind == "STRINGS":
            check_strings(form, slots, parse(body), calls)
        else:
            check_rules(form, slots, parse(body), calls)
        formats.add(form)
    assert formats in ({3, 4, 5}, {6, 7, 8})


if __name__ == "__main__":
    main(sys.argv[1])
