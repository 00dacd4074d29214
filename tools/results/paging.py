"""A long text, a page at a time."""

from ...gate import limits
from ...gate.outcome import PagingNote
from ...gate.tool import Result
from ...net.errors import OutsideError


def page(key: str, text: str, offset: int, notes: list[str]) -> Result:
    if offset and offset >= len(text):
        raise OutsideError("invalid_arguments", f"`offset` is past the end: there are {len(text)} characters.")
    end = offset + limits.PAGE_CHARS
    if end >= len(text):
        return {key: text[offset:], **({"notes": notes} if notes else {})}
    # At the end of a line where one is near, so that no row of a table is split.
    end = text.rfind("\n", end - limits.TEXT_CHARS, end) + 1 or end
    more = f"Only characters {offset} to {end} of {len(text)} are shown. For more, use offset {end}."
    return {key: text[offset:end], "next_offset": end, "notes": [*notes, PagingNote(more)]}
