"""Bytes as text, however they were saved."""

import codecs
from contextlib import suppress
from dataclasses import dataclass

from requests.compat import chardet  # type: ignore[attr-defined,unused-ignore]

from ..util.text import storable

MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
#: The code page in which Windows saves text, by language. For all others it is 1252.
CODE_PAGES = {
    "cp1250": "bs cs hr hu pl ro sk sl sq",
    "cp1251": "be bg mk ru sr uk",
    "cp1253": "el",
    "cp1254": "az tr",
    "cp1255": "he",
    "cp1256": "ar fa",
    "cp1257": "et lt lv",
    "cp874": "th",
    "cp932": "ja",
    "cp949": "ko",
    "gb18030": "zh",
}
#: As browsers read these labels.
WIDER = {"ascii": "cp1252", "iso8859-1": "cp1252", "gb2312": "gb18030", "gbk": "gb18030", "shift_jis": "cp932"}
#: Codecs of Python's that are no character set.
NOT_CHARSETS = ("idna", "punycode", "unicode-escape", "raw-unicode-escape", "utf-7", "undefined")
SAMPLE_BYTES = 20_000
TEXT_CONTROLS = frozenset("\t\n\r\f\b\x1a\x1b")
#: Detection tells scripts apart, but not the Latin code pages.
LEAST_CONFIDENCE = 0.8


@dataclass(frozen=True)
class Text:
    content: str
    encoding: str
    #: The bytes do not say their encoding, and are not UTF-8.
    guessed: bool = False
    #: The byte order mark that it starts with.
    mark: bytes = b""


def codec(label: str) -> str:
    """Python's name for an encoding, or "" if there is none."""
    with suppress(LookupError, ValueError):
        name = codecs.lookup(label.strip()).name
        if name not in NOT_CHARSETS:
            b" ".decode(name, "replace")
            return WIDER.get(name, name)
    return ""


def decode(data: bytes, declared: str = "", language: str = "") -> Text | None:
    """None if the bytes are not text."""
    mark, marked = next((each for each in MARKS if data.startswith(each[0])), (b"", ""))
    encoding = marked or codec(declared) or _evident(data)
    chosen = encoding or _guess(data[:SAMPLE_BYTES], language)
    content = data.removeprefix(mark).decode(chosen, "replace")
    sample = content[:SAMPLE_BYTES]
    controls = sum(character < " " and character not in TEXT_CONTROLS for character in sample)
    if "\0" in sample or controls > len(sample) / 50 + 1 or data.startswith(b"%PDF-"):
        return None
    return Text(storable(content), chosen, not encoding, mark)


def _evident(data: bytes) -> str:
    # Without a mark, UTF-16 shows by the zero in every other byte of Latin text.
    for name, high, low in (("utf-16-le", data[1::2], data[::2]), ("utf-16-be", data[::2], data[1::2])):
        if high.count(0) > len(high) / 2 and 0 not in low:
            return name
    with suppress(UnicodeDecodeError):
        data.decode()
        return "utf-8"
    return ""


def _guess(sample: bytes, language: str) -> str:
    found = chardet.detect(sample)
    detected = codec(found["encoding"] or "") if (found["confidence"] or 0) >= LEAST_CONFIDENCE else ""
    if detected and any(letter.isalpha() and letter > "\u036f" for letter in sample.decode(detected, "ignore")):
        return detected
    return next((page for page, languages in CODE_PAGES.items() if language[:2] in languages.split()), "cp1252")
