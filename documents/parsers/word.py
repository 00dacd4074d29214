"""DOCX. python-docx's own `text` leaves out form fields, text boxes and tracked insertions."""

import io
from collections.abc import Iterator
from typing import Any

from . import Options, ParseError

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
SPACES = {f"{W}tab": "\t", f"{W}br": "\n"}
#: A text box is saved twice, and moved text also where it came from.
COPIES = ("{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback", f"{W}moveFrom", f"{W}pPr")


def docx(data: bytes, options: Options) -> Any:
    import docx as python_docx
    from lxml import etree

    document = python_docx.Document(io.BytesIO(data))
    links = (link for link in document.part.rels.values() if link.reltype.endswith(("/header", "/footer")))
    lines: list[str] = []
    for root in (document.element, *(link.target_part.element for link in links)):
        etree.strip_elements(root, *COPIES)
        lines += _lines(root)
    if sum(map(len, lines)) > options["chars"]:
        raise ParseError("large")
    return "\n".join(lines)


def _lines(element: Any) -> Iterator[str]:
    for child in element:
        if child.tag == f"{W}p":
            yield "".join(SPACES.get(each.tag) or each.text or "" for each in child.iter(f"{W}t", *SPACES))
        elif child.tag == f"{W}tr":
            yield " | ".join(" ".join(_lines(cell)) for cell in child if cell.tag != f"{W}trPr")
        else:
            yield from _lines(child)
