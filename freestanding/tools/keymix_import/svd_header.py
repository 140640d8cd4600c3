# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""The header of an SVD file."""
import itertools
from collections import Counter
from typing import Iterator, Sequence

from . import names
from .header import Header, integer, integer_type, sentences
from .svd_model import Device, Field, Peripheral, Register, Step, plain

# A flag that a write toggles must be written back as harmlessly as one that a write clears.
WRAPPERS = {
    "oneToClear": "KEYMIX_WRITE_1_CLEARS", "oneToToggle": "KEYMIX_WRITE_1_CLEARS",
    "zeroToClear": "KEYMIX_WRITE_0_CLEARS", "zeroToToggle": "KEYMIX_WRITE_0_CLEARS",
    "read-only": "KEYMIX_READ_ONLY", "write-only": "KEYMIX_WRITE_ONLY",
    "writeOnce": "KEYMIX_WRITE_ONLY",
}
NOTES = {
    "oneToSet": "A 1 sets it, and a 0 does nothing",
    "zeroToSet": "A 0 sets it, and a 1 does nothing",
    "oneToToggle": "A 1 toggles it, so its _clear_ toggles",
    "zeroToToggle": "A 0 toggles it, so its _clear_ toggles",
    "clear": "Any write clears it", "set": "Any write sets it",
    "writeOnce": "Only the first write after a reset counts",
    "read-writeOnce": "Only the first write after a reset counts",
}
ENDINGS = ("base", "offset", "reset", "count", "stride")


def wrapper(field: Field) -> str:
    return WRAPPERS.get(field.on_write, WRAPPERS.get(field.access, ""))


def fill(fields: Sequence[Field], order: Sequence[int]) -> list[int]:
    """The fields that go into one declaration, when the earlier of two that overlap wins."""
    read = written = 0
    placed = []
    for index in order:
        mask, kind = fields[index].mask(), wrapper(fields[index])
        reads, writes = mask * (kind != "KEYMIX_WRITE_ONLY"), mask * (kind != "KEYMIX_READ_ONLY")
        if not (read & reads or written & writes):
            read, written = read | reads, written | writes
            placed.append(index)
    return sorted(placed)


def views(fields: Sequence[Field]) -> Iterator[list[int]]:
    """Fields that overlap go into further declarations.

    Each of those also has every flag that it has room for, so that its setters clear none.
    """
    flags = [index for index, field in enumerate(fields) if "CLEARS" in wrapper(field)]
    rest = list(dict.fromkeys([*flags, *range(len(fields))]))
    while rest:
        view = fill(fields, list(dict.fromkeys([*rest[:1], *flags, *rest])))
        rest = [index for index in rest if index not in view]
        yield view


def stem_of(steps: Sequence[Step]) -> str:
    return "_".join(names.word(plain(step.name)) for step in steps)


def elements(steps: Sequence[Step]) -> Iterator[tuple[str, int]]:
    """The name of each element of the lists among the steps, and its distance from the first."""
    choices = [[(names.word(step.name.replace("%s", index)), number * step.dim.step)
                for number, index in enumerate(step.dim.indexes)]
               if step.dim and not step.dim.is_array else [(stem_of([step]), 0)] for step in steps]
    if any(step.dim and not step.dim.is_array for step in steps):
        for choice in itertools.product(*choices):
            yield "_".join(name for name, _ in choice), sum(distance for _, distance in choice)


def field_code(field: Field, name: str) -> str:
    parts = (f"{'bool' if field.width == 1 else integer_type(field.width)}, {name},"
             f" {field.low + field.width - 1}, {field.low}")
    code = (f"KEYMIX_ARRAY({parts}, {len(field.dim.indexes)}, {field.dim.step})" if field.dim
            else f"({parts})")
    return f"{wrapper(field)}({code})" if wrapper(field) else code


def field_note(field: Field, name: str) -> str:
    indexes = field.dim.indexes if field.dim else []
    counted = indexes == [str(number) for number in range(len(indexes))]
    return sentences(
        "" if name == plain(field.name).lower() else field.name, field.description,
        "" if counted else f"From index 0 on: {', '.join(indexes)}",
        NOTES.get(field.on_write, ""), NOTES.get(field.access, ""),
        f"A read has a side effect: {field.on_read}" if field.on_read else "",
        *(f"Any other value: {value.name} {value.description}"
          for value in field.values if value.number is None))


def register_stems(peripherals: dict[Peripheral, str]) -> dict[Register, str]:
    wanted: dict[Register, str] = {}
    for peripheral, owner in peripherals.items():
        uses = Counter(stem_of(register.steps) for register in peripheral.registers)
        for register in peripheral.registers:
            stem = stem_of(register.steps)
            if register.alternate_group and uses[stem] > 1:
                stem += "_" + names.word(register.alternate_group)
            wanted[register] = f"{owner}_{stem}"
    return dict(zip(wanted, names.distinct(
        list(wanted.values()), [any(step.dim for step in each.steps) for each in wanted])))


class Writer:
    def __init__(self, header: Header, peripherals: list[Peripheral]) -> None:
        self.header = header
        self.owners = dict(zip(peripherals, names.distinct(
            [stem_of([each.step]) for each in peripherals],
            [bool(each.step.dim) for each in peripherals])))
        self.stems = register_stems(self.owners)
        self.in_file = {*self.owners.values(), *self.stems.values()}
        self.interrupts: dict[tuple[str, int], str] = {}

    def constant(self, stem: str, value: str, note: str = "") -> None:
        self.header.define(self.header.constant_name(stem), value, note)

    def apart(self, stem: str) -> str:
        """A made-up name that is no register's or peripheral's."""
        return stem + "_2" if stem in self.in_file else stem

    def repeats(self, stem: str, step: Step) -> None:
        if step.dim:
            name = self.header.constant_name(stem, ("_COUNT", "_STRIDE"))
            self.header.define(name + "_COUNT", str(len(step.dim.indexes)))
            self.header.define(name + "_STRIDE", hex(step.dim.step))

    def values(self, field: Field, stem: str) -> None:
        # A value may be listed once for reading and once for writing.
        notes: dict[tuple[str, int], str] = {}
        for value in field.values:
            if value.number is not None:
                notes.setdefault((names.word(value.name), value.number), value.description)
        for (word, number), note in notes.items():
            # The value RESET of the field CTRL.SET must not pass for that of the register CTRL_SET.
            owner, _, ending = f"{stem}_{word}".rpartition("_")
            is_taken = ending in ENDINGS and owner in self.in_file
            self.constant(f"{stem}_{word}{'_2' if is_taken else ''}", integer(number), note)

    def register(self, register: Register, owner: str) -> None:
        header, fields, stem = self.header, register.fields, self.stems[register]
        members = names.distinct([names.member(plain(field.name)) for field in fields],
                                 [bool(field.dim) for field in fields])
        header.paragraph(sentences(".".join(step.name for step in register.steps),
                                   register.description))
        self.constant(f"{stem}_offset", hex(register.offset))
        self.repeats(stem, register.steps[-1])
        for name, distance in elements(register.steps):
            self.constant(self.apart(f"{owner}_{name}") + "_offset",
                          hex(register.offset + distance))
        if register.reset is not None:
            self.constant(f"{stem}_reset", hex(register.reset))
            mask = register.reset_mask
            if mask is not None and any(field.mask() & ~mask for field in fields):
                self.constant(f"{stem}_reset_mask", hex(mask))
        for number, view in enumerate(views(fields)):
            if number:
                header.paragraph("The same register, with fields that share bits with others")
            name = header.layout_name(self.apart(f"{stem}_alt{number}") if number else stem,
                                      [members[index] for index in view])
            header.declare(f"KEYMIX_REGISTER({name}, {integer_type(register.size)}",
                           [(field_code(fields[i], members[i]), field_note(fields[i], members[i]))
                            for i in view])
        for field, member in zip(fields, members):
            self.values(field, f"{stem}_{member.strip('_')}")

    def peripheral(self, peripheral: Peripheral) -> None:
        header, owner = self.header, self.owners[peripheral]
        shares = peripheral.shares and f"{header.prefix}_{self.owners[peripheral.shares]}"
        header.paragraph(sentences(peripheral.step.name, peripheral.description,
                                   f"It has the registers of {shares}" if shares else ""))
        self.constant(f"{owner}_base", hex(peripheral.base))
        self.repeats(owner, peripheral.step)
        for name, distance in elements([peripheral.step]):
            self.constant(f"{self.apart(name)}_base", hex(peripheral.base + distance))
        for line in peripheral.interrupts:
            # Peripherals share lines, and C lets a macro be defined again as the same.
            key = names.word(line.name), line.number or 0
            if key not in self.interrupts:
                self.interrupts[key] = header.constant_name(f"{key[0]}_irq")
            header.define(self.interrupts[key], integer(key[1]), line.description)
        clusters = dict(peripheral.clusters)
        for register in peripheral.registers:
            for depth in range(1, len(register.steps)):
                steps = register.steps[:depth]
                if (path := tuple(step.name for step in steps)) in clusters:
                    header.paragraph(sentences(".".join(path), clusters.pop(path)))
                    self.repeats(f"{owner}_{stem_of(steps)}", steps[-1])
            self.register(register, owner)


def write(header: Header, device: Device) -> None:
    header.paragraph(device.description)
    needed = {one for each in device.peripherals if each.wanted for one in (each, each.shares)}
    writer = Writer(header, device.peripherals)
    # What is not needed is written and dropped, so that it takes the names that it always takes.
    for peripheral in device.peripherals:
        start = len(header.lines)
        writer.peripheral(peripheral)
        if peripheral not in needed:
            del header.lines[start:]
