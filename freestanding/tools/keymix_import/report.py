# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""What the user chose, and what could not be imported."""
import shlex
from difflib import get_close_matches
from fnmatch import fnmatchcase
from typing import Iterable


class Refusal(Exception):
    """The run cannot go on, and leaving a part out would not help."""


class Fault(Exception):
    """One part of the file cannot be imported. The text is the reason."""


def printable(text: str) -> str:
    """One line, with nothing that steers a terminal or an editor."""
    text = " ".join(text.split())
    return text if text.isprintable() else "".join(c if c.isprintable() else "?" for c in text)


class Patterns:
    """The patterns of one option, and which of them have matched."""

    def __init__(self, arguments: list[str]) -> None:
        self.all = [part.strip() for argument in arguments for part in argument.split(",")]
        self.used: set[str] = set()

    def match(self, names: Iterable[str]) -> bool:
        hits = {pattern for name in names for pattern in self.all
                if pattern == name or fnmatchcase(name.lower(), pattern.lower())}
        self.used |= hits
        return bool(hits)

    def unused(self) -> list[str]:
        return [pattern for pattern in self.all if pattern not in self.used]


class Report:
    """A path names a part of the file as --skip takes it, such as Drive.Rpm or line:12."""

    def __init__(self, only: list[str], skip: list[str]) -> None:
        self.only, self.skip = Patterns(only), Patterns(skip)
        self.errors: list[str] = []
        self.warnings: list[str] = []
        self.choices: dict[str, str] = {}

    def wants(self, path: str, *groups: str) -> bool:
        """Whether to import a message or a peripheral. --only may also name one of its groups."""
        self.choices.update((name.lower(), name) for name in (path, *groups))
        chosen = not self.only.all or self.only.match([path, *groups])
        return not self.skips(path) and chosen

    def skips(self, path: str) -> bool:
        return self.skip.match([path])

    def fault(self, path: str, reason: str) -> None:
        """Fail the run, unless the user leaves out this part or one that holds it."""
        steps = path.split(".")
        if not self.skip.match(".".join(steps[:n + 1]) for n in range(len(steps))):
            effect = "accepts that" if path.startswith("log:") else "leaves it out"
            self.errors.append(f"{path}: {reason} (--skip {shlex.quote(path)} {effect})")

    def warn(self, path: str, text: str) -> None:
        if not self.skips(path):
            self.warnings.append(f"{path}: {text}")

    def options(self) -> list[str]:
        return [f"{name} {shlex.quote(','.join(patterns.all))}"
                for name, patterns in (("--only", self.only), ("--skip", self.skip))
                if patterns.all]

    def hint(self, pattern: str) -> str:
        near = get_close_matches(pattern.lower().split(".")[0], self.choices, n=1)
        return ("it takes the name of a message, a node, a bus or a peripheral"
                + (f", such as {self.choices[near[0]]}" if near else ""))

    def finish(self) -> None:
        self.warnings += [f"--skip {shlex.quote(pattern)} matches nothing that would be imported"
                          for pattern in self.skip.unused()]
        self.errors += [f"--only {shlex.quote(pattern)} matches nothing: {self.hint(pattern)}"
                        for pattern in self.only.unused()]
        if self.errors:
            raise Refusal("no header was written")
