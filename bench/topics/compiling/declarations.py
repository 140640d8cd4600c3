# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""What declarations cost the compiler, against the same accessors written as plain C."""
import random
from collections.abc import Iterator
from typing import NamedTuple

from rows import OUT, Row, waiting

COMPILERS = {"gcc": ["gcc", "-std=c11"], "clang": ["clang", "-std=c11"],
             "g++": ["g++", "-std=c++11", "-xc++"]}
PLAIN_START = """#include <stdbool.h>
#include <stdint.h>
static inline uint32_t load(const void *p) { uint32_t w; __builtin_memcpy(&w, p, 4); return w; }
static inline void store(void *p, uint32_t w) { __builtin_memcpy(p, &w, 4); }
"""


class Field(NamedTuple):
    name: str
    signed: bool
    word: int
    shift: int
    width: int

    @property
    def type(self) -> str:
        return f"{'' if self.signed else 'u'}int{8 if self.width <= 8 else 16}_t"

    def read(self, word: str) -> str:
        if self.signed:
            return f"(int32_t)({word} << {32 - self.shift - self.width}) >> {32 - self.width}"
        return f"{word} >> {self.shift} & {2 ** self.width - 1}"

    def misfits(self, value: str) -> str:
        bias = f" + {2 ** (self.width - 1)}" if self.signed else ""
        return f"(uint32_t)({value}{bias}) >> {self.width}"

    def placed(self, value: str) -> str:
        return f"({value} & {2 ** self.width - 1}u) << {self.shift}"


def make_fields(kind: str, count: int, rng: random.Random) -> list[Field]:
    """One in four is signed. None crosses a 32-bit word, which suits the plain C."""
    fields, word, shift = [], 0, 0
    for i in range(count):
        width = rng.randint(1, 32 // count if kind == "register" else 16)
        if shift + width > 32:
            word, shift = word + 1, 0
        fields.append(Field(f"field{i}", width > 1 and rng.random() < 0.25, word, shift, width))
        shift += width
    return fields


def declared(kind: str, name: str, fields: list[Field]) -> str:
    if kind == "key":
        widths = ", ".join(f"({f.type}, {f.name}, {f.width})" for f in fields)
        return f"KEYMIX_KEY({name}, {widths});\n"
    ranges = ", ".join(f"({f.type}, {f.name}, {32 * f.word + f.shift + f.width - 1}, "
                       f"{32 * f.word + f.shift})" for f in fields)
    if kind == "register":
        return f"KEYMIX_REGISTER({name}, uint32_t, {ranges});\n"
    return f"KEYMIX_LAYOUT({name}, {4 * fields[-1].word + 4}, KEYMIX_LITTLE_ENDIAN, {ranges});\n"


def plain(kind: str, name: str, fields: list[Field]) -> str:
    """A struct, a getter and a checked setter for each field, _pack and _unpack."""
    words = range(fields[-1].word + 1)
    members = "".join(f"{f.type} {f.name}; " for f in fields)
    read, write, at, check = {
        "layout": ("const uint8_t *p", "uint8_t *p", "p + 4 * {}",
                   f"if (size < {4 * len(words)}) return -22;"),
        "register": ("uint32_t value", "uint32_t *p", "p", ""),
        "key": (f"const struct {name} *p", f"struct {name} *p", "&p->words[{}]", "")}[kind]

    def word(i: int) -> str:
        return "value" if kind == "register" else f"load({at.format(i)})"

    def pack(arguments: str, prefix: str) -> str:
        return (f"int {name}_pack({write}, {arguments}) {{ {check} if ("
                + " || ".join(f.misfits(prefix + f.name) for f in fields) + ") return -34; "
                + "".join(f"store({at.format(i)}, "
                          + " | ".join(f.placed(prefix + f.name) for f in fields if f.word == i)
                          + "); " for i in words) + "return 0; }")

    functions = []
    for f in fields:
        functions += [
            f"{f.type} {name}_get_{f.name}({read}) {{ return {f.read(word(f.word))}; }}",
            f"int {name}_set_{f.name}({write}, int32_t to) {{ if ({f.misfits('to')}) return -34; "
            f"store({at.format(f.word)}, (load({at.format(f.word)}) & ~({f.placed('~0u')})) | "
            f"{f.placed('to')}); return 0; }}"]
    size = "uintptr_t size, " if kind == "layout" else ""
    if kind == "key":
        members = f"uint32_t words[{len(words)}];"
        functions.append(pack(", ".join(f"int32_t {f.name}" for f in fields), ""))
    else:
        functions += [
            pack(f"{size}const struct {name} *all", "all->"),
            f"int {name}_unpack(struct {name} *all, {read}{size and ', uintptr_t size'}) {{ {check}"
            + "".join(f"uint32_t w{i} = {word(i)}; " for i in words)
            + "".join(f"all->{f.name} = {f.read(f'w{f.word}')}; " for f in fields) + "return 0; }"]
    return (f"struct {name} {{ {members} }};\n"
            + "".join(f"static inline {function}\n" for function in functions))


def used(kind: str, name: str, fields: list[Field]) -> str:
    """A function that packs, and one that unpacks."""
    if kind == "key":
        values = ", ".join(f"v[{i}]" for i in range(len(fields)))
        return (f"int put_{name}(struct {name} *p, const int16_t *v) "
                f"{{ return {name}_pack(p, {values}); }}\n"
                f"void take_{name}(const struct {name} *p, int16_t *v) {{ "
                + "".join(f"v[{i}] = {name}_get_{f.name}(p); " for i, f in enumerate(fields))
                + "}\n")
    unit, to, source = ("uint8_t", "p, n", "p, n") if kind == "layout" else ("uint32_t", "p", "*p")
    arguments = f"({unit} *p, uintptr_t n, struct {name} *all)"
    return (f"int put_{name}{arguments} {{ return {name}_pack({to}, all); }}\n"
            f"int take_{name}{arguments} {{ return {name}_unpack(all, {source}); }}\n")


def sources(kind: str, count: int, field_count: int, use: bool) -> tuple[str, str]:
    """With keymix, and in plain C."""
    rng = random.Random(1)
    ours, theirs = [f"#include <keymix/{'key' if kind == 'key' else 'layout'}.h>\n"], [PLAIN_START]
    for name in (f"{kind}{i}" for i in range(count)):
        fields = make_fields(kind, field_count, rng)
        calls = used(kind, name, fields) if use else ""
        ours.append(declared(kind, name, fields) + calls)
        theirs.append(plain(kind, name, fields) + calls)
    return "".join(ours), "".join(theirs)


def compiling(compiler: str, source: str) -> dict[str, float]:
    path = OUT / "declarations.c"
    path.write_text(source)
    return waiting(*COMPILERS[compiler], "-Os", "-Ifreestanding/include", "-c", path,
                   "-o", "/dev/null")


def rows() -> Iterator[Row]:
    usual = [(kind, 200, 12) for kind in ("layout", "key", "register")]
    wider = [("layout", 10, 51), ("layout", 10, 512)]
    for compiler in COMPILERS:
        declaring, using = usual + wider, usual
        # These take long, and grow in much the same way with each compiler.
        if compiler == "gcc":
            declaring, using = [("layout", 2000, 12), *declaring], [("layout", 20, 12), *declaring]
        for use, cases in (False, declaring), (True, using):
            for kind, count, fields in cases:
                ours, theirs = sources(kind, count, fields, use)
                yield Row(f"{compiler} at -Os", "pack and unpack all" if use else "declare",
                          f"{count:,} {kind}s of {fields} fields", "plain C",
                          compiling(compiler, ours), compiling(compiler, theirs))
