# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""docs/formats.md as a program. A sequence is its string of bytes, and a set a list of those."""

from collections import Counter
from collections.abc import Iterable, Sequence

State = tuple[int, int]
GOLDEN = 0x9e3779b97f4a7c15


def splitmix(v: int, count: int) -> list[int]:
    outputs = []
    for _ in range(count):
        v = (v + GOLDEN) % 2**64
        z = (v ^ v >> 30) * 0xbf58476d1ce4e5b9 % 2**64
        z = (z ^ z >> 27) * 0x94d049bb133111eb % 2**64
        outputs.append(z ^ z >> 31)
    return outputs


def integer(value: int, size: int) -> bytes:
    return (value % (1 << 8 * size)).to_bytes(size, "little")


def number(data: bytes) -> int:
    return int.from_bytes(data, "little")


def canonical(bits: int, size: int) -> int:
    infinity, nan = (0x7f8 << 20, 0x7fc << 20) if size == 4 else (0x7ff << 52, 0x7ff8 << 48)
    magnitude = bits % (1 << 8 * size - 1)
    return nan if magnitude > infinity else bits if magnitude else 0


def key_value(fields: Iterable[tuple[int, int]]) -> int:
    """Each field is its width and its value."""
    packed = 0
    for width, value in fields:
        packed = packed << width | value % (1 << width)
    return packed


def key_bytes(value: int, bits: int) -> bytes:
    return value.to_bytes(-(-bits // 8), "big")


class Family:
    def __init__(self, bits: int, secrets: Sequence[int]) -> None:
        self.bits, self.w, self.wrap, self.s = bits, bits // 8, 1 << bits, secrets
        self.lanes = 4 if bits == 64 else 1
        self.golden = GOLDEN >> 64 - bits
        self.start = (secrets[0], secrets[1])

    def pair(self, data: bytes) -> State:
        return number(data[:self.w]), number(data[self.w:2 * self.w])

    def pairs(self, data: bytes) -> list[State]:
        return [self.pair(data[i:]) for i in range(0, len(data), 2 * self.w)]

    def step(self, state: State, x: int, y: int) -> State:
        p, q = state[0] ^ x, state[1] ^ y
        hi, lo = divmod(p * q, self.wrap)
        return (lo + q) % self.wrap, (hi + p) % self.wrap

    def steps(self, state: State, pairs: Iterable[State]) -> State:
        for x, y in pairs:
            state = self.step(state, x, y)
        return state

    def absorb(self, state: State, pairs: Iterable[State]) -> State:
        for x, y in pairs:
            a, b = self.step(state, x, y)
            state = (a + self.s[3] if self.bits == 32 else a) % self.wrap, b
        return state

    def count(self, state: State, n: int) -> State:
        return state[0], (state[1] + n % 2**32 * self.golden) % self.wrap

    def fold(self, p: int, q: int) -> int:
        hi, lo = divmod(p * q, self.wrap)
        return hi ^ lo

    def finish(self, state: State) -> int:
        return self.fold(state[0] ^ self.s[2], state[1] ^ self.s[3])

    def seal(self, state: State, tag: int) -> bytes:
        a, b = self.step(((state[0] + tag) % self.wrap, state[1]), self.s[2], self.s[3])
        return integer(a, self.w) + integer(b, self.w)

    def add_up(self, states: Sequence[State]) -> State:
        return sum(a for a, _ in states) % self.wrap, sum(b for _, b in states) % self.wrap

    def tail_pairs(self, tail: bytes) -> list[State]:
        t, w = len(tail), self.w
        if t > 2 * w:
            return [self.pair(tail[i:]) for i in [*range(0, t - 2 * w, 2 * w), t - 2 * w]]
        if t >= 4:
            size = w if t >= w else 4
            return [(number(tail[:size]), number(tail[-size:]))]
        return [(number(bytes([tail[0], tail[t // 2], tail[-1]])) if t else 0, 0)]

    def digest_bytes(self, data: bytes) -> State:
        block = self.lanes * 2 * self.w
        state, cut = self.start, 0
        if len(data) > block:
            cut = (len(data) - 1) // block * block
            pairs = self.pairs(data[:cut])
            starts = [self.start, *zip(self.s[4::2], self.s[5::2])]
            state = self.add_up([self.absorb(starts[i], pairs[i::self.lanes])
                                 for i in range(self.lanes)])
        return self.count(self.steps(state, self.tail_pairs(data[cut:])), len(data))

    def digest_sequence(self, string: bytes) -> State:
        cut = len(string) - len(string) % (2 * self.w)
        state = self.absorb(self.start, self.pairs(string[:cut]))
        return self.count(self.steps(state, self.pairs(string[cut:])), len(string))

    def digest_set(self, members: Sequence[bytes]) -> State:
        terms = [self.step(self.pair(self.seal(self.digest_sequence(member), 7)),
                           self.s[1], self.s[0]) for member in members]
        return self.count(self.add_up(terms), len(members))

    def hash(self, data: bytes) -> int:
        return self.finish(self.digest_bytes(data))

    def end(self, string: bytes) -> int:
        return self.finish(self.digest_sequence(string))

    def array(self, values: Iterable[int], size: int = 1) -> bytes:
        return self.seal(self.digest_bytes(b"".join(integer(v, size) for v in values)), size)

    def nest(self, string: bytes) -> bytes:
        return self.seal(self.digest_sequence(string), 3)

    def nest_set(self, members: Sequence[bytes]) -> bytes:
        return self.seal(self.digest_set(members), 5)

    def nest_record(self, fields: Iterable[tuple[int, bytes]]) -> bytes:
        """Each field that counts is its number and its value."""
        return self.seal(self.digest_set([value + integer(n, 4) for n, value in fields]), 6)

    def unknown(self, wire: Iterable[tuple[int, int | bytes]]) -> list[tuple[int, bytes]]:
        """The fields that _record_unknown adds, from each number and value in wire order."""
        fields, earlier = [], Counter[int]()
        for n, value in wire:
            string = integer(value, 8) if isinstance(value, int) else self.array(value)
            fields.append((n, string + (integer(earlier[n], 4) if earlier[n] else b"")))
            earlier[n] += 1
        return fields

    def end_sealed(self, sealed: bytes) -> int:
        """_set_end or _record_end, of what nest_set() or nest_record() gave."""
        return self.finish(self.pair(sealed))

    def combine(self, first: int, second: int) -> int:
        fixed = Family(self.bits, [z >> 64 - self.bits for z in splitmix(0, 4)])
        return fixed.finish(fixed.step(fixed.start, first, second))

    def key_pairs(self, value: int, bits: int) -> list[State]:
        return self.pairs(integer(value, -(-bits // 8)))

    def key_hash(self, value: int, bits: int) -> int:
        return self.finish(self.steps(self.start, self.key_pairs(value, bits)))

    def scatter(self, value: int, bits: int, pilot: int, n: int) -> int:
        """Of a frozen table, which is keymix32 with the table's two secrets."""
        def steer(state: State) -> State:
            spread = pilot * self.golden % self.wrap
            return state[0] ^ spread, (state[1] + spread) % self.wrap

        *first, (x, y) = self.key_pairs(value, bits)
        if first:
            a, b = self.steps(steer(self.start), first)
            return self.fold(a ^ x, b ^ y) * n >> self.bits
        return self.fold(*steer((self.s[0] ^ x, self.s[1] ^ y))) * n >> self.bits


def polynomial(value: int, bits: int, factor: int) -> int:
    """The hash of a frozen table in format 2."""
    words = [value >> at & 0xffffffff for at in range(0, bits, 32)]
    terms = (word * pow(factor, len(words) - i, 1 << 32) for i, word in enumerate(words))
    return (sum(terms) + factor) & 0xffffffff


def seeded(bits: int, seed: int) -> Family:
    outputs = splitmix(seed, 14)
    return Family(bits, outputs[:10] if bits == 64 else [z % 2**32 for z in outputs[10:]])
