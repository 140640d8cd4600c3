# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""The header of a CAN database."""
from decimal import Decimal
from fractions import Fraction

from . import can_layouts, can_scale, names
from .can_layouts import Case, Layout
from .can_model import Database, Message, Signal
from .header import Header, integer, integer_type, sentences
from .report import Fault, Report

CONSTANTS = ("_ID", "_EXTENDED", "_FD", "_LENGTH", "_CYCLE_MS", "_PGN")


def decimal(value: Fraction) -> str:
    number = (Decimal(value.numerator) / value.denominator).normalize()
    return format(number, "f" if abs(number.adjusted()) < 20 else "e")


def pgn(identifier: int) -> int:
    """Below 0xf000, the low byte of a J1939 parameter group is the destination's address."""
    number = identifier >> 8 & 0x3ffff
    return number if number & 0xf000 == 0xf000 else number & ~0xff


def values_of(case: Case) -> str:
    return str(case.low) if case.low == case.high else f"{case.low} to {case.high}"


class MessageWriter:
    """Takes the names of a message's constants and layouts when it is made."""

    def __init__(self, header: Header, report: Report, message: Message, stem: str) -> None:
        self.header, self.report, self.message, self.stem = header, report, message, stem
        self.constant = header.constant_name(stem, CONSTANTS)
        self.members = dict(zip(message.signals, names.distinct(
            [names.member(signal.name) for signal in message.signals])))
        self.layouts: list[Layout] = []
        try:
            self.layouts = can_layouts.layouts(message)
        except Fault as fault:
            if message.wanted:
                report.fault(message.name, str(fault))
        self.layout_names = [self.name_layout(layout) for layout in self.layouts[:1]]
        self.signal_constants: list[tuple[str, str, str]] = []
        self.scales: dict[Signal, can_scale.Scale] = {}

    def name_layout(self, layout: Layout) -> str:
        parts = [self.stem]
        for case in layout.cases:
            parts += [self.members[case.multiplexer].strip("_"), names.word(values_of(case))]
        parts += [f"alt{layout.alternative}"] if layout.alternative else []
        return self.header.layout_name("_".join(parts), [self.members[s] for s in layout.signals])

    def name_the_rest(self) -> None:
        """These names are made up, so they give way to those of every message."""
        self.layout_names += map(self.name_layout, self.layouts[1:])
        for signal in self.message.signals:
            stem = f"{self.stem}_{self.members[signal].strip('_')}"
            if not self.find_scale(signal):
                name = self.header.constant_name(stem, ("_FACTOR", "_OFFSET"))
                self.signal_constants += [(name + "_FACTOR", f"({float(signal.factor)!r})", ""),
                                          (name + "_OFFSET", f"({float(signal.offset)!r})", "")]
            for value, label in sorted(signal.values.items()):
                if not -1 << 63 <= value < 1 << 64:
                    self.warn(signal, f"the value {value} has over 64 bits, and has no constant")
                    continue
                word = names.word(label)
                # An editor shows a signed signal's bits, so 255 in a byte stands for -1.
                if signal.signed and value >> signal.width - 1 == 1:
                    value -= 1 << signal.width
                self.signal_constants.append((
                    self.header.constant_name(f"{stem}_{word}"), integer(value),
                    "" if word == label.strip().lower().replace(" ", "_") else label))

    def warn(self, signal: Signal, text: str) -> None:
        if self.message.wanted:
            self.report.warn(f"{self.message.name}.{signal.name}", text)

    def find_scale(self, signal: Signal) -> bool:
        """False if the caller has to apply the factor and the offset."""
        plain = not signal.is_scaled()
        if signal.is_float or signal.width > 64:
            return plain
        if signal.limits and not can_scale.usable_limits(signal):
            self.warn(signal, f"no value of the signal is in its range, {self.range_of(signal)},"
                      " so the range is not checked")
        if not can_scale.is_needed(signal):
            return True
        scale = can_scale.scale(signal)
        if scale:
            self.scales[signal] = scale
        else:
            self.warn(signal, "its values do not fit an int64_t, so it has no _decode_ or _encode_")
        return plain or scale is not None

    def range_of(self, signal: Signal) -> str:
        return " to ".join(map(decimal, signal.limits or ()))

    def field(self, signal: Signal) -> str:
        name = self.members[signal]
        if signal.width > 64:
            return f"KEYMIX_BYTES_AT({name}, {signal.start // 8}, {signal.width // 8})"
        is_flag = signal.width == 1 and not signal.signed and signal not in self.scales
        kind = "bool" if is_flag else integer_type(signal.width, signal.signed)
        order = "KEYMIX_INTEL" if signal.intel else "KEYMIX_MOTOROLA"
        return f"{order}({kind}, {name}, {signal.start}, {signal.width})"

    def describe(self, signal: Signal) -> str:
        facts = [] if self.members[signal] == signal.name.lower() else [signal.name]
        if signal.is_float:
            self.header.includes.add("keymix/float_bits.h")
            facts.append(f"the bits of a {'float' if signal.width == 32 else 'double'}")
        if signal.is_scaled():
            offset = f" {'-' if signal.offset < 0 else '+'} {decimal(abs(signal.offset))}"
            factor = f" * {decimal(signal.factor)}" if signal.factor != 1 else ""
            facts.append(f"raw{factor}{offset if signal.offset else ''}")
        says_more = signal.limits and signal.limits != tuple(map(Fraction, signal.raw_range()))
        facts.append(f"{self.range_of(signal) if says_more else ''} {signal.unit}".strip())
        return sentences(", ".join(filter(None, facts)), signal.comment)

    def write_constants(self) -> None:
        message = self.message
        senders = f", from {', '.join(message.senders)}" if message.senders else ""
        self.header.paragraph(sentences(message.name + senders, message.comment))
        values = (hex(message.id), int(message.extended), int(message.fd), message.length,
                  message.cycle_ms or None, hex(pgn(message.id)) if message.j1939 else None)
        for ending, value in zip(CONSTANTS, values):
            if value is not None:
                self.header.define(self.constant + ending, str(value))

    def write(self) -> None:
        header = self.header
        self.write_constants()
        described: set[Signal] = set()
        for name, layout in zip(self.layout_names, self.layouts):
            where = " and ".join(f"{case.multiplexer.name} is {values_of(case)}"
                                 for case in layout.cases)
            if where or layout.alternative:
                header.paragraph(sentences(
                    self.message.name + (f" where {where}" if where else ""),
                    "These signals share bits with others" if layout.alternative else ""))
            header.declare(f"KEYMIX_LAYOUT({name}, {self.message.length}, KEYMIX_LITTLE_ENDIAN",
                           [(self.field(signal), "" if signal in described else
                             self.describe(signal)) for signal in layout.signals])
            described.update(layout.signals)
            header.lines += [f"KEYMIX_SCALE({name}, {self.members[signal]},"
                             f" {', '.join(map(str, self.scales[signal]))});"
                             for signal in layout.signals if signal in self.scales]
        for constant in self.signal_constants:
            header.define(*constant)


def write(header: Header, database: Database, report: Report) -> None:
    for text in database.comments:
        header.paragraph(text)
    stems = names.distinct([names.word(message.name) for message in database.messages])
    writers = [MessageWriter(header, report, message, stem)
               for message, stem in zip(database.messages, stems)]
    for writer in writers:
        writer.name_the_rest()
        if writer.message.wanted:
            writer.write()
