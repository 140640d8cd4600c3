# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""A signal's factor, offset and range as the integers of KEYMIX_SCALE()."""
import math
from fractions import Fraction
from typing import Iterator, NamedTuple, Optional

from .can_model import Signal

INT64_MAX = (1 << 63) - 1
# Editors print a double with 15 to 17 digits, so the digits past these say nothing.
PRINTING_ERROR = Fraction(1, 10**14)


class Scale(NamedTuple):
    units: int
    step: int
    offset: int
    least: int
    most: int


def simplest(value: Fraction) -> Fraction:
    """The fraction that a long number was printed from: 20/51 for 0.39215686274509803."""
    near = (value.limit_denominator(10**digits) for digits in range(19))
    return next((each for each in near if abs(each - value) <= abs(value) * PRINTING_ERROR), value)


def candidates(factor: Fraction, offset: Fraction) -> Iterator[tuple[int, Fraction, Fraction]]:
    """A power of ten reads best. Fewer units may fit where that one would overflow."""
    denominator = math.lcm(factor.denominator, offset.denominator)
    for digits in range(19):
        if 10**digits % denominator == 0:
            yield 10**digits, factor, offset
            break
    yield denominator, factor, offset
    factor, offset = simplest(factor), simplest(offset)
    yield math.lcm(factor.denominator, offset.denominator), factor, offset


def physical_range(signal: Signal) -> tuple[Fraction, Fraction]:
    least, most = sorted(raw * signal.factor + signal.offset for raw in signal.raw_range())
    return least, most


def usable_limits(signal: Signal) -> Optional[tuple[Fraction, Fraction]]:
    """The part of the file's range that the bits can hold, unless no raw value is in it."""
    least, most = physical_range(signal)
    if signal.limits:
        least, most = max(least, signal.limits[0]), min(most, signal.limits[1])
    step = abs(signal.factor)
    first = math.ceil((least - signal.offset) / step) * step + signal.offset
    return (least, most) if first <= most else None


def is_needed(signal: Signal) -> bool:
    """Whether the physical values are other than the raw ones, or fewer."""
    whole = physical_range(signal)
    least, most = usable_limits(signal) or whole
    # Editors round the largest of 64 bits, to 1.84467E+019 for instance.
    return signal.is_scaled() or least > whole[0] or most < min(whole[1], Fraction(INT64_MAX))


def scale(signal: Signal) -> Optional[Scale]:
    """None if some raw value would leave an int64_t."""
    least, most = usable_limits(signal) or physical_range(signal)
    largest_raw = max(abs(raw) for raw in signal.raw_range())
    for units, factor, offset in candidates(signal.factor, signal.offset):
        if units <= INT64_MAX and (largest_raw * abs(factor) + abs(offset)) * units <= INT64_MAX:
            # Where the factor is another than the printed one, the limits are as far off.
            exact = (factor, offset) == (signal.factor, signal.offset)
            slack = Fraction(0) if exact else PRINTING_ERROR * max(abs(least), abs(most))
            return Scale(units, int(factor * units), int(offset * units),
                         max(math.ceil((least - slack) * units), -INT64_MAX),
                         min(math.floor((most + slack) * units), INT64_MAX))
    return None
