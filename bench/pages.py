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


def replace(page: Path, name: str, text: str) -> None:
    """Put the text between the page's two comments of that name."""
    begin, end = f"<!-- begin {name} -->", f"<!-- end {name} -->"
    new, count = re.subn(f"{begin}.*?{end}", lambda _: f"{begin}\n\n{text}\n\n{end}",
                         page.read_text(), flags=re.S)
    if count != 1:
        sys.exit(f"error: {page} needs the lines '{begin}' and '{end}', once")
    page.write_text(new)
