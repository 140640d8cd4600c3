#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Write a C program that holds random declarations of every kind to a model of single bits.

usage: kinds.py SEED COUNT
"""
import random
import sys
from dataclasses import dataclass

from layouts import NUMBERINGS, numbered

rng = random.Random(int(sys.argv[1]))
ROLES = ["READ_ONLY", "WRITE_1_CLEARS", "WRITE_0_CLEARS"]


@dataclass
class Leaf:
    """One integer. Its bits are places in memory, the least significant first."""
    field: str
    index: str
    bits: list
    signed: bool
    role: str = ""
    member: str = ""

    def read(self, memory):
        value = sum((memory >> at & 1) << i for i, at in enumerate(self.bits))
        return value - (self.signed * (value >> len(self.bits) - 1) << len(self.bits))

    def write(self, memory, value):
        for i, at in enumerate(self.bits):
            memory = memory & ~(1 << at) | (value >> i & 1) << at
        return memory


def c_number(value):
    return f"{value}ULL" if value >= 0 else f"({value + 1}LL - 1)"


def c_bytes(memory, size):
    return '"' + "".join(f"\\x{byte:02x}" for byte in memory.to_bytes(size, "little")) + '"'


def random_field(name, numbering, size, inner):
    """Its text, and its leaves; or None if it falls outside."""
    def run(low, width):
        numbers = range(low, low + width)
        return [numbered(numbering, size, n) if 0 <= n < 8 * size else None
                for n in (reversed(numbers) if numbering == "NETWORK" else numbers)]

    kind = rng.choice(["plain", "array", "array", "split", "fixed", *["nested"] * bool(inner)])
    width = rng.choice([1, 2, 3, 4, 8, 12, 16, rng.randint(1, 24), rng.randint(1, 64)])
    low, signed = rng.randrange(8 * size) & rng.choice([~0, ~3, ~7]), rng.random() < 0.4
    if kind == "split":
        runs = [(rng.randrange(8 * size), rng.choice([1, 3, 7, 15]))
                for _ in range(rng.randint(2, 4))]
        width = sum(count for _, count in runs)
    ctype = f"{'int' if signed else 'uint'}{next(n for n in (8, 16, 32, 64) if n >= width)}_t"
    ends = f"{low + width - 1}, {low}"
    if kind == "plain":
        return f"({ctype}, {name}, {ends})", [Leaf(name, "", run(low, width), signed)]
    if kind == "fixed":
        value = rng.getrandbits(width)
        return (f"KEYMIX_FIXED({ends}, {value}ULL)",
                [Leaf(str(value), "", run(low, width), False, "FIXED")])
    if kind == "split":
        text = ", ".join(f"({at + count - 1}, {at})" for at, count in runs)
        bits = [bit for at, count in reversed(runs) for bit in run(at, count)]
        return f"KEYMIX_SPLIT({ctype}, {name}, {text})", [Leaf(name, "", bits, signed)]
    count = rng.randint(1, 5)
    if kind == "array":
        step = rng.choice([width, width + rng.randint(0, 9), -(-width // 8) * 8, 64])
        step *= rng.choice([1, 1, -1])
        return (f"KEYMIX_ARRAY({ctype}, {name}, {ends}, {count}, {step})",
                [Leaf(name, str(i), run(low + i * step, width), signed) for i in range(count)])
    inner_name, inner_size, inner_leaves = inner
    count = rng.choice([1, 2])
    leaves = [Leaf(leaf.field, "", [8 * (low // 8 + i * inner_size) + at for at in leaf.bits],
                   leaf.signed, leaf.role or "NESTED", f"{name}[{i}].{leaf.member}")
              for i in range(count) for leaf in inner_leaves]
    whole = range(low // 8 * 8, 8 * (low // 8 + count * inner_size))
    return (f"KEYMIX_NESTED({inner_name}, {name}, {low // 8}, {count})",
            [*leaves, Leaf("", "", [at if at < 8 * size else None for at in whole], False, "ROOM")])


def random_fields(numbering, size, inner, is_register):
    texts, leaves, taken = [], [], set()
    while len(texts) < 6 and (rng.random() < 0.97 or all(leaf.role for leaf in leaves)):
        text, new = random_field(f"f{len(texts)}", numbering, size, inner)
        bits = [at for leaf in (new[-1:] if new[-1].role == "ROOM" else new) for at in leaf.bits]
        if None in bits or len(set(bits)) < len(bits) or taken & set(bits):
            continue
        if not texts and new[0].role:
            continue
        if is_register and texts and not new[0].role and rng.random() < 0.4:
            role = rng.choice(ROLES)
            text = f"KEYMIX_{role}({text})"
            for leaf in new:
                leaf.role = role
        for leaf in new:
            leaf.member = leaf.member or leaf.field + (f"[{leaf.index}]" if leaf.index else "")
        texts.append(text)
        leaves += [leaf for leaf in new if leaf.role != "ROOM"]
        taken |= set(bits)
    return texts, leaves


def harmless(memory, leaves):
    for leaf in leaves:
        if leaf.role in ("FIXED", "WRITE_1_CLEARS", "WRITE_0_CLEARS"):
            memory = leaf.write(memory, int(leaf.field) if leaf.role == "FIXED" else
                                -(leaf.role == "WRITE_0_CLEARS"))
    return memory


def checks(name, holder, size, numbering, leaves):
    """Lines of C. The memory is the union m, whose bytes are little-endian for a register."""
    first, second = rng.getrandbits(8 * size), rng.getrandbits(8 * size)
    source, target = {"LAYOUT": ("m.bytes",) * 2, "REGISTER": ("m.word", "&m.word"),
                      "DESCRIPTOR": ("&m.slot",) * 2}[holder]
    length = f"{size}, " * (holder == "LAYOUT")

    def load(memory):
        return (f"m.word = {memory}ULL;" if holder == "REGISTER" else
                f"copy(m.bytes, {c_bytes(memory, size)}, {size});")

    def expect(memory):
        return (f"CHECK(m.word == {memory}ULL);" if holder == "REGISTER" else
                f"CHECK(same(m.bytes, {c_bytes(memory, size)}, {size}));")

    def written(memory):
        for leaf in leaves:
            if leaf.role in ("", "NESTED"):
                memory = leaf.write(memory, leaf.read(first))
        return harmless(memory, leaves)

    read, write = ("read", "write") if holder == "DESCRIPTOR" else ("unpack", "pack")
    yield load(first)
    yield f"CHECK(!{name}_{read}(&all, {source}{f', {size}' * (holder == 'LAYOUT')}));"
    for leaf in leaves:
        if leaf.role != "FIXED":
            yield f"CHECK(all.{leaf.member} == {c_number(leaf.read(first))});"
    yield f"{load(second)} CHECK(!{name}_{write}({target}, {length}&all)); {expect(written(0))}"
    if holder != "DESCRIPTOR":
        yield f"{load(second)} CHECK(!{name}_update({target}, {length}&all));"
        yield expect(written(second))
    for leaf in leaves:
        if leaf.role in ("FIXED", "NESTED"):
            continue
        value, index = leaf.read(first), f"hidden({leaf.index}), " * bool(leaf.index)
        yield load(second)
        if index:
            yield f"CHECK(!{name}_get_{leaf.field}({source}, {index}&all.{leaf.member}));"
        else:
            yield f"all.{leaf.member} = {name}_get_{leaf.field}({source});"
        yield f"CHECK(all.{leaf.member} == {c_number(leaf.read(second))});"
        after = harmless(second, leaves) if holder == "REGISTER" else second
        if not leaf.role:
            yield f"CHECK(!{name}_set_{leaf.field}({target}, {index}{c_number(value)}));"
            yield expect(leaf.write(after, value))
        elif leaf.role != "READ_ONLY":
            yield (f"CHECK(!{name}_clear_{leaf.field}({target}, {index[:-2]}));" if index else
                   f"m.word = {name}_clear_{leaf.field}(m.word);")
            yield expect(leaf.write(after, -(leaf.role == "WRITE_1_CLEARS")))
    if holder == "LAYOUT":
        yield from short_frames(name, numbering, leaves)


def short_frames(name, numbering, leaves):
    """A sanitizer sees any access past a field's end."""
    for field in sorted({leaf.field for leaf in leaves if not leaf.role}):
        own = [leaf for leaf in leaves if leaf.field == field and not leaf.role]
        end = max(at for leaf in own for at in leaf.bits) // 8 + 1
        end += -end % 4 * ("32" in numbering)
        yield f"{{ static uint8_t part[{end}]; CHECK(KEYMIX_FIELD_END({name}, {field}) == {end});"
        for leaf in own:
            index = f"{leaf.index}, " * bool(leaf.index)
            yield f"CHECK(!{name}_set_{field}(part, {index}0));"
            yield (f"CHECK(!{name}_get_{field}(part, {index}&all.{leaf.member}));" if index else
                   f"CHECK(!{name}_get_{field}(part));")
        yield "}"


def main():
    count = int(sys.argv[2])
    print('''#include <keymix/layout.h>
#include "port.h"
#define CHECK(condition) if (!(condition)) return __LINE__
#pragma GCC diagnostic ignored "-Wsign-compare"
static uint32_t hidden(volatile uint32_t n) { return n; }
static void copy(volatile uint8_t *to, const char *from, int n) { while (n--) to[n] = from[n]; }
static bool same(const uint8_t *a, const char *b, int n)
{ while (n && a[n - 1] == (uint8_t)b[n - 1]) n--; return !n; }''')
    inner = None
    for number in range(count):
        name, holder = f"d{number}", ["LAYOUT", "REGISTER", "LAYOUT", "DESCRIPTOR"][number % 4]
        numbering = rng.choice(NUMBERINGS)
        word = rng.choice([4, 4, 8] if "32" in numbering else [1, 2, 4, 8])
        size = word * rng.randint(1, 32 // word if number % 4 else 6 // word + 1)
        head = f"{size}, KEYMIX_{numbering}"
        member = f"uint8_t bytes[{size}];"
        if holder == "REGISTER":
            numbering, size, head = "LITTLE_ENDIAN", word, f"uint{8 * word}_t"
            member = f"{head} word;"
        elif holder == "DESCRIPTOR":
            head += f", uint{8 * word}_t"
            member += f" struct {name}_slot slot;"
        texts, leaves = random_fields(numbering, size, number % 4 > 1 and inner,
                                      holder == "REGISTER")
        if number % 4 == 0:
            inner = name, size, leaves
        print(f"KEYMIX_{holder}({name}, {head}, {', '.join(texts)});")
        print(f"static uint32_t try_{name}(void) {{ union {{ {member} }} m; struct {name} all;")
        print(*checks(name, holder, size, numbering, leaves), "return 0; }", sep="\n")
    print("int main(void) { uint32_t line = 0;")
    for number in range(count):
        print(f"line = line ? line : try_d{number}();")
    print('port_print("failed at line: "); port_print_number(line, 10); return line != 0; }')


main()
