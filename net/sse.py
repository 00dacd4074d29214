"""Server-sent events."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

LINE_END = re.compile(rb"\r\n|\r|\n")
BYTE_ORDER_MARK = b"\xef\xbb\xbf"


@dataclass
class Position:
    """What it takes to resume a stream that was cut."""

    #: Of the last event that came whole.
    last_id: bytes = b""
    #: How long to wait first. The server can say.
    retry_seconds: float = 1


def read_events(chunks: Iterable[bytes], position: Position | None = None) -> Iterator[str]:
    """The data of each event. Lines are split as bytes: as text, U+2028 would end one too."""
    position = position or Position()
    data: list[bytes] = []
    event_id = position.last_id
    for line in _lines(chunks):
        name, _colon, value = line.removeprefix(BYTE_ORDER_MARK).partition(b":")
        value = value.removeprefix(b" ")
        if name == b"data":
            data.append(value)
        elif name == b"id":
            event_id = value
        elif name == b"retry" and re.fullmatch(rb"\d{1,9}", value):
            position.retry_seconds = int(value) / 1000
        elif not line:
            position.last_id = event_id
            if data:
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
