#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Write random layouts of two fields to a C file, and print the names of those that overlap."""
import random
import re
import sys
from pathlib import Path

from layouts import NUMBERINGS, numbered, random_field

rng = random.Random(1)
lines = ["#include <keymix/layout.h>"]
for number in range(300):
    numbering = rng.choice(NUMBERINGS)
    size = rng.choice([4, 12, 28] if "32" in numbering else [3, 11, 27])
    (a, a_bits), (b, b_bits) = (random_field(rng, numbering, size, name) for name in "ab")
    if number % 3 == 0:
        count, step, width = rng.randint(2, 4), rng.randint(3, 7), rng.randint(1, 3)
        low = rng.randint(0, 8 * size - 24)
        a = f"KEYMIX_STEPS(uint8_t, a, {low}, {low + width - 1}, {count}, {step})"
        a_bits = {numbered(numbering, size, low + i * step + n)
                  for i in range(count) for n in range(width)}
    fields = re.sub(r"NUMBER\((\w+), ", r"KEYMIX_\1(", f"{a}, {b}")
    fields = fields.replace("KEYMIX_BITS", "").replace("ARRAY", "KEYMIX_BYTES_AT")
    fields = fields.replace("STEPS", "ARRAY")
    lines.append(f"KEYMIX_LAYOUT(l{number}, {size}, KEYMIX_{numbering}, {fields});")
    if a_bits & b_bits:
        print(f"l{number}")
Path(sys.argv[1]).write_text("\n".join(lines) + "\n")
