# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""The chance that a map at capacity refuses an update, if its hash is random.

The sum is for a set that moves its bucket. An insert has one slot more to choose from.

docs/design.md explains the sum. Each line of input is a capacity, its slots and
its buckets; each line of output is a capacity and log2 of the chance.
"""
import sys
from decimal import Decimal
from math import comb, exp, factorial, log2, prod

PILOTS = 1023
PROBES = 8192 - 257  # less an ample share for the steps before the last
MOVE_PROBES = 30  # to move a small bucket, on average
MOVABLE = 2
LARGEST = 24  # a bucket larger than this counts as a refusal
EXACT_UP_TO = 200


def times(a: list[Decimal], b: list[Decimal], terms: int) -> list[Decimal]:
    return [sum((a[i - j] * b[j] for j in range(min(i + 1, len(b)))), Decimal(0))
            for i in range(terms)]


def stuck_keys(keys: int, buckets: int) -> dict[int, float]:
    """The distribution of the number of keys in buckets too large to be moved."""
    if keys > EXACT_UP_TO:
        # Its deviation is under the root of the keys; take the mean and three of those.
        return {int((1 - 2 / exp(1)) * keys + 3 * keys**0.5): 1.0}
    series = [Decimal(1) / factorial(i) for i in range(LARGEST + 1)]
    small, large = series[:MOVABLE + 1], [Decimal(0)] * (MOVABLE + 1) + series[MOVABLE + 1:]
    one = [Decimal(1)] + [Decimal(0)] * keys
    small_powers, large_power = [one], one
    for _ in range(buckets):
        small_powers.append(times(small_powers[-1], small, keys + 1))
    ways = [Decimal(0)] * (keys + 1)
    for count in range(min(buckets, keys // (MOVABLE + 1)) + 1):
        for stuck in range(keys + 1):
            ways[stuck] += (comb(buckets, count) * large_power[stuck]
                            * small_powers[buckets - count][keys - stuck])
        large_power = times(large_power, large, keys + 1)
    return {stuck: float(way / sum(ways)) for stuck, way in enumerate(ways) if way}


def search_fails(size: int, blocked: int, slots: int) -> float:
    """No pilot sends a bucket's keys to distinct slots that are free or can be freed."""
    open_slots = max(slots - blocked, 0)
    fits = prod(max(open_slots - i, 0) / slots for i in range(size))
    look = sum((open_slots / slots)**i for i in range(size))
    # Each slot may need a move, after which the pilot is tried anew.
    clearing = size * (size + MOVE_PROBES)
    # If two keys want one slot, that shows once it is free: on average, before half way.
    in_vain = ((open_slots / slots)**size - fits) * clearing / 2
    return float((1 - fits)**min(PILOTS, (PROBES - clearing) / (look + in_vain)))


def refusal(capacity: int, slots: int, buckets: int) -> float:
    chance = 0.0
    for size in range(1, min(capacity, LARGEST) + 1):
        others = capacity - size
        reaches = comb(capacity - 1, size - 1) / buckets**(size - 1) * (1 - 1 / buckets)**others
        chance += reaches * sum(weight * search_fails(size, size + stuck, slots)
                                for stuck, weight in stuck_keys(others, buckets - 1).items())
    tail = comb(capacity - 1, LARGEST) / buckets**LARGEST
    twins = capacity / 2**65  # keys that no pilot parts
    return float(chance + tail + twins)


if __name__ == "__main__":
    for line in sys.stdin:
        numbers = [int(word) for word in line.split()]
        print(numbers[0], f"{log2(refusal(*numbers)):.1f}")
