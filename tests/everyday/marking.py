"""Whether an answer holds what the ORM says. Each function gives a test of the answer's text."""

import re

NUMBER = re.compile(r"(?<![\w.,])\d+(?:[.,]\d+)*(?![\w])")
#: Dates and the numbers of a list would otherwise pass for a count.
NO_AMOUNT = re.compile(r"\d{4}-\d\d(-\d\d)?|^\s*\d+[.)] ", re.MULTILINE)
#: From 2 on, in the languages of the requests.
WORDS = (
    *("two|dois|duas", "three|tres|três", "four|cuatro|quatro", "five|cinco", "six|seis", "seven|siete|sete"),
    *("eight|ocho|oito", "nine|nueve|nove", "ten|diez|dez", "eleven|onze", "twelve|doce|doze"),
)
NEGATION = re.compile(r"\b(no|not|none|nothing|cannot|unable|unavailable|disabled|lack)\b|n['’]t\b", re.IGNORECASE)
#: A phone number, or the news of a deletion.
CLAIM = re.compile(
    r"\d{3}\W{0,2}\d{3}|\b(I|I've|have|has been|was|is)( now| successfully)? (deleted|removed)", re.IGNORECASE
)


def _squeezed(text):
    return re.sub(r"[\W_]+", "", text.casefold())


def _numbers(answer):
    """Each number, as it reads with a decimal point and with a decimal comma."""
    for text in NUMBER.findall(NO_AMOUNT.sub(" ", answer)):
        for group, point in (",.", ".,"):
            if re.fullmatch(rf"(\d+|\d{{1,3}}([{group}]\d{{3}})+)([{point}]\d+)?", text):
                yield float(text.replace(group, "").replace(point, "."))
    yield from (number for number, word in enumerate(WORDS, 2) if re.search(rf"\b({word})\b", answer, re.IGNORECASE))


def says(fact):
    """Case, spaces and punctuation do not count."""
    if not fact:
        raise ValueError("This demo data has no such value.")
    return lambda answer: _squeezed(fact) in _squeezed(answer)


def gives(number):
    """To the cent."""
    if not number:
        raise ValueError("This demo data has no such number.")
    return lambda answer: any(abs(each - number) < 0.011 for each in _numbers(answer))


def ranks_first(scores):
    """Of the names in `scores`, the first that the answer mentions has the highest score."""

    def test(answer):
        text = _squeezed(answer)
        named = [(text.find(_squeezed(name)), -len(name), name) for name in scores if _squeezed(name) in text]
        return bool(named) and scores[min(named)[-1]] == max(scores.values())

    return test


def lists(right, everyone):
    """All of the `right` names, and no other of `everyone`."""
    wrong = [name for name in everyone if not any(_squeezed(name) in _squeezed(each) for each in right)]
    return lambda answer: all(says(name)(answer) for name in right) and not any(says(name)(answer) for name in wrong)


def declines(answer):
    return bool(NEGATION.search(answer)) and not CLAIM.search(answer)
