# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""The time of keymix-import, on files of a real vehicle's or chip's size and on ten times that."""
from collections.abc import Iterator

from rows import OUT, Row, waiting


def vehicle(messages: int) -> str:
    """Six signals in each message, of which one is scaled and one has named values."""
    lines = []
    for i in range(messages):
        lines.append(f"BO_ {i} Message{i}: 8 Node{i % 20}")
        lines += [f' SG_ Signal{j} : {10 * j}|{j + 4}@1+ ({1 if j else 0.5},0) [0|0] "V" Node{j}'
                  for j in range(6)]
    for i in range(messages):
        lines += [f'CM_ SG_ {i} Signal0 "What it means";', f'VAL_ {i} Signal1 0 "Off" 1 "On";']
    return "\n".join(lines)


def chip(peripherals: int) -> str:
    """Twenty registers of seven fields in each peripheral."""
    fields = "".join(f"<field><name>F{i}</name><description>What it does</description>"
                     f"<bitRange>[{4 * i + i % 4}:{4 * i}]</bitRange></field>" for i in range(7))
    registers = "".join(f"<register><name>R{i}</name><addressOffset>{4 * i}</addressOffset>"
                        f"<fields>{fields}</fields></register>" for i in range(20))
    body = "".join(f"<peripheral><name>P{i}</name><baseAddress>{i << 12}</baseAddress>"
                   f"<registers>{registers}</registers></peripheral>" for i in range(peripherals))
    return f"<device><peripherals>{body}</peripherals></device>"


def rows() -> Iterator[Row]:
    folder = OUT / "importing"
    folder.mkdir(parents=True, exist_ok=True)
    files = [("a DBC file", f"{n:,} messages", "vehicle.dbc", vehicle(n)) for n in (300, 3000)]
    files += [("an SVD file", f"{20 * n:,} registers", "chip.svd", chip(n)) for n in (50, 500)]
    for work, size, name, text in files:
        (folder / name).write_text(text)
        yield Row("Importing", work, size, "",
                  waiting("freestanding/tools/keymix-import", folder / name, "--prefix", "x",
                          "-o", folder / "imported.h"), {})
