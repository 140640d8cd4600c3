# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Run canmatrix, and learn what it left out: it logs some of that, prints some and hides the rest.

This works with canmatrix 0.9.5 and 1.2, which Debian 12 and 13 have.
"""
import contextlib
import io
import logging
import re
import sys
from collections import Counter
from dataclasses import dataclass, field
from typing import Any, Iterator, Optional

from . import dbc_statements, xml_text
from .dbc_statements import Statement
from .report import Refusal

EXTENDED_FLAG = 1 << 31
MAX_STANDARD_ID = (1 << 11) - 1
MAX_EXTENDED_ID = (1 << 29) - 1
# Vector's editors keep the signals that are in no message in a message of this name.
NO_MESSAGE = "VECTOR__INDEPENDENT_SIG_MSG"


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
        text = record.getMessage()
        is_loss = record.levelno >= logging.WARNING or re.search("without arbit|limited sup", text)
        if is_loss and record.name.startswith("canmatrix.formats."):
            self.logged.append(text)

    def count(self) -> int:
        return len(self.logged) + self.printed.tell()


def import_canmatrix(kind: str) -> Any:
    try:
        import canmatrix.formats
    except ImportError as error:
        raise Refusal(f"{sys.executable} needs canmatrix to read this: apt install"
                      " python3-canmatrix, or pip install canmatrix") from error
    if kind not in canmatrix.formats.loadedFormats:
        raise Refusal(f"{sys.executable} needs lxml to read this: apt install python3-lxml,"
                      " or pip install lxml")
    return canmatrix


def identifier(number: int) -> tuple[int, bool]:
    """Many files leave the flag off an identifier that is too large to be a standard one."""
    return number & MAX_EXTENDED_ID, number > MAX_STANDARD_ID


def load_dbc(canmatrix: Any, text: str, complaints: Complaints) -> Loaded:
    canmatrix.ArbitrationId.from_compound_integer = (
        lambda number: canmatrix.ArbitrationId(*identifier(number)))
    statements = list(dbc_statements.statements(text))
    taken: list[Statement] = []

    def lines() -> Iterator[bytes]:
        """canmatrix asks for a line when it is done with the last, so a complaint has its line."""
        message: Optional[Statement] = None
        for statement in statements:
            if statement.keyword == "BO_":
                message = statement
                if re.match(rf"BO_ \d+ {NO_MESSAGE}:", statement.text):
                    statement.fault = NO_MESSAGE
                elif (statement.id or 0) & ~EXTENDED_FLAG > MAX_EXTENDED_ID:
                    statement.fault = "the identifier has over 29 bits"
            elif statement.keyword == "SG_":
                if not message:
                    statement.fault = "no message comes before this signal"
                elif message.fault:
                    continue
                elif re.search(r"@[^01]|@.[^-+]", statement.text.partition('"')[0]):
                    statement.fault = "the @ must be followed by 0 or 1, and by + or -"
                elif re.search(r"@..\([-+]?[0.]+([eE][-+]?\d+)?,", statement.text):
                    statement.fault = "the factor is 0"
                statement.id = message.id if message else None
            elif statement.keyword not in ("BU_", "BA_DEF_", "BA_DEF_DEF_"):
                # canmatrix would give a later signal to the message that this statement names.
                message = None if statement.id is not None else message
            if not statement.fault:
                before = complaints.count()
                yield statement.text.encode()
                if complaints.count() == before:
                    taken.append(statement)
                else:
                    statement.fault = "canmatrix cannot read this"

    matrix = canmatrix.formats.dbc.load(lines(), dbcImportEncoding="utf-8")
    comments = [s.text[len('CM_ "'):].rstrip(" ;").removesuffix('"').replace('\\"', '"')
                for s in taken if s.text.startswith('CM_ "')]
    return Loaded({"": matrix}, list(dbc_losses(matrix, statements, taken)), comments)


def dbc_losses(matrix: Any, statements: list[Statement], taken: list[Statement]) -> Iterator[Loss]:
    """Hold each statement against what canmatrix made of it."""
    frames = {(f.arbitration_id.id, f.arbitration_id.extended): f for f in matrix.frames}
    # Statements use the short names, where canmatrix has put the long ones by now.
    signals = dict(zip([(identifier(s.id or 0), s.signal) for s in taken if s.keyword == "SG_"],
                       [signal for frame in matrix.frames for signal in frame.signals]))
    unsent = {s.id for s in statements if s.keyword == "BO_" and s.fault}
    for statement in statements:
        path, reason, text = f"line:{statement.line}", statement.fault, statement.text
        key = None if statement.id is None else identifier(statement.id)
        frame = frames.get(key) if key else None
        signal = signals.get((key, statement.signal)) if key else None
        quoted = text if len(text) <= 60 else text[:57] + "..."
        if reason == NO_MESSAGE:
            yield Loss(NO_MESSAGE, "its signals are in no message, and are left out", harmless=True)
        elif statement.keyword == "BO_":
            name = re.match(r"BO_ \S+ (\w+):", text)
            if reason:
                yield Loss(name[1] if name else path, f"{reason}: {quoted}")
        elif statement.id in unsent:
            continue
        elif statement.keyword == "SG_":
            if reason:
                yield Loss(f"{frame.name}.{statement.signal}" if frame else path,
                           f"line {statement.line}: {reason}: {quoted}", frame)
        elif key and not (signal if statement.signal else frame):
            # A lost comment misleads nobody. A signal that is no float or in no case would.
            yield Loss(path, f"the file has no such {'signal' if frame else 'message'}: {quoted}",
                       frame, harmless=statement.keyword not in ("SIG_VALTYPE_", "SG_MUL_VAL_"))
        elif reason or not took_effect(statement, frame, signal):
            yield Loss(path, f"{reason or 'canmatrix cannot read this'}: {quoted}", frame)
        elif signal and re.fullmatch(r"SIG_VALTYPE_ .*: ?0 ;", text):
            # Type 0 is an integer, but canmatrix takes every type for a float.
            signal.is_float = False


def took_effect(statement: Statement, frame: Any, signal: Any) -> bool:
    if statement.keyword == "CM_" and frame:
        return (signal or frame).comment is not None
    if statement.keyword == "VAL_":
        return bool(re.fullmatch(r'VAL_ \d+ \S+ (?:[^" ]+ ?"(?:[^"\\]|\\.)*" ?)*;', statement.text))
    return statement.keyword != "SG_MUL_VAL_" or bool(signal.mux_val_grp)


def load_sym(canmatrix: Any, text: str, complaints: Complaints) -> Loaded:
    # Version 6 of the format says Len for DLC.
    text = re.sub(r"^Len=", "DLC=", text, flags=re.M)
    matrix = canmatrix.formats.sym.load(io.BytesIO(text.encode()), symImportEncoding="utf-8")
    losses = [Loss(f"log:{number}", f"canmatrix cannot read this: {line}")
              for number, line in enumerate(complaints.logged[1::2], 1)]
    by_name = {frame.name: frame for frame in matrix.frames}
    frame = None
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if line.startswith("["):
            frame = by_name.get(line.strip('[]" '))
        elif frame and line.startswith("Sig="):
            losses.append(Loss(f"line:{number}", "canmatrix reads no signal of the {SIGNALS}"
                               f" section: {line}", frame))
        elif frame and line.lower().startswith("type="):
            frame.arbitration_id.extended = bool(re.search("(?i)extended|j1939", line))
            frame.is_fd, frame.is_j1939 = "=fd" in line.lower(), "j1939" in line.lower()
    return Loaded({"": matrix}, losses)


def load_xml(canmatrix: Any, text: str, kind: str, complaints: Complaints) -> Loaded:
    root = xml_text.parse(text)
    body = re.sub(r"^\s*<\?xml[^>]*>", "", text).encode()
    buses = dict(getattr(canmatrix.formats, kind).load(io.BytesIO(body)))
    losses = [Loss(f"log:{number}", f"canmatrix says: {line}")
              for number, line in enumerate(dict.fromkeys(complaints.logged), 1)]
    if kind == "kcd":
        frames = [frame for matrix in buses.values() for frame in matrix.frames]
        messages = root.findall("Bus/Message")
        if len(messages) != len(frames):
            raise Refusal("canmatrix left out messages: do two buses have one name?")
        for message, frame in zip(messages, frames):
            # canmatrix reads a message's first multiplexer only, and always as little-endian.
            listed = Counter(each.get("name") for each in message.iter()
                             if each.tag in ("Signal", "Multiplex"))
            losses += [Loss(f"{frame.name}.{name}", "canmatrix passes over it", frame)
                       for name in listed - Counter(signal.name for signal in frame.signals)]
            if message.find("Multiplex[@endianess='big']") is not None:
                losses.append(Loss(frame.name, "canmatrix misreads its multiplexer", frame))
            losses += [Loss(frame.name, f"the label {group.get('name')} names a range of values,"
                            " and has no constant", frame, harmless=True)
                       for group in message.iter("LabelGroup")]
    return Loaded(buses, losses)


def load(text: str, kind: str) -> Loaded:
    complaints = Complaints()
    logger = logging.getLogger("canmatrix")
    logger.addHandler(complaints)
    logger.setLevel(logging.INFO)
    logger.propagate = False
    with contextlib.redirect_stdout(complaints.printed):
        canmatrix = import_canmatrix(kind)
        complaints.logged.clear()
        try:
            if kind == "dbc":
                return load_dbc(canmatrix, text, complaints)
            if kind == "sym":
                return load_sym(canmatrix, text, complaints)
            return load_xml(canmatrix, text, kind, complaints)
        except Refusal:
            raise
        except Exception as error:
            # On a file that it did not expect, canmatrix raises whatever its code runs into.
            raise Refusal(f"canmatrix cannot read the file: {error!r}") from error
