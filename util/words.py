"""Texts as the words that a keyword search compares."""

import re

from odoo.tools import remove_accents

FILLER = re.compile("an?|and|are|by|de|do|for|from|how|i|ids?|in|is|it|my|of|on|or|our|res|the|to|we|what|which|with")


def folded(text: str) -> str:
    return str(remove_accents(" ".join(text.casefold().split())))


def words(text: str) -> list[str]:
    """Without case, accents, plural endings or fillers."""
    found = re.findall(r"[^\W_]+", folded(text))
    return [re.sub(r"(?<=\w{3})(ies|y|es|e|s)$", "", word) for word in found if not FILLER.fullmatch(word)]
