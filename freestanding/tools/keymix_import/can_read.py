# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""What canmatrix read from a database, checked, as can_model has it."""
from collections import Counter
from decimal import Decimal
from fractions import Fraction
from typing import Any

from . import can_load
from .can_model import MAX_EXTENDED_ID, MAX_STANDARD_ID, Database, Message, Signal
from .report import Fault, Refusal, Report

FORMATS = ("dbc", "arxml", "kcd", "sym")
MAX_BYTES = 4096


def exact(number: Any) -> Fraction:
    value = Decimal(str(number))
    if not value.is_finite() or abs(value.adjusted()) > 300:
        raise Fault(f"the number {value} is out of range")
    return Fraction(value)


def read_signal(source: Any, length: int) -> Signal:
    start, width, intel = int(source.start_bit), int(source.size), bool(source.is_little_endian)
    # canmatrix counts a Motorola signal's bits from the top of each byte.
    first = start if intel else start ^ 7
    if width < 1 or start < 0 or start + width > 8 * length:
        raise Fault(f"{first}|{width} does not lie within the message's {length} bytes")
    if width > 64 and (start % 8 or width % 8):
        raise Fault("it has over 64 bits, and is not made of whole bytes")
    if source.is_float and width not in (32, 64):
        raise Fault(f"it is a float of {width} bits, and not of 32 or 64")
    if not source.factor:
        raise Fault("the factor is 0")
    least, most = exact(source.min or 0), exact(source.max or 0)
    spn = source.attributes.get("SPN")
    return Signal(
        name=source.name, start=first, width=width, intel=intel,
        signed=bool(source.is_signed and not source.is_float), is_float=bool(source.is_float),
        factor=exact(source.factor), offset=exact(source.offset),
        limits=(least, most) if least or most else None, unit=source.unit or "",
        comment=" ".join([f"SPN {spn}." if spn else "", source.comment or ""]),
        values={int(value): str(label) for value, label in source.values.items()})


def find_multiplexer(source: Any, tops: list[Any], by_name: dict[str, Any]) -> Any:
    if source.muxer_for_signal is not None:
        if source.muxer_for_signal not in by_name:
            raise Fault(f"its multiplexer {source.muxer_for_signal} is not in the message")
        return by_name[source.muxer_for_signal]
    if source.mux_val is None:
        return None
    if len(tops) != 1:
        raise Fault(f"it is in case {source.mux_val}, and the message has"
                    f" {len(tops) or 'no'} multiplexers")
    return tops[0]


def read_signals(frame: Any, message: Message, report: Report) -> list[Signal]:
    """A multiplexer is read before the signals of its cases, which go if it goes."""
    by_name = {source.name: source for source in frame.signals}
    tops = [source for source in frame.signals if source.is_multiplexer and source.mux_val is None]
    cases: dict[Any, list[Any]] = {None: []}
    left = dict.fromkeys(frame.signals)
    signals: dict[Any, Signal] = {}

    def leave_out(source: Any, reason: str) -> None:
        del left[source]
        if message.wanted:
            report.fault(f"{message.name}.{source.name}", reason)

    for source in frame.signals:
        try:
            cases.setdefault(find_multiplexer(source, tops, by_name), []).append(source)
        except Fault as fault:
            leave_out(source, str(fault))
    queue = [(source, None) for source in cases[None]]
    for source, parent in queue:
        try:
            if report.skips(f"{message.name}.{source.name}"):
                raise Fault("it is left out")
            signal = read_signal(source, message.length)
            if parent:
                signal.multiplexer = signals[parent]
                signal.cases = read_cases(source, signals[parent])
        except Fault as fault:
            leave_out(source, str(fault))
            continue
        del left[source]
        signals[source] = signal
        queue += [(child, source) for child in cases.get(source, [])]
    for source in list(left):
        leave_out(source, "its multiplexer is not imported, or depends on this signal")
    return [signals[source] for source in frame.signals if source in signals]


def read_cases(source: Any, multiplexer: Signal) -> list[tuple[int, int]]:
    least, most = multiplexer.raw_range()
    cases = source.mux_val_grp or [(source.mux_val, source.mux_val)]
    if multiplexer.is_float or multiplexer.width > 64:
        raise Fault(f"its multiplexer {multiplexer.name} is no integer")
    for low, high in cases:
        if low is None or not least <= low <= min(high, most):
            raise Fault(f"its multiplexer {multiplexer.name} cannot have the value {low}")
    return [(low, min(high, most)) for low, high in cases]


def read_message(frame: Any, matrix: Any, name: str, bus: str, report: Report) -> Message:
    senders = [node for node in frame.transmitters if node != "Vector__XXX"]
    receivers = [*frame.receivers, *(node for each in frame.signals for node in each.receivers)]
    # A message with no attribute of its own has the file's default.
    kind = str(frame.attribute("VFrameFormat", matrix) or "")
    extended = bool(frame.arbitration_id.extended)
    j1939 = extended and bool(
        frame.is_j1939 or "J1939" in kind + str(matrix.attribute("ProtocolType")))
    message = Message(
        name=name, id=int(frame.arbitration_id.id), extended=extended, length=int(frame.size),
        fd=bool(frame.is_fd or "_FD" in kind or 8 < frame.size <= 64 and not j1939), j1939=j1939,
        cycle_ms=0, senders=senders, comment=frame.comment or "",
        wanted=report.wants(name, bus, *senders, *set(receivers)))
    try:
        cycle = str(frame.cycle_time or frame.attribute("GenMsgCycleTime", matrix) or 0)
        if not cycle.replace(".", "", 1).isdecimal() or len(cycle) > 18:
            raise Fault(f"its cycle time, {cycle}, is no number of milliseconds")
        message.cycle_ms = int(float(cycle))
        if not 0 <= message.length <= MAX_BYTES:
            raise Fault(f"its length is {message.length}, and a layout has up to {MAX_BYTES} bytes")
        if message.id > (MAX_EXTENDED_ID if extended else MAX_STANDARD_ID):
            raise Fault(f"its identifier {message.id:#x} has too many bits")
        if getattr(frame, "is_pdu_container", False):
            raise Fault("it is a container of PDUs, whose signals have no fixed place")
        message.signals = read_signals(frame, message, report)
    except Fault as fault:
        if message.wanted:
            report.fault(name, str(fault))
        message.wanted = False
    return message


def read(text: str, kind: str, report: Report) -> Database:
    loaded = can_load.load(text, kind)
    comments, messages = loaded.comments, {}
    buses_with = Counter(name for matrix in loaded.buses.values()
                         for name in {frame.name for frame in matrix.frames})
    for bus, matrix in loaded.buses.items():
        comments += [f"Node {node.name}: {node.comment}" for node in matrix.ecus if node.comment]
        for frame in matrix.frames:
            name = f"{bus}_{frame.name}" if buses_with[frame.name] > 1 else frame.name
            messages[id(frame)] = read_message(frame, matrix, name, bus, report)
    for loss in loaded.losses:
        if loss.frame:
            matters = messages[id(loss.frame)].wanted
        else:
            # Nothing tells which message an unreadable line belongs to.
            matters = ":" in loss.path and not loss.harmless or report.wants(loss.path)
        if matters:
            (report.warn if loss.harmless else report.fault)(loss.path, loss.reason)
    if not messages and not comments and not loaded.losses:
        raise Refusal("the file has no messages")
    return Database(list(dict.fromkeys(comments)), list(messages.values()))
