# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""XML, through the standard parser."""
from xml.etree import ElementTree

from .report import Refusal


def parse(text: str) -> ElementTree.Element:
    """The root, with no namespace in any tag."""
    # An entity can expand without bound, or bring another file's text into the header.
    if "<!ENTITY" in text:
        raise Refusal("the file declares an XML entity, which is not supported")
    try:
        root = ElementTree.fromstring(text.lstrip())
    except ElementTree.ParseError as error:
        raise Refusal(f"the file is not well-formed XML: {error}") from error
    if root.tag.startswith("{"):
        for element in root.iter():
            element.tag = element.tag.rpartition("}")[2]
    return root
