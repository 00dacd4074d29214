"""Cutting a text into passages. Each is a piece of the text as it stands, so that a search can look for it there."""

from collections.abc import Iterator

#: About as much as a small embedding model reads.
PASSAGE_CHARS = 1_500
#: Where a passage may end, the best place first.
BREAKS = ("\n\n", "\n", ". ", "。", " ")


def passages(text: str) -> Iterator[str]:
    start = 0
    while start < len(text):
        end = start + PASSAGE_CHARS
        if end < len(text):
            places = ((text.rfind(mark, start + PASSAGE_CHARS // 2, end), mark) for mark in BREAKS)
            end = next((place + len(mark) for place, mark in places if place >= 0), end)
        if passage := text[start:end].strip():
            yield passage
        start = end
