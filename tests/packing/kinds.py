#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Write kinds.inc, which holds random declarations of every kind to a model of single bits.

usage: kinds.py SEED
"""
import random
import sys
from dataclasses import dataclass

from layouts import NUMBERINGS, numbered

rng = random.Random(int(sys.argv[1]))
ROLES = ["READ_ONLY", "WRITE_1_CLEARS", "WRITE_0_CLEARS", "WRITE_ONLY"]
BY_NAME = {"LAYOUT": "PACK_FIELDS", "REGISTER": "PACK_REGISTER", "DESCRIPTOR": "WRITE_FIELDS"}
KINDS = ["plain", "array", "array", "split", "fixed", "mask"]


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


def type_bits(width):
    return next(n for n in (8, 16, 32, 64) if n >= width)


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

    kind = rng.choice(KINDS + ["nested"] * 2 * bool(inner))
    width = rng.choice([1, 2, 3, 4, 8, 12, 16, rng.randint(1, 24), rng.randint(1, 64)])
    low, signed = rng.randrange(8 * size) & rng.choice([~0, ~3, ~7]), rng.random() < 0.4
    if kind == "split":
        runs = [(rng.randrange(8 * size), rng.choice([1, 3, 7, 15]))
                for _ in range(rng.randint(2, 4))]
        width = sum(count for _, count in runs)
    ctype = f"{'int' if signed else 'uint'}{type_bits(width)}_t"
    ends = f"{low + width - 1}, {low}"
    if kind == "plain":
        return f"({ctype}, {name}, {ends})", [Leaf(name, "", run(low, width), signed)]
    if kind == "mask":
        low %= 64
        bits = run(8 * size - low - width if numbering == "NETWORK" else low, width)
        return (f"KEYMIX_BY_MASK({ctype}, {name}, {2 ** width - 1 << low:#x}ULL)",
                [Leaf(name, "", bits if low + width <= 64 else [None], signed)])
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


def random_fields(holder, numbering, size, inner):
    texts, leaves, taken = [], [], set()
    if holder == "DESCRIPTOR" and rng.random() < 0.7:
        bit = rng.randrange(8 * size)
        taken.add(numbered(numbering, size, bit))
        texts.append(f"KEYMIX_OWNER(own, {bit})")
        leaves.append(Leaf("own", "", [*taken], False, member="own"))
    while len(texts) < 6 and (rng.random() < 0.99 or all(leaf.role for leaf in leaves)):
        text, new = random_field(f"f{len(texts)}", numbering, size, inner)
        bits = [at for leaf in (new[-1:] if new[-1].role == "ROOM" else new) for at in leaf.bits]
        if None in bits or len(set(bits)) < len(bits) or taken & set(bits):
            continue
        if not texts and new[0].role:
            continue
        if holder == "REGISTER" and texts and not new[0].role and rng.random() < 0.7:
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
                f"LOAD({c_bytes(memory, size)});")

    def expect(memory):
        return (f"CHECK(hidden(m.word) == {memory}ULL);" if holder == "REGISTER" else
                f"HOLDS({c_bytes(memory, size)});")

    def written(memory, chosen):
        for leaf in chosen:
            memory = leaf.write(memory, leaf.read(first))
        return harmless(memory, leaves)

    writable = [leaf for leaf in leaves if leaf.role in ("", "NESTED", "WRITE_ONLY")]
    read, write = ("read", "write") if holder == "DESCRIPTOR" else ("unpack", "pack")
    yield load(first)
    if leaves[0].field == "own":
        write, owner = "publish", leaves[0].read(first)
        yield f"CHECK({name}_consume(&all, {source}, {1 - owner}) == -KEYMIX_EAGAIN);"
        yield f"CHECK(!{name}_consume(&all, {source}, {owner}));"
    else:
        yield f"CHECK(!{name}_{read}(&all, {source}{f', {size}' * (holder == 'LAYOUT')}));"
    for leaf in leaves:
        value = c_number(leaf.read(first))
        if leaf.role == "WRITE_ONLY":
            yield f"CHECK(!all.{leaf.member}); all.{leaf.member} = {value};"
        elif leaf.role != "FIXED":
            yield f"CHECK(all.{leaf.member} == {value});"
    yield f"{load(second)} CHECK(!{name}_{write}({target}, {length}&all));"
    yield expect(written(0, writable))
    if holder != "DESCRIPTOR":
        yield f"{load(second)} CHECK(!{name}_update({target}, {length}&all));"
        yield expect(written(second, writable))
    named = rng.sample(writable, min(len(writable), 3))
    values = ", ".join(f".{leaf.member} = all.{leaf.member}" for leaf in named)
    yield f"{load(second)} CHECK(!KEYMIX_{BY_NAME[holder]}({name}, {target}, {length}{values}));"
    yield expect(written(0, named))
    for leaf in leaves:
        if leaf.role in ("FIXED", "NESTED"):
            continue
        value, index = leaf.read(first), f"hidden({leaf.index}), " * bool(leaf.index)
        yield load(second)
        if leaf.role != "WRITE_ONLY":
            yield (f"CHECK(!{name}_get_{leaf.field}({source}, {index}&all.{leaf.member}));"
                   if index else f"all.{leaf.member} = {name}_get_{leaf.field}({source});")
            yield f"CHECK(all.{leaf.member} == {c_number(leaf.read(second))});"
        after = harmless(second, leaves) if holder == "REGISTER" else second
        if leaf in writable:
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


def declaration(holder, name, head, texts, leaves, use_own_struct):
    fields = ",\n\t".join(texts)
    if not use_own_struct:
        return f"KEYMIX_{holder}({name}, {head},\n\t{fields});"
    # The user's members are in another order, and beside one that is no field. Numbers are wider.
    members = {}
    for leaf in leaves:
        if not leaf.role:
            bits = type_bits(len(leaf.bits)) if leaf.index else 64
            count = f"[{int(leaf.index) + 1}]" if leaf.index else ""
            members[leaf.field] = f"{'u' * (not leaf.signed)}int{bits}_t {leaf.field}{count};"
    return (f"struct {name} {{ char other; {' '.join(reversed(members.values()))} }};\n"
            f"KEYMIX_LAYOUT_FOR(struct {name}, {name}, {head},\n\t{fields});")


def main():
    print("/* SPDX-License-Identifier: GPL-2.0-only OR MIT */\n"
          "/* Generated by tests/packing/kinds.py. */")
    inner = None
    for number in range(8):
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
        texts, leaves = random_fields(holder, numbering, size, number % 4 > 1 and inner)
        if number % 4 == 0:
            inner = name, size, leaves
        print("\n" + declaration(holder, name, head, texts, leaves, number == 4))
        print(f"static void {holder.lower()}_{number}_follows_the_model(struct kunit *test)",
              f"{{ union {{ {member} }} m; static struct {name} all;",
              *checks(name, holder, size, numbering, leaves), "}", sep="\n")


main()
