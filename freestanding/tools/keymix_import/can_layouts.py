# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""The layouts of a message: one for each case of a multiplexer, and more where signals overlap."""
from bisect import bisect_left
from dataclasses import dataclass
from typing import Iterator, Optional

from .can_model import Message, Signal
from .header import MAX_FIELDS
from .report import Fault

MAX_DEPTH = 16
MAX_DECLARED = 65536


@dataclass(frozen=True)
class Case:
    multiplexer: Signal
    low: int
    high: int


@dataclass
class Layout:
    cases: tuple[Case, ...]  # from the outermost multiplexer in
    alternative: int  # 0, or the number of a layout of signals that the first had no room for
    signals: list[Signal]


def cases_of(multiplexer: Signal, signals: list[Signal]) -> Iterator[tuple[Case, list[Signal]]]:
    """Cut the multiplexer's values into ranges within which no signal comes or goes."""
    edges = sorted({edge for s in signals for low, high in s.cases for edge in (low, high + 1)})
    present: dict[int, dict[Signal, None]] = {}
    count = 0
    for signal in signals:
        for low, high in signal.cases:
            for index in range(bisect_left(edges, low), bisect_left(edges, high + 1)):
                present.setdefault(index, {})[signal] = None
                count += 1
            if count > MAX_DECLARED:
                raise Fault(f"its cases have over {MAX_DECLARED} fields in all")
    for index in sorted(present):
        yield Case(multiplexer, edges[index], edges[index + 1] - 1), list(present[index])


def fill(signals: list[Signal]) -> tuple[list[Signal], list[Signal]]:
    """Those that go into one layout, when the earlier of two that overlap wins, and the rest."""
    used: set[int] = set()
    placed: list[Signal] = []
    rest: list[Signal] = []
    for signal in signals:
        if len(placed) < MAX_FIELDS and used.isdisjoint(bits := signal.bits()):
            used |= bits
            placed.append(signal)
        else:
            rest.append(signal)
    return placed, rest


def layouts(message: Message) -> list[Layout]:
    """A case's layout also has the signals around it, so that it packs a whole frame."""
    under: dict[Optional[Signal], list[Signal]] = {}
    for signal in message.signals:
        under.setdefault(signal.multiplexer, []).append(signal)
    result: list[Layout] = []
    room = MAX_DECLARED

    def visit(cases: tuple[Case, ...], own: list[Signal], around: list[Signal]) -> None:
        nonlocal room
        if len(cases) > MAX_DEPTH:
            raise Fault(f"its multiplexers are nested over {MAX_DEPTH} deep")
        outer = [case.multiplexer for case in cases]
        inner = [signal for signal in own if signal in under]
        first, rest = fill(list(dict.fromkeys([*outer, *inner, *own, *around])))
        groups, rest = [first], [signal for signal in rest if signal not in around]
        room -= len(first)
        while rest and room >= 0:
            room -= len(rest)
            placed, rest = fill(rest)
            groups.append(placed)
        if room < 0:
            raise Fault(f"its cases and overlaps come to over {MAX_DECLARED} fields")
        # Editors save signals in any order. That of the frame reads best, and packs in less code.
        result.extend(Layout(cases, number, sorted(group, key=lambda signal: signal.start // 8))
                      for number, group in enumerate(groups))
        for multiplexer in inner:
            for case, signals in cases_of(multiplexer, under[multiplexer]):
                visit((*cases, case), signals, first)

    if message.signals:
        visit((), under[None], [])
    return result
