# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""A CAN database, whatever its format and the release of canmatrix that read it."""
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Optional

MAX_STANDARD_ID = (1 << 11) - 1
MAX_EXTENDED_ID = (1 << 29) - 1


@dataclass(eq=False)
class Signal:
    name: str
    start: int  # as in a DBC file: the least significant bit for Intel, the most for Motorola
    width: int
    intel: bool
    signed: bool
    is_float: bool
    factor: Fraction
    offset: Fraction
    limits: Optional[tuple[Fraction, Fraction]]
    unit: str
    comment: str
    values: dict[int, str]
    # The signal is in a frame if this other one has a value in one of these ranges.
    multiplexer: Optional["Signal"] = None
    cases: list[tuple[int, int]] = field(default_factory=list)

    def bits(self) -> set[int]:
        """The bits that it takes, numbered as in a DBC file."""
        order = 0 if self.intel else 7
        return {((self.start ^ order) + i) ^ order for i in range(self.width)}

    def is_scaled(self) -> bool:
        return self.factor != 1 or self.offset != 0

    def raw_range(self) -> tuple[int, int]:
        least = -(1 << self.width - 1) if self.signed else 0
        return least, least + (1 << self.width) - 1


@dataclass(eq=False)
class Message:
    name: str
    id: int
    extended: bool
    length: int
    fd: bool
    j1939: bool
    cycle_ms: int
    senders: list[str]
    comment: str
    wanted: bool
    signals: list[Signal] = field(default_factory=list)


@dataclass
class Database:
    comments: list[str]
    messages: list[Message]
