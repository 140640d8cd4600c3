# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Give a DBC file to canmatrix, and hold each statement against what it made of it."""
import re
from typing import Any, Iterator, Optional

from . import dbc_statements
from .can_losses import Complaints, Loaded, Loss
from .can_model import MAX_EXTENDED_ID, MAX_STANDARD_ID
from .dbc_statements import Statement

EXTENDED_FLAG = 1 << 31
# Vector's editors keep the signals that are in no message in a message of this name.
NO_MESSAGE = "VECTOR__INDEPENDENT_SIG_MSG"


def identifier(number: int) -> tuple[int, bool]:
    """Many files leave the flag off an identifier that is too large to be a standard one."""
    return number & MAX_EXTENDED_ID, number > MAX_STANDARD_ID


def foreseen_fault(statement: Statement, formats: Optional[int]) -> str:
    """What canmatrix would misread, or fail on with no line. @formats counts VFrameFormat's."""
    text = statement.text
    if statement.keyword == "BO_":
        if re.match(rf"BO_ \d+ {NO_MESSAGE}:", text):
            return NO_MESSAGE
        if (statement.id or 0) & ~EXTENDED_FLAG > MAX_EXTENDED_ID:
            return "the identifier has over 29 bits"
    elif statement.keyword == "SG_":
        if statement.id is None:
            return "no message comes before this signal"
        if re.search(r"@[^01]|@.[^-+]", text.partition('"')[0]):
            return "the @ must be followed by 0 or 1, and by + or -"
        if re.search(r"@..\([-+]?[0.]+([eE][-+]?\d+)?,", text):
            return "the factor is 0"
    elif text.startswith('BA_ "GenMsgCycleTime"') and not re.search(r" \d{1,9}(\.\d*)?;$", text):
        return "this is no number of milliseconds"
    elif text.startswith('BA_ "VFrameFormat"') and formats:
        index = re.search(r" (\d{1,9});$", text)
        if not index or int(index[1]) >= formats:
            return "the file defines no format of this number"
    return ""


def load_dbc(canmatrix: Any, text: str, complaints: Complaints) -> Loaded:
    canmatrix.ArbitrationId.from_compound_integer = (
        lambda number: canmatrix.ArbitrationId(*identifier(number)))
    statements = list(dbc_statements.statements(text))
    formats = next((s.text.count(",") + 1 for s in statements
                    if s.text.startswith('BA_DEF_ BO_ "VFrameFormat" ENUM')), None)
    taken: list[Statement] = []

    def lines() -> Iterator[bytes]:
        """canmatrix asks for a line when it is done with the last, so a complaint has its line."""
        message: Optional[Statement] = None
        # Messages go first, as a file may describe one before it declares it.
        for statement in sorted(statements, key=lambda s: s.keyword not in ("BO_", "SG_")):
            if statement.keyword == "BO_":
                message = statement
            elif statement.keyword == "SG_" and message:
                if message.fault:
                    # canmatrix would give it to the message before.
                    continue
                statement.id = message.id
            statement.fault = statement.fault or foreseen_fault(statement, formats)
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
    frames = {(f.arbitration_id.id, f.arbitration_id.extended): f for f in matrix.frames}
    # Statements use the short names, where canmatrix has put the long ones by now.
    short_names = iter([s.signal for s in taken if s.keyword == "SG_"])
    signals: dict[tuple[int, Optional[str]], Any] = {}
    for frame in matrix.frames:
        for signal in frame.signals:
            signals.setdefault((id(frame), next(short_names)), signal)
        last = frames[frame.arbitration_id.id, frame.arbitration_id.extended]
        if last is not frame:
            yield Loss(frame.name, f"{last.name} has the same identifier, and gets its comments,"
                       " values and attributes", frame, harmless=True)
    unsent = {s.id for s in statements if s.keyword == "BO_" and s.fault}
    for statement in statements:
        path, reason, text = f"line:{statement.line}", statement.fault, statement.text
        key = None if statement.id is None else identifier(statement.id)
        frame = frames.get(key) if key else None
        signal = signals.get((id(frame), statement.signal))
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
        elif signal and re.fullmatch(r"SIG_VALTYPE_ .*: ?0;", text):
            # Type 0 is an integer, but canmatrix takes every type for a float.
            signal.is_float = False


def took_effect(statement: Statement, frame: Any, signal: Any) -> bool:
    if statement.keyword == "CM_" and frame:
        return (signal or frame).comment is not None
    if statement.keyword == "VAL_":
        # Each number has its text, and nothing follows the last.
        pieces = dbc_statements.QUOTE.split(statement.text)
        return len(pieces) % 2 == 1 and re.fullmatch(r"(VAL_ \d+ \S+)?;", pieces[-1]) is not None
    return statement.keyword != "SG_MUL_VAL_" or bool(signal.mux_val_grp)
