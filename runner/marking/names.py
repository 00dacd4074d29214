"""The names that an answer mentions. Case, accents, spaces and punctuation do not count."""

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import accumulate

from ...util.words import folded

#: Where a link leads is not read.
LINK_TARGET = re.compile(r"\]\([^)\s]*\)")


def key(name: str) -> str:
    """The same for all spellings of a name. Empty if it has no letter or digit."""
    return "".join(_words(name))


def mentioned(text: str, names: Iterable[str]) -> set[str]:
    """The keys of those that stand in the text as whole words, and not only as a part of a longer one of them."""
    words = _words(LINK_TARGET.sub("]", text))
    joined, edges = "".join(words), {0, *accumulate(map(len, words))}
    spans = {span for name in filter(None, map(key, names)) for span in _places(joined, name) if edges.issuperset(span)}
    return {
        joined[start:end]
        for start, end in spans
        if not any(first <= start and end <= last and last - first > end - start for first, last in spans)
    }


def has_rival(answer: str, request: str, right: Collection[str], everyone: Collection[str]) -> bool:
    """Whether it mentions one of `everyone` that is neither right nor given by the request."""
    known = [*right, *everyone]
    return bool(mentioned(answer, known) - mentioned(request, known) - set(map(key, right)))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", folded(text))


def _places(text: str, part: str) -> Iterator[tuple[int, int]]:
    start = text.find(part)
    while start >= 0:
        yield start, start + len(part)
        start = text.find(part, start + 1)
