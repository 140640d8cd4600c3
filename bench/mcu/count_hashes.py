#!/usr/bin/python3 -B
# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Instructions of keymix32 and of the place parser, at -Os as the archive ships."""
import random
import struct
from statistics import mean

from core import KEY, OTHER, SEEDS, STACK, Core, report

BYTES = 0x1000


def run(core: Core, name: str, head: bytes = b"", text: bytes = b"") -> tuple[float, list[int]]:
    """The mean cost and each result, on random memory with `head` at KEY and `text` at BYTES."""
    counts, results = [], []
    for seed in SEEDS:
        core.uc.mem_write(KEY, random.Random(seed).randbytes(STACK // 2))
        core.uc.mem_write(KEY, head)
        core.uc.mem_write(BYTES, text)
        results.append(core.call(name, KEY, OTHER))
        counts.append(core.count)
    return mean(counts), results


def hash_cost(core: Core, name: str, head: bytes = b"") -> float:
    cost, hashes = run(core, name, head)
    assert len(set(hashes)) == len(SEEDS), f"{name} does not hash"
    return cost


def span(length: int, piece: int = 0, offset: int = 0) -> bytes:
    """The start of a struct input."""
    return struct.pack("<III", BYTES + offset, length, piece)


def count_bytes(core: Core, title: str) -> None:
    for row, offset in (("bytes", 0), ("unaligned bytes", 1)):
        for length in (5, 16, 27, 100, 1024):
            for name in ("keymix", "xxh32"):
                report(f"{title}: {row}", f"{length} bytes", name,
                       hash_cost(core, f"bytes_{name}", span(length, offset=offset)))
    for length, piece in ((1024, 64), (1000, 50)):
        whole, hashes = run(core, "bytes_keymix", span(length))
        cost, streamed = run(core, "stream_keymix", span(length, piece))
        assert streamed == hashes, "a stream and one call disagree"
        for name, count in (("keymix", cost), ("one call", whole)):
            report(f"{title}: bytes in pieces, against one call",
                   f"{length} bytes in {length // piece} pieces", name, count)


def count_fields(core: Core, title: str) -> None:
    for name in ("keymix", "jhash"):
        report(f"{title}: a sequence of fields", "4 integers", name,
               hash_cost(core, f"sequence_{name}"))
        report(f"{title}: a record", "3 integers", name, hash_cost(core, f"record_{name}"))


def count_parsing(core: Core, title: str) -> None:
    for text, kind, index in (("cpu:0", 1, 0), ("uart:12", 7, 12), ("timer:300", 15, 300)):
        for name in ("keymix", "by hand"):
            cost, places = run(core, "parse_" + name.replace(" ", "_"), span(len(text)),
                               text.encode())
            assert set(places) == {kind << 16 | index}, f"{name} misreads {text}"
            report(f"{title}: parse a place", text, name, cost)


for title, target in (("Cortex-M4", "cortex-m4"), ("RV32IMC", "rv32imc"),
                      ("Cortex-M0", "cortex-m0")):
    core = Core(target, ["hashes"])
    for size in (4, 8, 12, 16, 24, 40):
        for name in ("keymix", "MurmurHash3", "jhash2", "xxh32"):
            report(f"{title}: key hash", f"{size} bytes", name,
                   hash_cost(core, f"hash{size}_{name}"))
    count_bytes(core, title)
    count_fields(core, title)
    count_parsing(core, title)
