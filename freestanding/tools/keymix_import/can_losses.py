# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""What canmatrix loaded, and what it left out. It logs some of that, and prints some."""
import io
import logging
import re
from dataclasses import dataclass, field
from typing import Any

# In ARXML, canmatrix logs these losses as remarks, and a signal with no scale as an error.
QUIET_LOSS = re.compile("without arbitration|limited support|no isignal|no startBit|byte order for")
NO_LOSS = "No valid compu method"


@dataclass
class Loss:
    """A part of the file that canmatrix did not take."""
    path: str
    reason: str
    frame: Any = None  # it matters only if this frame is imported
    harmless: bool = False  # it is about nothing that a frame holds


@dataclass
class Loaded:
    buses: dict[str, Any] = field(default_factory=dict)
    losses: list[Loss] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)


class Complaints(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self.logged: list[str] = []
        self.printed = io.StringIO()

    def emit(self, record: logging.LogRecord) -> None:
        text = str(record.msg)
        is_loud = record.levelno >= logging.WARNING and NO_LOSS not in text
        if (is_loud or QUIET_LOSS.search(text)) and record.name.startswith("canmatrix.formats."):
            self.logged.append(record.getMessage())

    def count(self) -> int:
        return len(self.logged) + self.printed.tell()
