#!/usr/bin/python3 -B
# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Instructions and flash of packing, beside hand-written C with the same checks."""
import random
import re

from core import KEY, OTHER, Core, report, run

ROOM = 128


def count(core: Core, who: str, shape: str, verb: str) -> tuple[int, bytes]:
    """One call's instructions on valid input, and all that it gave."""
    rng = random.Random(shape)
    size = core.call(f"size__{shape}__{verb}")
    core.uc.mem_write(OTHER, bytes(ROOM))
    core.uc.mem_write(KEY, b"\x45" + rng.randbytes(ROOM))
    if verb != "unpack":
        assert core.call(f"hand__{shape}__unpack", KEY, OTHER, size) == 0
        core.uc.mem_write(KEY, rng.randbytes(ROOM))
    result = core.call(f"{who}__{shape}__{verb}", KEY, OTHER, 5 if verb[:3] == "set" else size)
    assert result == 0 or verb[:3] == "get", (who, shape, verb)
    return core.count, bytes(core.uc.mem_read(KEY, ROOM) + core.uc.mem_read(OTHER, ROOM) +
                             result.to_bytes(4, "little"))


for level in ("-Os", "-O2"):
    core = Core("cortex-m4", ["packing"], level)
    listing = run("arm-none-eabi-nm", "-S", f"build/bench-mcu/cortex-m4{level}/bench/mcu/packing.o")
    assert " t " not in listing, "a job calls another function, whose flash would not count"
    flash = {name: int(size, 16) for size, name in re.findall(r"(\w+) T (\w+)", listing)}
    for shape, verb in (name.split("__")[1:] for name in flash if name.startswith("keymix__")):
        row = f"Cortex-M4: packing at {level}, against hand-written C"
        results = {who: count(core, who, shape, verb) for who in ("keymix", "hand")}
        assert results["keymix"][1] == results["hand"][1], (shape, verb)
        for who, (instructions, _) in results.items():
            name = "keymix" if who == "keymix" else "by hand"
            report(row, f"{shape} {verb}", name, instructions)
            report(row, f"{shape} {verb}", name, flash[f"{who}__{shape}__{verb}"], "flash")
