"""The numbers that an answer offers, however its locale writes them."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from itertools import pairwise

from babel import UnknownLocaleError
from babel.dates import get_month_names

#: How the number of a check is written.
PLAIN = re.compile(r"-?\d+(\.\d+)?")
#: The addon's own languages. The names of months are known in the user's too.
LANGUAGES = ("en", "es", "pt")
#: From 0 on.
WORDS = (
    *("zero|cero|none|ninguno|ninguna|nenhum|nenhuma", "one|uno|una|um|uma", "two|dos|dois|duas", "three|tres|três"),
    *("four|cuatro|quatro", "five|cinco", "six|seis", "seven|siete|sete", "eight|ocho|oito", "nine|nueve|nove"),
    *("ten|diez|dez", "eleven|once|onze", "twelve|doce|doze"),
)
NUMBER_OF = {word: number for number, words in enumerate(WORDS) for word in words.split("|")}
#: These have other meanings too. So they can be the right number, but never a wrong one.
UNSURE = {*WORDS[0].split("|")[2:], *WORDS[1].split("|"), "dos", "once"}
CODES = "USD|EUR|GBP|BRL|MXN|CHF|CAD|AUD|JPY|CNY|INR|ARS|CLP|COP"
CURRENCY = rf"[$€£¥₹]|\b(?:{CODES}|dollars?|euros?|pounds?|d[oó]lares|pesos|reais)\b"
GROUPED = r"\d{1,3}(?:[ \u00a0\u202f'’]\d{3}(?!\d))+(?:[.,]\d+)?"
FIGURE = re.compile(
    rf"(?P<minus>(?<![\w.,%])[-−](?=[$€£¥₹\d]))?(?P<before>(?:{CURRENCY})\s?)?(?P<sign>(?<=\W)[-−])?"
    rf"(?P<number>{GROUPED}|\d+(?:[.,]\d+)*|\b(?:{'|'.join(NUMBER_OF)})\b)"
    rf"(?:(?P<after>[^\S\n]?(?:{CURRENCY})(?!\d))|(?P<percent>\s?(?:%|percent\b|por c\w+to\b))"
    r"|(?=(?P<thing>[^\S\n](?!maybe|perhaps|quiz|talvez)[^\W\d]{4}))|)",
    re.IGNORECASE,
)
NO_FIGURES = (
    r"\]\([^)\s]*\)|https?://\S+|[\w.+-]+@[\w.-]+",
    r"\b\d{4}-\d\d-\d\d(?:T[\d:]+Z?)?|\b(?:19|20)\d\d-[01]\d\b|\b\d{4}/\d\d/\d\d\b",
    r"\b[0-3]?\d([/.-])[0-3]?\d\1(?:\d{4}|\d\d)\b|\b[012]?\d:[0-5]\d(?::[0-5]\d)?\b",
    r"\b(?:Q[1-4]|[Ii]n|[Ee][nm]|[Ss]ince|[Yy]ear) (?:19|20)\d\d\b(?![.,]\d)",
    r"(?:#|\b(?:id|ID|Id):? ?)\d+\b|\b\d+(?:st|nd|rd|th|º|ª)|\b[Oo]ut of (?:the )?\d+\b(?![.,]\d)",
    # A code, such as S00004 or INV/2026/00001.
    r"\b[^\W\d]+(?:[/-][^\W\d]+)*[/-]?\d\w*(?:[/-]\w+)*",
)
LIST_ITEM = re.compile(r"^[\s|]*(\d+)(?:[.)]| \|) (?=\S)", re.MULTILINE)
#: What stands between two numbers that are offered in place of each other. In Portuguese, "o" is also an article.
ALTERNATIVE = re.compile(r"\W*(?:(?:\w+\W+){0,2}(?:or|ou)(?:\W+\w+)?|o)\W*", re.IGNORECASE)
#: Beside an amount, a number of things is taken for what it says only if it is this many times smaller.
COUNT_TO_AMOUNT = 10


class Unit(Enum):
    NONE = auto()
    MONEY = auto()
    PERCENT = auto()
    THINGS = auto()


@dataclass(frozen=True)
class Figure:
    #: 1.234 can be read in two ways, and 1,2,3 in none.
    readings: frozenset[float]
    unit: Unit
    is_sure: bool
    span: tuple[int, int]

    def equals(self, number: str) -> bool:
        """To the cent, or to the decimals that `number` has."""
        decimals = max(2, len(number.partition(".")[2]))
        return any(abs(each - float(number)) <= 0.501 * 10**-decimals for each in self.readings)


class Numbers:
    """Those of one answer. A number to look for is a text that fits `PLAIN`."""

    def __init__(self, answer: str, request: str = "", lang: str = "en") -> None:
        self.text = _without_others(answer, lang)
        self.figures = list(_figures(self.text))
        self.given = {reading for each in _figures(_without_others(request, lang)) for reading in each.readings}

    def has(self, number: str) -> bool:
        return any(each.equals(number) for each in self.figures)

    def own(self) -> list[Figure]:
        """Those that the request has not given."""
        return [each for each in self.figures if each.is_sure and not each.readings & self.given]

    def has_rival(self, number: str, also_right: Collection[str] = ()) -> bool:
        """Whether a reader could take another of them for what `number` is."""
        for first, second in pairwise(self.figures):
            is_choice = first.is_sure and second.is_sure and first.equals(number) != second.equals(number)
            if is_choice and ALTERNATIVE.fullmatch(self.text, first.span[1], second.span[0]):
                return True
        units = {each.unit for each in self.figures if each.equals(number)}
        if "." in number and Unit.PERCENT not in units:
            units = {Unit.MONEY}
        others = (each for each in self.own() if not any(map(each.equals, (number, *also_right))))
        return any(not _is_of_another_kind(each, float(number), units) for each in others)


def _is_of_another_kind(figure: Figure, number: float, units: set[Unit]) -> bool:
    """`units` are those that the right number is given in."""
    if figure.unit is Unit.NONE or figure.unit in units:
        return False
    if figure.unit is Unit.THINGS:
        return Unit.MONEY in units and max(figure.readings) * COUNT_TO_AMOUNT < abs(number)
    return figure.unit is Unit.PERCENT or units != {Unit.NONE}


def _figures(text: str) -> Iterator[Figure]:
    for found in FIGURE.finditer(text):
        written = found["number"].casefold()
        sign = -1 if found["minus"] or found["sign"] else 1
        readings = frozenset(sign * each for each in _readings(written))
        if found["percent"]:
            unit = Unit.PERCENT
        elif found["before"] or found["after"]:
            unit = Unit.MONEY
        else:
            is_whole = any(each.is_integer() for each in readings)
            unit = Unit.THINGS if found["thing"] and is_whole else Unit.NONE
        yield Figure(readings, unit, written not in UNSURE, found.span())


def _readings(written: str) -> Iterator[float]:
    if written in NUMBER_OF:
        yield float(NUMBER_OF[written])
    written = re.sub(r"[\s'’]", "", written)
    # Nobody writes twelve as 12,000.
    written = re.sub(r"^([1-9]\d{0,2})[.,]000$", r"\g<1>000", written)
    for group, point in (",.", ".,"):
        # India groups by two digits, but for the last three.
        if re.fullmatch(rf"(\d+|[1-9]\d{{0,2}}([{group}]\d{{2,3}})*[{group}]\d{{3}})([{point}]\d+)?", written):
            yield float(written.replace(group, "").replace(point, "."))


def _without_others(text: str, lang: str) -> str:
    """Without the digits that are no figures: those of dates, times, links, ids, codes and a numbered list."""
    text = re.sub(rf"\b({CODES})(?=\d)|(?<=\d)({CODES})\b", r" \g<0> ", re.sub(r"[*`]|\b_+|_+\b", "", text))
    for pattern in (*NO_FIGURES[:3], _dates_in_words(lang), *NO_FIGURES[3:]):
        text = re.sub(pattern, "~", text)
    place = 0

    def unnumbered(item: re.Match[str]) -> str:
        nonlocal place
        if item[1] not in ("1", str(place + 1)):
            return item[0]
        place = int(item[1])
        return "\n"

    return LIST_ITEM.sub(unnumbered, text)


@cache
def _dates_in_words(lang: str) -> str:
    # Case counts, since "may" is a verb. The short names of other languages are words too, such as "out" and "set".
    names = set(get_month_names("abbreviated", locale="en").values())
    for each in (*LANGUAGES, lang):
        with suppress(UnknownLocaleError, ValueError):
            names.update(get_month_names("wide", locale=each).values())
    spellings = sorted({spelling for name in names for spelling in (name, name.capitalize())})
    month = rf"\b(?:{'|'.join(map(re.escape, spellings))})\b"
    day, year = r"(?<![\d.,])\b[0-3]?\d(?:st|nd|rd|th|º)?\b", r"\.?,? (?:de )?(?:19|20)\d\d\b"
    return rf"{day}\.? (?:de |of )?{month}(?:{year})?|{month}(?:{year}|\.? {day}(?![.,]\d)(?:{year})?)"
