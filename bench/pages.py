# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Markdown tables, and their places in the manual."""
import re
import sys
from collections.abc import Iterable
from pathlib import Path


def table(heads: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    heads = list(heads)
    return "\n".join("| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |"
                     for row in [heads, ["---"] * len(heads), *rows])


def figure(value: float) -> str:
    """Three significant digits, or the whole number."""
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def parts(page: Path) -> dict[str, str]:
    """By name, the text between each "<!-- begin NAME -->" and its "<!-- end NAME -->"."""
    return dict(re.findall(r"<!-- begin (\w+) -->(.*?)<!-- end \1 -->", page.read_text(), re.S))


def part(page: Path, name: str) -> str:
    """The part of that name, with its two comments."""
    begin, end = f"<!-- begin {name} -->", f"<!-- end {name} -->"
    if name not in parts(page):
        sys.exit(f"error: {page} needs the lines '{begin}' and '{end}'")
    return begin + parts(page)[name] + end


def replace(page: Path, name: str, text: str) -> None:
    new = f"<!-- begin {name} -->\n\n{text}\n\n<!-- end {name} -->"
    page.write_text(page.read_text().replace(part(page, name), new))
