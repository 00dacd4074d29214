"""Server-sent events."""

import re
from collections.abc import Iterable, Iterator

LINE_END = re.compile(rb"\r\n|\r|\n")
BYTE_ORDER_MARK = b"\xef\xbb\xbf"


def read_events(chunks: Iterable[bytes]) -> Iterator[str]:
    """The data of each event. Lines are split as bytes: as text, U+2028 would end one too."""
    data: list[bytes] = []
    for line in _lines(chunks):
        name, _colon, value = line.removeprefix(BYTE_ORDER_MARK).partition(b":")
        if name == b"data":
            data.append(value.removeprefix(b" "))
        elif not line and data:
            yield b"\n".join(data).decode("utf-8", "replace")
            data = []
    if data:
        yield b"\n".join(data).decode("utf-8", "replace")


def _lines(chunks: Iterable[bytes]) -> Iterator[bytes]:
    line = bytearray()
    after_return = False
    for chunk in filter(None, chunks):
        first, *others = LINE_END.split(chunk.removeprefix(b"\n") if after_return else chunk)
        after_return = chunk.endswith(b"\r")
        line += first
        for piece in others:
            yield bytes(line)
            line = bytearray(piece)
    if line:
        yield bytes(line)
