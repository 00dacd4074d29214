"""Bytes as text. Beautiful Soup, which Odoo installs, finds the encoding."""

import codecs
from contextlib import suppress
from dataclasses import dataclass

from bs4 import UnicodeDammit

from ..util.text import storable

#: Browsers read these names as a larger character set, and what is labelled with them relies on it.
WIDER = {"ascii": "cp1252", "iso8859-1": "cp1252", "gb2312": "gb18030", "gbk": "gb18030", "shift_jis": "cp932"}
#: What Windows saves each language's text in. Not 1252: nearly any bytes fit it, so nothing else would be detected.
CODE_PAGES = {
    "cp1250": ("bs", "cs", "hr", "hu", "pl", "ro", "sk", "sl", "sq"),
    "cp1251": ("be", "bg", "mk", "ru", "sr", "uk"),
    "cp1253": ("el",),
    "cp1254": ("az", "tr"),
    "cp1255": ("he",),
    "cp1256": ("ar", "fa"),
    "cp1257": ("et", "lt", "lv"),
    "cp874": ("th",),
    "cp932": ("ja",),
    "cp949": ("ko",),
    "gb18030": ("zh",),
}
#: Codecs of Python's that are no character set.
NOT_CHARSETS = ("idna", "punycode", "unicode-escape", "raw-unicode-escape", "utf-7", "undefined")
#: Detection takes seconds for each megabyte, so it gets only the start.
SAMPLE_BYTES = 100_000
NOT_ASCII = bytes(range(128, 256))
TEXT_CONTROLS = frozenset("\t\n\r\f\b\x1a\x1b")


@dataclass(frozen=True)
class Text:
    content: str
    encoding: str
    #: Nothing named the encoding, and it is not one of Unicode's.
    guessed: bool = False
    #: The byte order mark that it starts with.
    mark: bytes = b""


def codec(label: str | None) -> str:
    """Python's name for an encoding, or "" if there is none."""
    with suppress(LookupError, ValueError):
        name = codecs.lookup((label or "").strip()).name
        if name not in NOT_CHARSETS:
            b" ".decode(name, "replace")
            return WIDER.get(name, name)
    return ""


def decode(data: bytes, declared: str = "", language: str = "", is_html: bool = False) -> Text | None:
    """None if the bytes are not text. A byte that does not fit the encoding becomes U+FFFD."""
    # A sample that ends in the middle of a character would fit no encoding.
    sample = data if len(data) <= SAMPLE_BYTES else data[:SAMPLE_BYTES].rstrip(NOT_ASCII)
    hints = [codec(declared) or "utf-8", *(page for page, users in CODE_PAGES.items() if language[:2] in users)]
    # chardet takes short Western files for these two.
    unlikely = ["macroman", "iso-8859-9"]
    found = UnicodeDammit(sample, user_encodings=hints, exclude_encodings=unlikely, is_html=is_html)
    named = codec(found.detector.sniffed_encoding) or codec(declared) or codec(found.declared_html_encoding)
    encoding = named or codec(found.original_encoding) or "utf-8"
    mark = sample.removesuffix(found.detector.markup)
    content = data.removeprefix(mark).decode(encoding, "replace")
    if _is_binary(content[:SAMPLE_BYTES]):
        return None
    return Text(storable(content), encoding, not named and not encoding.startswith("utf"), mark)


def _is_binary(start: str) -> bool:
    controls = sum(character < " " and character not in TEXT_CONTROLS for character in start)
    return "\0" in start or controls > len(start) / 50 + 1 or start.startswith("%PDF-")
