# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""A chip's peripherals, with everything that the SVD file derives or inherits filled in."""
from dataclasses import dataclass, field
from typing import NamedTuple, Optional


class Dim(NamedTuple):
    """What a dim element repeats: an array, or a list whose elements have names of their own."""
    step: int
    indexes: list[str]
    is_array: bool


class Value(NamedTuple):
    name: str
    number: Optional[int]  # None for "any other value"
    description: str


@dataclass
class Field:
    name: str
    description: str
    low: int
    width: int
    access: str = ""
    on_write: str = ""
    on_read: str = ""
    dim: Optional[Dim] = None
    values: list[Value] = field(default_factory=list)

    def mask(self) -> int:
        count, step = (len(self.dim.indexes), self.dim.step) if self.dim else (1, 0)
        return sum((1 << self.width) - 1 << self.low + i * step for i in range(count))


class Step(NamedTuple):
    """A peripheral, a cluster or a register on the way to a register. The name may hold %s."""
    name: str
    dim: Optional[Dim]


@dataclass(eq=False)
class Register:
    steps: tuple[Step, ...]  # the clusters around it, and then itself
    description: str
    offset: int  # of the first element, from the peripheral's base
    size: int
    reset: Optional[int]
    reset_mask: Optional[int]
    alternate_group: str
    fields: list[Field]


@dataclass(eq=False)
class Peripheral:
    step: Step
    description: str
    base: int
    interrupts: list[Value]
    wanted: bool
    registers: list[Register] = field(default_factory=list)
    clusters: dict[tuple[str, ...], str] = field(default_factory=dict)  # their descriptions
    shares: Optional["Peripheral"] = None  # the one whose declarations serve this one


@dataclass
class Device:
    description: str
    peripherals: list[Peripheral]


def plain(name: str) -> str:
    """The name without the place of its index."""
    rest = name.replace("[%s]", "").replace("_%s_", "_").replace("%s", "")
    return rest.strip("_") if rest != name else name
