# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Print docs/api.md from the headers' kernel-doc. Run it from the top of the checkout."""
import re
from pathlib import Path

HEADERS = [path for folder in ("freestanding", "kmod")
           for path in sorted(Path(folder).glob("**/include/keymix/*.h"))
           if path.name != "keymix.h"]
INTRODUCTION = """\
# API

`make api` generates this page from the headers. `<keymix/keymix.h>` includes all of them but
`freeze.h`, `float_bits.h` and those for drivers: `rhashtable.h`, and `registry.h`, which includes
`follower.h`. A name that is not listed here or in a guide, and all of `keymix/detail/`, may change
in any release.
"""


def inline(text: str) -> str:
    """Join the lines, and set parameters, calls and constants as code."""
    words = (r"\B@\w+(?:\[\w\])?|&\w[\w>-]*|-?\b(?:KEYMIX|keymix)\w*(?:\(\)|\.ko)?|\b\w+\(\)"
             r"|-E[A-Z]+")
    return re.sub(words, lambda m: f"`{m[0].lstrip('@')}`", " ".join(text.split()))


def paragraph(text: str) -> str:
    if text.startswith("* "):
        return "\n".join(f"- {inline(item)}" for item in text[2:].split("\n* "))
    parts = re.split(r"^(Context|Return):", text, flags=re.M)
    if len(parts) == 1:
        return inline(text)
    sections = zip(parts[1::2], parts[2::2])
    return "\\\n".join(f"**{name}:** {inline(rest)}" for name, rest in sections)


def signature(code: str) -> str:
    """The declaration that a comment stands above, without its body."""
    if macro := re.match(r"#define (\w+(?:\(.*?\))?)", code):
        return macro[1]
    head = re.split(r"[;{]", code)[0]
    head = re.sub(r"KEYMIX_\w*INLINE\w*|KEYMIX_MUST_CHECK|static (inline|__always_inline)", "",
                  head)
    return " ".join(head.split()) if "(" in head else ""


def entry(comment: str, code: str) -> list[str]:
    head, *paragraphs = re.sub(r"^ \* ?", "", comment, flags=re.M).split("\n\n")
    title, *parameters = head.split("\n@")
    name, _, purpose = title.removeprefix("DOC: ").partition(" - ")
    if not purpose:
        return [f"### {name}", *map(paragraph, paragraphs)]
    if not re.match(r"\w*[_(]", purpose):  # A call's name keeps its case.
        purpose = purpose[0].upper() + purpose[1:]
    blocks = [f"### `{name}`", inline(purpose) + ".",
              signature(code) and f"    {signature(code)}",
              "\n".join("- `{}`: {}".format(key, inline(text))
                        for key, _, text in (line.partition(": ") for line in parameters))]
    return [*filter(None, blocks), *map(paragraph, paragraphs)]


def main() -> None:
    blocks = [INTRODUCTION.strip(),
              " | ".join(f"[{path.name}](#{path.stem}h)" for path in HEADERS)]
    for path in HEADERS:
        blocks.append(f"## {path.name}")
        text = path.read_text()
        for found in re.finditer(r"^/\*\*\n(.*?)\n \*/\n", text, flags=re.M | re.S):
            blocks += entry(found[1], text[found.end():])
    print("\n\n".join(blocks))


if __name__ == "__main__":
    main()
