# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""An SVD file's elements, checked, as svd_model has them."""
import contextlib
import math
import re
from dataclasses import replace
from typing import Iterator, NamedTuple

from . import xml_text
from .header import MAX_FIELDS
from .report import Fault, Refusal, Report
from .svd_model import Device, Field, Peripheral, Register, Step, Value, plain
from .svd_tree import MAX_DEPTH, MAX_DIM, Node, number

MAX_ELEMENTS = 1_000_000
ACCESSES = ("", "read-write", "read-only", "write-only", "writeOnce", "read-writeOnce")
WRITES = ("", "modify", "oneToClear", "oneToSet", "oneToToggle", "zeroToClear", "zeroToSet",
          "zeroToToggle", "clear", "set")


class Inherited(NamedTuple):
    """What a device, a peripheral or a cluster gives to the registers in it, as the file has it."""
    size: str = "32"
    access: str = ""
    resetValue: str = ""
    resetMask: str = ""

    def within(self, node: Node) -> "Inherited":
        return Inherited(*(node.text(tag, value) for tag, value in zip(self._fields, self)))


def one_of(text: str, words: tuple[str, ...], what: str) -> str:
    for word in words:
        # GigaDevice writes "write" for "write-only".
        if word.lower() in (text.lower(), text.lower() + "-only"):
            return word
    raise Fault(f"its {what}, '{text[:40]}', is none that SVD has")


def read_bits(node: Node) -> tuple[int, int]:
    """The lowest bit and the width, from the nearest element that has them in any form."""
    for source in node.lineage:
        if "bitOffset" in source.texts or "bitWidth" in source.texts:
            # A field with an offset of its own may derive from one that gives another form.
            others = [read_bits(each) for each in source.lineage[1:2]]
            low, width = others[0] if others else (None, 1)
            if "bitOffset" in source.texts or low is None:
                low = source.number("bitOffset")
            return low, source.number("bitWidth") if "bitWidth" in source.texts else width
        if "lsb" in source.texts or "msb" in source.texts:
            return source.number("lsb"), source.number("msb") - source.number("lsb") + 1
        if "bitRange" in source.texts:
            ends = re.fullmatch(r"\[ *(\d{1,9}) *: *(\d{1,9}) *\]", source.texts["bitRange"])
            if not ends:
                raise Fault("its bitRange is not of the form [7:0]")
            return int(ends[2]), int(ends[1]) - int(ends[2]) + 1
    raise Fault("it has no bitOffset, lsb or bitRange")


def read_value(node: Node) -> Value:
    text, description = node.text("value").lower(), node.text("description")
    if re.fullmatch(r"(#|0b)[01x]*x[01x]*", text):
        description = f"{description} Any of {text}."
        text = text.replace("x", "0")
    return Value(node.name, number(text, f"value {node.name}") if text else None, description)


class Reader:
    def __init__(self, report: Report) -> None:
        self.report = report
        self.room = MAX_ELEMENTS
        self.faults: list[tuple[str, str]] = []

    def spend(self, elements: int) -> None:
        self.room -= elements
        if self.room < 0:
            raise Refusal(f"dim and derivedFrom expand the file to over {MAX_ELEMENTS} elements")

    @contextlib.contextmanager
    def part(self, path: str) -> Iterator[None]:
        """A fault leaves this part out, and the rest goes on."""
        self.spend(1)
        try:
            yield
        except Fault as fault:
            self.faults.append((path, str(fault)))

    def parts_of(self, node: Node, path: str) -> Iterator[tuple[Node, str]]:
        for child in node.children:
            child_path = f"{path}.{plain(child.name)}"
            if not child.name:
                self.faults.append((child_path, f"a {child.tag} has no name"))
            elif not self.report.skips(child_path):
                yield child, child_path

    def step(self, node: Node) -> Step:
        dim = node.dim()
        self.spend(len(dim.indexes) if dim else 0)
        return Step(node.name, dim)

    def field(self, node: Node, path: str, whole: Field) -> Field:
        """@whole is the register as one field, with what its fields inherit."""
        low, width = read_bits(node)
        dim = self.step(node).dim
        end = low + width + (dim.step * (len(dim.indexes) - 1) if dim else 0)
        if width < 1:
            raise Fault("its highest bit is below its lowest")
        if end > whole.width:
            raise Fault(f"it ends at bit {end - 1} of a register of {whole.width} bits")
        if dim and dim.step < width:
            if len(dim.indexes) > 1:
                raise Fault(f"its elements of {width} bits are only {dim.step} apart")
            dim = dim._replace(step=width)
        field = Field(node.name, node.text("description"), low, width,
                      one_of(node.text("access", whole.access), ACCESSES, "access"),
                      one_of(node.text("modifiedWriteValues", whole.on_write), WRITES,
                             "modifiedWriteValues"), node.text("readAction"), dim)
        for values in node.children:
            with self.part(f"{path}.values"):
                self.spend(len(values.children))
                field.values += [read_value(value) for value in values.children]
        return field

    def register(self, node: Node, path: str, steps: tuple[Step, ...], offset: int,
                 inherited: Inherited) -> Register:
        size = number(inherited.size, "size")
        if not 1 <= size <= 64:
            raise Fault(f"it has {size} bits, and a register has up to 64")
        if len(node.children) > MAX_FIELDS:
            raise Fault(f"it has over {MAX_FIELDS} fields")
        reset, reset_mask = (number(text, "reset value") & (1 << size) - 1 if text else None
                             for text in (inherited.resetValue, inherited.resetMask))
        whole = Field("value", "", 0, size, inherited.access, node.text("modifiedWriteValues"),
                      node.text("readAction"))
        fields = []
        for child, child_path in self.parts_of(node, path):
            with self.part(child_path):
                fields.append(self.field(child, child_path, whole))
        if not node.children:
            fields = [replace(whole, access=one_of(whole.access, ACCESSES, "access"),
                              on_write=one_of(whole.on_write, WRITES, "modifiedWriteValues"))]
        effect = f" A read has a side effect: {whole.on_read}." if whole.on_read else ""
        return Register(steps, node.text("description") + (effect if node.children else ""), offset,
                        size, reset, reset_mask, node.text("alternateGroup"), fields)

    def registers(self, into: Peripheral, node: Node, path: str, above: tuple[Step, ...],
                  start: int, inherited: Inherited) -> None:
        if len(above) > MAX_DEPTH:
            raise Refusal(f"{path.split('.')[0]}: clusters are nested over {MAX_DEPTH} deep,"
                          " or one derives from a cluster that holds it")
        for child, child_path in self.parts_of(node, path):
            with self.part(child_path):
                steps, offset = (*above, self.step(child)), start + child.number("addressOffset")
                dims = [step.dim for step in steps if step.dim]
                count = math.prod(len(dim.indexes) for dim in dims if not dim.is_array)
                if count > MAX_DIM:
                    raise Fault(f"dim gives it {count} names, and the limit is {MAX_DIM}")
                if offset + sum(dim.step * (len(dim.indexes) - 1) for dim in dims) >> 64:
                    raise Fault("its offset has over 64 bits")
                self.spend(count - 1)
                if child.tag == "cluster":
                    into.clusters[tuple(step.name for step in steps)] = child.text("description")
                    self.registers(into, child, child_path, steps, offset, inherited.within(child))
                else:
                    into.registers.append(
                        self.register(child, child_path, steps, offset, inherited.within(child)))

    def peripheral(self, node: Node, wanted: bool) -> Peripheral:
        # Interrupts are never inherited, as each peripheral has lines of its own.
        interrupts = [Node(each) for each in node.element.iterfind("interrupt")]
        return Peripheral(
            self.step(node), node.text("description"), node.number("baseAddress"),
            [Value(each.name, interrupt_number(each), each.text("description"))
             for each in interrupts], wanted)


def interrupt_number(node: Node) -> int:
    text = node.text("value")
    # The exceptions of a Cortex-M have negative numbers.
    return number(text.removeprefix("-"), f"interrupt {node.name}") * (-1 if "-" in text else 1)


def owner_of(node: Node, device: Inherited) -> Node:
    """The peripheral that this one derives from without changing a register, or else itself."""
    owner = node
    for base in node.lineage[1:]:
        if owner.own_children or device.within(base) != device.within(node):
            break
        owner = base
    return owner


def read(text: str, report: Report) -> Device:
    root = Node(xml_text.parse(text))
    if root.tag != "device" or not root.own_children:
        raise Refusal("this is no SVD file: it has no <device> with a <peripheral>")
    root.element.attrib.pop("derivedFrom", None)
    if root.ambiguous:
        raise Refusal(f"the device: {root.ambiguous}")
    reader, inherited = Reader(report), Inherited().within(root)
    peripherals: dict[Node, Peripheral] = {}
    faults: dict[Node, list[tuple[str, str]]] = {}
    needed: dict[Node, None] = {}
    for node in root.children:
        path = plain(node.name)
        reader.faults = faults[node] = []
        wanted = report.wants(path)
        if wanted:
            needed[node] = None
        with reader.part(path):
            owner = owner_of(node, inherited)
            peripheral = peripherals[node] = reader.peripheral(node, wanted)
            if wanted:
                needed[owner] = None
            if owner is node:
                reader.registers(peripheral, node, path, (), 0, inherited.within(node))
    for node, peripheral in peripherals.items():
        owner = owner_of(node, inherited)
        peripheral.shares = peripherals.get(owner) if owner is not node else None
    for node in needed:
        for path, reason in faults[node]:
            report.fault(path, reason)
    return Device(f"{root.name}: {root.text('description')}".strip(": "),
                  list(peripherals.values()))
