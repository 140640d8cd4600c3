#!/usr/bin/python3 -B
# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Write a C program that holds layouts to what another library makes of the same bytes.

usage: peers.py canmatrix|scapy
"""
import random
import sys
from typing import Iterator

rng = random.Random(1)


def sample(name: str, data: bytes, values: dict[str, int]) -> str:
    """The bytes give these values, and the values give the bytes."""
    same = " && ".join(f"all.{field} == {value}{'LL' if value < 0 else 'ULL'}".replace(
        "-9223372036854775808LL", "INT64_MIN") for field, value in values.items())
    return f"""\t{{
        static const uint8_t theirs[] = {{ {", ".join(map(str, data))} }};
        uint8_t ours[sizeof(theirs)];
        struct {name} all;

        assert(!{name}_unpack(&all, theirs, sizeof(theirs)) && {same});
        assert(!{name}_pack(ours, sizeof(ours), &all) && !memcmp(ours, theirs, sizeof(ours)));
    }}"""


def random_value(width: int, signed: bool = False) -> int:
    return rng.getrandbits(width) - (signed << width - 1)


def dbc_messages() -> Iterator[tuple[str, list[str]]]:
    """Random signals, as a DBC file has them. canmatrix says which would overlap."""
    import canmatrix.formats

    def load(size: int, lines: list[str]) -> canmatrix.Frame:
        text = "\n".join([f"BO_ 1 message: {size} Vector__XXX", *lines, ""])
        return canmatrix.formats.loads_flat(text, "dbc").frames[0]

    for number in range(12):
        size = rng.choice([8, 8, 8, 5, 64])
        lines: list[str] = []
        fields: list[str] = []
        for i in range(30):
            width = rng.randint(1, min(8 * size, rng.choice([4, 12, 20, 64])))
            intel, signed = rng.random() < 0.5, rng.random() < 0.4
            start = rng.randint(0, 8 * size - width) ^ (0 if intel else 7)
            line = (f' SG_ s{i} : {start}|{width}@{intel:d}{"-" if signed else "+"}'
                    ' (1,0) [0|0] "" Vector__XXX')
            if max(map(len, load(size, [*lines, line]).get_frame_layout())) == 1:
                lines.append(line)
                fields.append(f"KEYMIX_{'INTEL' if intel else 'MOTOROLA'}("
                              f"{'' if signed else 'u'}int64_t, s{i}, {start}, {width})")
        frame, samples = load(size, lines), []
        for _ in range(4):
            values = {s.name: random_value(s.size, s.is_signed) for s in frame.signals}
            samples.append(sample(f"m{number}", bytes(frame.encode(values)), values))
        yield f"KEYMIX_LAYOUT(m{number}, {size}, KEYMIX_NETWORK, {', '.join(fields)});", samples


def ip_headers() -> Iterator[tuple[str, list[str]]]:
    """The bit numbers are those of the diagrams in RFC 791 and RFC 793."""
    from scapy.layers.inet import IP, TCP

    headers = {
        IP: dict(version=(0, 3), ihl=(4, 7), tos=(8, 15), len=(16, 31), id=(32, 47),
                 flags=(48, 50), frag=(51, 63), ttl=(64, 71), proto=(72, 79), chksum=(80, 95),
                 src=(96, 127), dst=(128, 159)),
        TCP: dict(sport=(0, 15), dport=(16, 31), seq=(32, 63), ack=(64, 95), dataofs=(96, 99),
                  reserved=(100, 102), flags=(103, 111), window=(112, 127), chksum=(128, 143),
                  urgptr=(144, 159))}
    for header, bits in headers.items():
        name, samples = header.__name__.lower(), []
        for _ in range(20):
            values = {field: random_value(b - a + 1) for field, (a, b) in bits.items()}
            theirs = {field: ".".join(map(str, value.to_bytes(4, "big")))
                      if field in ("src", "dst") else value for field, value in values.items()}
            samples.append(sample(name, bytes(header(**theirs)), values))
        fields = ", ".join(f"(uint32_t, {field}, {a}, {b})" for field, (a, b) in bits.items())
        yield f"KEYMIX_LAYOUT({name}, 20, KEYMIX_NETWORK, {fields});", samples


def main() -> None:
    layouts = list({"canmatrix": dbc_messages, "scapy": ip_headers}[sys.argv[1]]())
    print("#include <assert.h>\n#include <string.h>\n#include <keymix/layout.h>")
    print(*(declaration for declaration, _ in layouts), "int main(void)\n{", sep="\n")
    print(*(text for _, samples in layouts for text in samples), "}", sep="\n")


if __name__ == "__main__":
    main()
