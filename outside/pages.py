"""A web page as readable text."""

import re
from contextlib import suppress
from typing import Any
from urllib.parse import urljoin

from lxml import etree, html

UNSEEN = frozenset({"title", "script", "style", "noscript", "template", "svg", "iframe", "object", "select", "canvas"})
BLOCKS = frozenset(
    {
        *("p", "div", "section", "article", "header", "footer", "main", "nav", "aside", "blockquote", "pre", "form"),
        *("ul", "ol", "li", "dl", "dt", "dd", "table", "tr", "br", "hr", "figure", "details", "summary", "address"),
        *("h1", "h2", "h3", "h4", "h5", "h6"),
    }
)
STRUCK = ("del", "s", "strike")
CELL_CHARS = 500
HIDING = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
#: Stands for white space that must outlast the tidying.
KEPT_SPACE = "\x01"


def parse(source: str) -> Any:
    """An empty page has a root too."""
    with suppress(etree.ParserError):
        # Browsers go on reading after these.
        source = re.sub(r"</(body|html)\s*>", "", source, flags=re.IGNORECASE)
        # As bytes, since lxml refuses text that declares an encoding.
        return html.document_fromstring(source.encode(), html.HTMLParser(encoding="utf-8", huge_tree=True))
    return html.Element("html")


def words(element: Any) -> str:
    return " ".join(element.text_content().split())


def readable(source: str, url: str) -> tuple[str, str]:
    """The title, and the text that a reader sees, with headings, lists, table rows and links."""
    root = parse(source)
    _flatten_cells(root)
    pieces: list[str] = []
    walk, in_pre = etree.iterwalk(root, events=("start", "end", "comment", "pi")), 0
    for event, element in walk:
        is_seen = event in ("start", "end") and not _is_hidden(element)
        if is_seen and element.tag == "pre":
            in_pre += 1 if event == "start" else -1
        if event == "start" and not is_seen:
            walk.skip_subtree()
        elif event == "start":
            pieces += [_opening(element.tag), _spaced(element.text, in_pre)]
        else:
            pieces += [_closing(element, url) if is_seen else "", _spaced(element.tail, in_pre)]
    lines = (" ".join(line.split()).removeprefix("| ") for line in "".join(pieces).split("\n"))
    text = re.sub(r"^(-|#+)\n", r"\1 ", "\n".join(filter(None, lines)), flags=re.MULTILINE)
    title = root.find("head/title")
    return words(title) if title is not None else "", text.replace(KEPT_SPACE, " ")


def _flatten_cells(root: Any) -> None:
    """A row of a table stays one line. A long cell, or one with a table in it, is only layout."""
    for cell in root.iter("td", "th"):
        if cell.find(".//table") is None and len(words(cell)) <= CELL_CHARS:
            for block in cell.iterdescendants(*BLOCKS):
                block.tag, block.tail = "span", f" {block.tail or ''}"


def _is_hidden(element: Any) -> bool:
    return element.tag in UNSEEN or "hidden" in element.attrib or bool(HIDING.search(element.get("style", "")))


def _spaced(text: str | None, in_pre: int) -> str:
    return re.sub(r"[ \t]", KEPT_SPACE, text or "") if in_pre else re.sub(r"\s+", " ", text or "")


def _opening(tag: str) -> str:
    if re.fullmatch(r"h[1-6]", tag):
        return f"\n{'#' * int(tag[1])} "
    if tag in STRUCK:
        return " ~~"
    return {"li": "\n- ", "td": " | ", "th": " | ", "sup": "^"}.get(tag, "\n" if tag in BLOCKS else "")


def _closing(element: Any, url: str) -> str:
    if element.tag == "a" and not element.get("href", "#").startswith("#") and words(element):
        with suppress(ValueError):
            target = urljoin(url, element.get("href").strip())
            return f" <{target}>" if target.startswith(("http://", "https://")) else ""
    return "~~ " if element.tag in STRUCK else "\n" if element.tag in BLOCKS else ""
