# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""C names for the file's names."""
import re
import unicodedata
from typing import Iterable, Sequence

# What a member of a struct cannot be called: the keywords of C, GNU C and C++, and the lower-case
# macros and types of compilers, C libraries, Linux and the common SDKs. A vendor's other macros
# are in capitals, and no field's name is.
RESERVED = frozenset("""
    alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t
    char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr
    constinit continue decltype default defined delete do double dynamic_cast else enum explicit
    export extern false float for friend goto if inline int long mutable namespace new noexcept not
    not_eq nullptr operator or or_eq private protected public register reinterpret_cast requires
    restrict return short signed sizeof static static_assert static_cast struct switch template
    this thread_local throw true try typedef typeid typename typeof typeof_unqual union unsigned
    using virtual void volatile wchar_t while xor xor_eq
    complex errno i386 imaginary linux mips noreturn sparc stderr stdin stdout unix
    int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t
    asmlinkage fallthrough noinline noinstr notrace
""".split())

LAYOUT_CALLS = ("pack", "unpack", "update", "misfit", "format")
FIELD_CALLS = ("get", "set", "at", "clear", "decode", "encode")


def word(name: str) -> str:
    """The name in lower case, without accents, and with an underscore for other characters."""
    if not (name.isascii() and name.isidentifier()):
        letters = unicodedata.normalize("NFKD", name.casefold())
        name = "".join(c for c in letters if not unicodedata.combining(c))
        name = "_".join(re.findall(r"[a-z0-9_]+", name))
    return name.lower() or "unnamed"


def member(name: str) -> str:
    # Two underscores at the start belong to the compiler.
    name = re.sub(r"^__+", "_", word(name))
    if name[0].isdigit():
        return "_" + name
    return name + "_" if name in RESERVED or name.startswith("keymix_") else name


def calls(fields: Iterable[str]) -> list[str]:
    """What keymix puts after a layout's name, for the functions that it generates."""
    return [*(f"_{call}" for call in LAYOUT_CALLS),
            *(f"_{call}_{field}" for field in fields for call in FIELD_CALLS)]


class Scope:
    """Names that must differ. The second of two that are alike ends in _2."""

    def __init__(self) -> None:
        self.taken: set[str] = set()
        self.last_number: dict[str, int] = {}

    def claim(self, wanted: str, endings: Sequence[str] = ("",)) -> str:
        """Take a name that is free with each of the endings."""
        name = wanted
        while not self.taken.isdisjoint(whole := [name + ending for ending in endings]):
            self.last_number[wanted] = self.last_number.get(wanted, 1) + 1
            name = f"{wanted}_{self.last_number[wanted]}"
        self.taken.update(whole)
        return name


def distinct(names: Sequence[str], made_up: Sequence[bool] = ()) -> list[str]:
    """Number the repeats, but never so that one takes another's own name.

    The first of several keeps the name, unless it is made up and another is the file's own.
    """
    scope, seen, result = Scope(), set(), list(names)
    scope.taken.update(names)
    for index in sorted(range(len(names)), key=lambda index: bool(made_up and made_up[index])):
        if names[index] in seen:
            result[index] = scope.claim(names[index])
        seen.add(names[index])
    return result
