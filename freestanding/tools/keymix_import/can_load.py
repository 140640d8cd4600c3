# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Run canmatrix on a file of any format. Debian 12 has its release 0.9.5, and Debian 13 has 1.2."""
import contextlib
import io
import logging
import re
import sys
from collections import Counter
from typing import Any

from . import xml_text
from .can_losses import Complaints, Loaded, Loss
from .dbc_load import load_dbc
from .report import Refusal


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


def child_or_target(document: Any, parent: Any, tag: str) -> Any:
    """For canmatrix's get_child(), which fails where a reference stands for the child."""
    if parent is None:
        return None
    child = document.find(tag, parent)
    return document.follow_ref(parent, tag + "-REF") if child is None else child


def load_xml(canmatrix: Any, text: str, kind: str, complaints: Complaints) -> Loaded:
    root = xml_text.parse(text)
    canmatrix.formats.arxml.Earxml.get_child = child_or_target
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
    logger.setLevel(logging.DEBUG)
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
