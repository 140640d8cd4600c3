# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""An SVD file's elements, with derivedFrom followed."""
import re
from functools import cached_property
from typing import Iterator, Optional
from xml.etree.ElementTree import Element

from .report import Fault
from .svd_model import Dim, plain

MAX_DEPTH = 32
MAX_DIM = 65536
CHILDREN = {
    "device": ("peripherals/*",), "peripheral": ("registers/*",), "cluster": ("*",),
    "register": ("fields/*",), "field": ("*",), "enumeratedValues": ("*",),
}
HOLDS = {
    "device": {"peripheral"}, "peripheral": {"cluster", "register"},
    "cluster": {"cluster", "register"}, "register": {"field"}, "field": {"enumeratedValues"},
    "enumeratedValues": {"enumeratedValue"},
}
DECISIVE = {"baseAddress", "addressOffset", "size", "dim", "dimIncrement", "resetValue", "access",
            "modifiedWriteValues", "bitOffset", "bitWidth", "lsb", "msb", "bitRange", "value"}
NUMBER = re.compile(r"\+?(?:0x([0-9a-f]{1,64})|(?:#|0b)([01]{1,256})|(\d{1,64}))([kmgt]?)", re.A)


def number(text: str, what: str) -> int:
    match = NUMBER.fullmatch(text.strip().lower())
    if not match:
        raise Fault(f"its {what}, '{text[:40]}', is no number")
    hexadecimal, binary, decimal, scale = match.groups()
    value = int(hexadecimal, 16) if hexadecimal else int(binary, 2) if binary else int(decimal)
    value <<= 10 * " kmgt".index(scale or " ")
    if value >> 64:
        raise Fault(f"its {what} has over 64 bits")
    return value


def without_numbers(name: str) -> str:
    return re.sub(r"%s|\d", "", name)


class Node:
    """An element, where the file has it. What it lacks comes from the one that it derives from."""

    def __init__(self, element: Element, parent: Optional["Node"] = None) -> None:
        self.element, self.parent, self.tag = element, parent, element.tag
        self.texts: dict[str, str] = {}
        self.ambiguous = ""
        for child in element:
            text = (child.text or "").strip()
            if text and self.texts.setdefault(child.tag, text) != text and child.tag in DECISIVE:
                self.ambiguous = f"its {child.tag} is both {self.texts[child.tag]} and {text}"
        self.name = self.texts.get("name", "")
        self.searching = False

    @cached_property
    def own_children(self) -> list["Node"]:
        return [Node(child, self) for path in CHILDREN.get(self.tag, ())
                for child in self.element.iterfind(path) if child.tag in HOLDS[self.tag]]

    @cached_property
    def children(self) -> list["Node"]:
        """A child replaces the inherited one of its name, and a field's values replace all."""
        result: list[Node] = []
        for node in self.lineage:
            if result and self.tag == "field":
                break
            own = {child.name for child in result}
            result = [child for child in node.own_children if child.name not in own] + result
        return result

    @cached_property
    def by_name(self) -> dict[str, "Node"]:
        children = self.children[::-1]
        without_index = {plain(child.name): child for child in children}
        return without_index | {child.name: child for child in children}

    @cached_property
    def below_by_name(self) -> dict[str, list["Node"]]:
        result: dict[str, list[Node]] = {}
        pending = [self]
        for node in pending:
            result.setdefault(node.name, []).append(node)
            pending += node.own_children
        return result

    @cached_property
    def lists(self) -> dict[str, list["Node"]]:
        result: dict[str, list[Node]] = {}
        for child in self.own_children:
            if "%s" in child.name:
                result.setdefault(without_numbers(child.name), []).append(child)
        return result

    def ancestors(self) -> Iterator["Node"]:
        node = self.parent
        while node:
            yield node
            node = node.parent

    def find(self, path: str) -> "Node":
        """The nearest element of this one's kind that the dotted path leads to."""
        steps = path.strip().split(".")
        for scope in self.ancestors():
            node: Optional[Node] = scope
            for step in steps:
                node = node.by_name.get(step) if node else None
            if node and node is not self and node.tag == self.tag:
                return node
        # A set of values may be named by the end of its path alone.
        for scope in self.ancestors():
            for node in scope.below_by_name.get(steps[-1], []):
                above = [each.name for each in node.ancestors()][:len(steps) - 1]
                if node is not self and node.tag == self.tag and above[::-1] == steps[:-1]:
                    return node
        # And P104 names an element of the list P10%s.
        for node in self.parent.lists.get(without_numbers(path), []) if self.parent else []:
            could_be = re.fullmatch(re.escape(node.name).replace("%s", r"\d+"), path)
            if could_be and not node.searching and (dim := node.dim()) and any(
                    path == node.name.replace("%s", index) for index in dim.indexes):
                return node
        raise Fault(f"it derives from {path}, which is not in the file")

    @cached_property
    def lineage(self) -> list["Node"]:
        """This element, the one that it derives from, and so on."""
        if self.searching:
            raise Fault("it derives from a part of itself")
        self.searching = True
        try:
            result = [self]
            while path := result[-1].element.get("derivedFrom"):
                result.append(result[-1].find(path))
                if len(result) > MAX_DEPTH:
                    raise Fault(f"its derivedFrom goes in a circle, or over {MAX_DEPTH} steps")
            return result
        finally:
            self.searching = False

    def text(self, tag: str, default: str = "") -> str:
        for node in self.lineage:
            if node.ambiguous:
                raise Fault(node.ambiguous)
            if tag in node.texts:
                return node.texts[tag]
        return default

    def number(self, tag: str) -> int:
        if not self.text(tag):
            raise Fault(f"it has no {tag}")
        return number(self.text(tag), tag)

    def dim(self) -> Optional[Dim]:
        # An element may derive from an array without being one.
        if not self.text("dim") or "%s" not in self.name and "dim" not in self.texts:
            return None
        count, listed = self.number("dim"), self.text("dimIndex")
        if not 1 <= count <= MAX_DIM:
            raise Fault(f"its dim is {count}, and the limit is {MAX_DIM}")
        if numbers := re.fullmatch(r"(\d{1,9}) *- *(\d{1,9})", listed):
            indexes = [str(i) for i in range(int(numbers[1]), int(numbers[2]) + 1)[:count + 1]]
        elif letters := re.fullmatch(r"([A-Za-z]) *- *([A-Za-z])", listed):
            indexes = [chr(i) for i in range(ord(letters[1]), ord(letters[2]) + 1)]
        else:
            indexes = re.split(r"\s*,\s*", listed) if listed else [str(i) for i in range(count)]
        if len(indexes) != count:
            raise Fault(f"its dim is {count}, but its dimIndex is {listed[:40]}")
        is_array = "[%s]" in self.name or "%s" not in self.name
        return Dim(self.number("dimIncrement"), indexes, is_array)
