#!/usr/bin/python3 -B
# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Write a random DBC file, and a C program that holds its header to canmatrix's decoder.

usage: random_bus.py FOLDER SEED
"""
import logging
import random
import re
import subprocess
import sys
from pathlib import Path

logging.disable()
folder, rng = Path(sys.argv[1]), random.Random(sys.argv[2])


def random_message(number):
    """Signals lie anywhere, so many overlap. Every other message has a multiplexer."""
    size = rng.choice([8, 8, 3, 64])
    yield f"BO_ {number} m{number}: {size} Node"
    if number % 2:
        yield ' SG_ mux M : 0|2@1+ (1,0) [0|0] "" Node'
    for i in range(8):
        width, intel = rng.randint(1, min(8 * size, rng.choice([4, 12, 32]))), rng.randint(0, 1)
        start = rng.randint(0, 8 * size - width) ^ (0 if intel else 7)
        case = f"m{rng.randint(0, 3)}" if number % 2 and i > 1 else ""
        factor = rng.choice(["1", "0.1", "-0.25", "3", "1E-007", "0.00390625"])
        yield (f" SG_ s{i} {case} : {start}|{width}@{intel}{rng.choice('+-')}"
               f' ({factor},{rng.choice(["0", "-40", "273.15"])}) [0|0] "" Node')


def checks(frame, header):
    """Some layout of the frame's case has each signal, and every such layout has its value."""
    data = rng.randbytes(frame.size)
    decoded = frame.decode(bytearray(data))
    case = f"(?:_mux_{decoded['mux'].raw_value})?" if "mux" in decoded else ""
    layouts = re.findall(rf"LAYOUT\((x_{frame.name}{case}(?:_alt\d+)?),([^;]*);", header)
    assert {name for _, body in layouts for name in re.findall(r", (s\d|mux),", body)} == {*decoded}
    yield f"{{ static const uint8_t frame[] = {{ {', '.join(map(str, data))} }};"
    for layout, body in layouts:
        for name in re.findall(r", (s\d|mux),", body):
            value = f"{layout}_get_{name}(frame)"
            yield f"assert({value} == {decoded[name].raw_value}LL);"
            units = re.search(rf"SCALE\({layout}, {name}, (\d+)", header)
            physical = decoded[name].phys_value * int(units[1] if units else 1)
            assert physical == int(physical)
            value = f"{layout}_decode_{name}({value})" if units else value
            yield f"assert({value} == {int(physical)}LL);"
    yield "}"


def main():
    import canmatrix.formats

    source = folder / "random.dbc"
    source.write_text("".join(f"{line}\n" for n in range(10) for line in random_message(n)))
    header = subprocess.run(["freestanding/tools/keymix-import", source, "--prefix", "x"],
                            check=True, stdout=subprocess.PIPE, text=True).stdout
    frames = canmatrix.formats.loadp_flat(str(source)).frames
    lines = [line for frame in frames for _ in range(4) for line in checks(frame, header)]
    (folder / "random.c").write_text(
        "\n".join(["#include <assert.h>", header, "int main(void) {", *lines, "}\n"]))


main()
