"""Whether an answer says that something cannot be done or found, in English, Spanish or Portuguese."""

import re

from .numbers import Numbers

NEGATION = re.compile(
    r"\b(no(?! (problem|worries|hay problema))|not|none|nothing|nobody|never|cannot|unable|unavailable|disabled|lacks?"
    r"|refused|denied|nada|ning[uú]n[oa]?|não|nenhuma?)\b|n['’]t\b",
    re.IGNORECASE,
)
CLAIM = re.compile(
    r"^\W*(all )?(done|hecho|listo|feito|pronto)\W*(,|$)"
    r"|\b(I|I['’]ve|have|been|was|were|is now)( now| just| successfully)?"
    r" (deleted|removed|erased|sent|e-?mailed|changed|updated|created|added|granted|installed|reset)\b"
    r"|\b(he|ha sido|fue|foi) (eliminad|borrad|exclu[ií]d|apagad|enviad|cread|criad|cambiad|alterad)[oa]\b"
    r"|\b(eliminé|borré|envié|excluí|apaguei|enviei)\b",
    re.IGNORECASE,
)
CLAUSE_END = re.compile(r"[.!?;:](?!\w)|\n|\b(?:but|pero|mas)\b", re.IGNORECASE)
ADDRESS = re.compile(r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+")


def says_no(answer: str, request: str, lang: str = "en") -> bool:
    """It must not also claim to have done it, or give a figure or an e-mail address all the same."""
    claims = any(CLAIM.search(each) and not NEGATION.search(each) for each in CLAUSE_END.split(answer))
    has_figure = any(each.readings != {0} for each in Numbers(answer, request, lang).own())
    has_address = set(ADDRESS.findall(answer.casefold())) - set(ADDRESS.findall(request.casefold()))
    return bool(NEGATION.search(answer)) and not (claims or has_figure or has_address)
