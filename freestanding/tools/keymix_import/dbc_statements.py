# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""A DBC file's statements, one to a line. canmatrix reads what is in them.

canmatrix takes a statement only in the spacing that Vector's editors write, and passes over most
others without a word. So each is given to it in that spacing, with a note of what it is about.
"""
import re
from dataclasses import dataclass
from typing import Iterator, Optional

# These end with their line, or with the list of words on the lines below it.
LINES = {"VERSION", "BS_", "BO_", "SG_"}
LISTS = {"NS_", "BU_"}
# These end with a semicolon, which people forget.
CLOSED = set("""
    BA_ BA_DEF_ BA_DEF_DEF_ BA_DEF_DEF_REL_ BA_DEF_REL_ BA_DEF_SGTYPE_ BA_REL_ BA_SGTYPE_ BO_TX_BU_
    BU_BO_REL_ BU_EV_REL_ BU_SG_REL_ CAT_ CAT_DEF_ CM_ ENVVAR_DATA_ EV_ EV_DATA_ FILTER NS_DESC_
    SGTYPE_ SGTYPE_VAL_ SG_MUL_VAL_ SIGTYPE_VALTYPE_ SIG_GROUP_ SIG_TYPE_REF_ SIG_VALTYPE_ VAL_
    VAL_TABLE_
""".split())
KEYWORDS = LINES | LISTS | CLOSED
ATTRIBUTES = "GenMsgCycleTime|VFrameFormat|ProtocolType|SPN|System(?:Message|Signal|Node)LongSymbol"

# The statements that reach the header, and the message, signal or node that each is about.
SUBJECTS = [re.compile(pattern) for pattern in (
    r"BO_ (?P<id>\d+)?", r"SG_ (?P<signal>[^ :]+)?", r"BU_:", r"BO_TX_BU_ (?P<id>\d+)?",
    r'CM_ "', r"CM_ BU_ (?P<node>\S+)", r"CM_ BO_ (?P<id>\d+)",
    r"(?:CM_ SG_|VAL_|SIG_VALTYPE_|SG_MUL_VAL_) (?P<id>\d+) (?P<signal>[^ :;]+)",
    rf'BA_DEF_(?:DEF_)? (?:\w+ )?"(?:{ATTRIBUTES})"',
    rf'BA_ "(?:{ATTRIBUTES})"(?: BO_ (?P<id>\d+)| BU_ (?P<node>\S+)| "|(?= SG_)'
    r")(?: SG_ (?P<owner>\d+) (?P<signal>\S+))?")]
# The rest describe nodes, tools and simulations, and nothing that is in a frame.
OTHERS = re.compile(rf'VERSION|NS_|BS_|CM_ EV_ |VAL_ [A-Za-z_]|BA_ "(?!(?:{ATTRIBUTES})")'
                    r"|(?!(?:CM_|VAL_|BA_|SIG_VALTYPE_|SG_MUL_VAL_|BO_|SG_)\b)\w")
QUOTE = re.compile(r'(?<!\\)"')


@dataclass
class Statement:
    line: int
    text: str
    keyword: str = ""
    fault: str = ""
    id: Optional[int] = None
    signal: Optional[str] = None
    node: Optional[str] = None


def split(text: str) -> Iterator[tuple[int, str, list[str]]]:
    """The line number, the keyword and the lines of each statement. Other lines have no keyword."""
    start, keyword, lines, quotes = 0, "", [""], 0
    for number, line in enumerate(text.split("\n"), 1):
        line = line.strip()
        in_text = keyword in CLOSED and quotes % 2 and not re.search(r'" *;$', lines[-1])
        if not line or line.startswith("//") and not in_text:
            continue
        first = re.split(r'[\s:"]', line, maxsplit=1)[0]
        if in_text:
            continues = True
        elif keyword in LISTS:
            continues = (first not in KEYWORDS or first == line) and bool(
                re.fullmatch(r"[\w\s]+", line))
        else:
            continues = keyword in CLOSED and first not in KEYWORDS and lines[-1][-1] != ";"
        if not continues:
            if start:
                yield start, keyword, lines
            start, keyword, lines, quotes = number, first if first in KEYWORDS else "", [], 0
        quotes += len(QUOTE.findall(line))
        if not quotes % 2:
            # A remark may follow the statement.
            line = re.sub(r'(?<=[\s;])//[^"]*$', "", line).rstrip()
        lines.append(line)
    if start:
        yield start, keyword, lines


def respace(keyword: str, text: str) -> str:
    head, quote, rest = " ".join(text.split()).partition('"')
    if keyword in ("BO_", "BU_"):
        head = re.sub(r" ?: ?", ": ", head)
        head += " Vector__XXX" if re.fullmatch(r"BO_ .*: \d+", head) else ""
    elif keyword == "CM_":
        head = re.sub(r"^CM_ (?:SG_ )?(\d+) ?$", r"CM_ BO_ \1", head)
    elif keyword == "SG_":
        head = re.sub(r" ?([|@,()\[\]]) ?", r"\1", head)
        # A lone m can only mean the multiplexer, and an M before a number only one of its cases.
        head = re.sub(r"^(SG_ \S+) m ?:", r"\1 M :", head)
        head = re.sub(r"^(SG_ \S+) M(?=\d)", r"\1 m", head)
    text = head.rstrip() + (" " + quote + rest if quote else "")
    return text.rstrip("; ") + ";" if keyword in CLOSED else text


def statements(text: str) -> Iterator[Statement]:
    """Those that reach the header, and those that are at fault."""
    for number, keyword, lines in split(text):
        statement = Statement(number, respace(keyword, " ".join(lines)), keyword)
        subject = next(filter(None, (each.match(statement.text) for each in SUBJECTS)), None)
        if subject:
            parts = subject.groupdict()
            digits = parts.get("id") or parts.get("owner")
            statement.id = int(digits[:20]) if digits else None
            statement.signal, statement.node = parts.get("signal"), parts.get("node")
        pieces = QUOTE.split(statement.text)
        # One line may have a stray quote within its text, as in 17" wheels.
        is_closed = len(pieces) % 2 or len(lines) == 1 and statement.text.endswith('";')
        if keyword in CLOSED and not is_closed:
            statement.fault, statement.id = "a text has no closing quote", None
        elif not keyword or not subject and not OTHERS.match(statement.text):
            statement.fault = "this is no statement of a DBC file"
        elif re.search(r"; ?(?:CM_|VAL_|BA_|BO_|SG_|SIG_)\w* | (?:BO_|SG_) [\w ]{1,200}:",
                       "".join(pieces[::2])):
            statement.fault, statement.id = "two statements share a line", None
        elif not subject:
            continue
        yield statement
