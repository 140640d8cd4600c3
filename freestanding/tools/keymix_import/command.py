# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""The command line, and the files that it reads and writes."""
import argparse
import codecs
import os
import re
import sys
import unicodedata
from pathlib import Path

from . import can_header, can_read, svd_header, svd_read
from .header import Header
from .report import Refusal, Report, printable

MAX_MEBIBYTES = 64


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="keymix-import",
        description="Write a header of keymix declarations from a CAN database or an SVD file.",
        epilog="A pattern may have * and ?, and letter case does not count. Repeat an option for"
        " more patterns, or put commas between them.")
    parser.add_argument("file", type=Path, help="a .dbc, .arxml, .kcd, .sym or .svd file")
    parser.add_argument("--prefix", required=True, help="the start of every name, such as car")
    parser.add_argument("--only", action="append", default=[], metavar="PATTERN",
                        help="import only these messages, those that these nodes send or"
                        " receive, or these peripherals")
    parser.add_argument("--skip", action="append", default=[], metavar="PATTERN",
                        help="leave out MESSAGE[.SIGNAL], PERIPHERAL[.REGISTER[.FIELD]] or line:N")
    parser.add_argument("-o", "--output", type=Path, metavar="HEADER",
                        help="the header to write; the default is standard output")
    arguments = parser.parse_args()
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]*", arguments.prefix):
        parser.error("--prefix takes a letter, and then letters, digits and underscores")
    return arguments


def read_text(path: Path) -> str:
    with path.open("rb") as file:
        data = file.read((MAX_MEBIBYTES << 20) + 1)
    if len(data) > MAX_MEBIBYTES << 20:
        raise Refusal(f"the file is over the limit of {MAX_MEBIBYTES} MiB")
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError:
        # Vector's editors write this, and so do some makers whose XML says that it is UTF-8.
        text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
    return unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n")


def write_whole(path: Path, data: bytes) -> None:
    """Leave either the old file or the new one, whatever happens."""
    if path.exists() and not path.is_file():
        path.write_bytes(data)
        return
    path = path.resolve()
    part = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        part.write_bytes(data)
        part.replace(path)
    except OSError as error:
        raise Refusal(f"cannot write {path}: {error.strerror}") from error
    finally:
        part.unlink(missing_ok=True)


def convert(path: Path, prefix: str, report: Report) -> bytes:
    kind = path.suffix.lower().lstrip(".")
    if kind not in (*can_read.FORMATS, "svd", "xml"):
        raise Refusal("the file's name must end in .dbc, .arxml, .kcd, .sym or .svd")
    text = read_text(path)
    header = Header(prefix)
    if kind in can_read.FORMATS:
        can_header.write(header, can_read.read(text, kind, report), report)
    else:
        svd_header.write(header, svd_read.read(text, report))
    report.finish()
    return header.text(" ".join([path.name, *report.options()])).encode(errors="replace")


def main() -> int:
    arguments = parse_arguments()
    source, output = arguments.file, arguments.output
    report = Report(arguments.only, arguments.skip)
    try:
        if output and output.exists() and output.samefile(source):
            raise Refusal("the output would overwrite this file")
        data = convert(source, arguments.prefix, report)
        if output:
            write_whole(output, data)
        else:
            sys.stdout.buffer.write(data)
    except Refusal as refusal:
        report.errors.append(str(refusal))
    except OSError as error:
        source = error.filename or source
        report.errors.append(str(error.strerror))
    for level, lines in ("warning", report.warnings), ("error", report.errors):
        for line in lines:
            print(printable(f"{source}: {level}: {line}"), file=sys.stderr)
    return 1 if report.errors else 0
