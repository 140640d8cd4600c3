# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Makes gdb print a key as its fields, and a map, set, cache or pool as its entries.

Load it with "source keymix_gdb.py". It reads debug information and memory, and runs no
code on the target.
"""
# Arm's own gdb links Python 3.8, which cannot evaluate tuple[...].
from __future__ import annotations

import re
from typing import Any, Iterator, NamedTuple, Optional, Tuple

import gdb

Children = Iterator[Tuple[str, Any]]

# The kinds of field, from detail/declare.h.
SIGNED, BYTES, STRING = 1, 2, 3
# From detail/map_storage.h.
MAX_CAPACITY = 1 << 24


class Field(NamedTuple):
    name: str
    low: int
    width: int
    kind: int


def fields_in(enum: gdb.Type) -> tuple[Field, ...]:
    """A key's enum has op_keymix_field_NAME, as KEYMIX_BY_NAME() in detail/declare.h makes it."""
    found = ((re.search(r"_keymix_field_(\w+)$", one.name), one.enumval) for one in enum.fields())
    return tuple(Field(name[1], facts & 0xffff, facts >> 16 & 0xffff, facts >> 32 & 7)
                 for name, facts in found if name)


def fields_of(tag: str) -> Optional[tuple[Field, ...]]:
    """None if the program does not say, or if its files give one name to different keys."""
    name = f"{tag}_keymix_fields"
    symbols = gdb.lookup_static_symbols(name, gdb.SYMBOL_STRUCT_DOMAIN)
    symbols.append(gdb.lookup_global_symbol(name, gdb.SYMBOL_STRUCT_DOMAIN))
    answers = {fields_in(symbol.type) for symbol in symbols if symbol}
    return answers.pop() if len(answers) == 1 else None


def quoted(text: bytes) -> str:
    """As a key's _format() writes text."""
    text = text.replace(b"\\", b"\\\\").replace(b'"', b'\\"')
    text = re.sub(rb"[^ -~]", lambda found: b"\\x%02x" % found[0][0], text)
    return f'"{text.decode()}"'


class KeyPrinter:
    def __init__(self, key: gdb.Value, fields: tuple[Field, ...]) -> None:
        self.words, self.fields = key["packed"], fields

    def children(self) -> Children:
        word_size = self.words[0].type.sizeof
        number = sum(int(self.words[i]) << 8 * word_size * i
                     for i in range(self.words.type.sizeof // word_size))
        for name, low, width, kind in self.fields:
            bits = number >> low & (1 << width) - 1
            if kind == BYTES:
                yield name, f"{bits:0{width // 4}x}"
            elif kind == STRING:
                yield name, quoted(bits.to_bytes(width // 8, "big").rstrip(b"\0"))
            elif kind == SIGNED and bits >> width - 1:
                yield name, bits - (1 << width)
            else:
                yield name, bits


class MapPrinter:
    """For a map, a set or a cache."""

    def __init__(self, name: str, table: gdb.Value) -> None:
        self.name, self.core, self.entries = name, table["core"], table["entries"]
        self.state, self.capacity = self.core["state"], int(self.core["capacity"])
        self.has_values = "value" in self.entries.type.target().keys()

    def is_initialized(self) -> bool:
        """Before its _init(), a map on the stack can hold anything."""
        return (0 < self.capacity <= MAX_CAPACITY
                and int(self.state + 1) == int(self.entries - 1))

    def free_indices(self) -> set[int]:
        """Follow the chain of free entries. A link is an index above a filter, or an address."""
        free: set[int] = set()
        link, size = self.state["free"], self.entries.type.target().sizeof
        by_index = "next" in self.core.type.keys()
        while link:
            index = int(link) >> 8 if by_index else (int(link) - int(self.entries)) // size + 1
            if index in free:
                break
            free.add(index)
            link = (self.core["next"][index] if by_index
                    else link.cast(link.type.pointer()).dereference())
        return free

    def key_of(self, entry: gdb.Value) -> Any:
        return entry["key"]

    def display_hint(self) -> str:
        return "map" if self.has_values else "array"

    def to_string(self) -> str:
        if not self.is_initialized():
            return f"{self.name}, not initialized"
        warning = ", in the middle of a write" if self.state["writing"] else ""
        return f"{self.name} with {self.state['count']} of {self.capacity} entries{warning}"

    def children(self) -> Children:
        if not self.is_initialized():
            return
        free = self.free_indices()
        for index in range(self.capacity):
            if index not in free:
                yield f"key {index}", self.key_of(self.entries[index])
                if self.has_values:
                    yield f"value {index}", self.entries[index]["value"]


class PoolPrinter(MapPrinter):
    def key_of(self, entry: gdb.Value) -> Any:
        """As gdb prints a struct keymix_place."""
        kind, index = divmod(int(entry["key"]["packed"][0]), 1 << 32)
        return f"{{kind = {kind}, index = {index}}}"


def keymix_printer(value: gdb.Value) -> Optional[object]:
    struct = value.type.strip_typedefs()
    if struct.code != gdb.TYPE_CODE_STRUCT or not struct.tag or value.is_optimized_out:
        return None
    if struct.tag == "keymix_pool":
        return PoolPrinter("pool", value["map"])
    if struct.keys() == ["packed"] and (fields := fields_of(struct.tag)):
        return KeyPrinter(value, fields)
    # A map's only member is an anonymous union.
    if len(struct.keys()) == 1 and not struct.keys()[0] \
            and struct.fields()[0].type.keys() == ["core", "entries"]:
        return MapPrinter(struct.tag, value)
    return None


gdb.pretty_printers.append(keymix_printer)
