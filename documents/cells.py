"""Numbers and dates as people type them in a sheet.

1.234 and 01/02/2026 can each be read in two ways. The file's other cells say which is meant, or else the caller must.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date, datetime
from functools import lru_cache
from typing import Any

from dateutil import parser

from ..gate.inputs import scalars
from ..gate.verdict import Invalid
from ..util.suggest import quote
from .sheets import Cell

#: By each way to read a cell: what it then is.
Readings = dict[str, Any]
#: A currency's sign or code, or a percent sign, before or after a number.
UNIT = r"(?:[A-Z]{0,2}[$€£¥₹₩₽₺₪฿]|[A-Z]{3}|%|kr\.?|zł|Kč)"
AMOUNT = re.compile(rf"(?P<before>[-+(]?)\s*{UNIT}?\s*(?P<number>[-+]?[\d.,][\d\s.,'’]*?)\s*{UNIT}?\s*(?P<after>[-)]?)")
SCIENTIFIC = re.compile(r"[-+]?\d[.,]?\d*[eE][-+]?\d{1,2}")
#: No number or date has more characters.
LONGEST = 50
#: A year of two digits lies at most this far ahead.
YEARS_AHEAD = 20
YEAR_FIRST = re.compile(r"\d{4}")
#: If a text gives the same day with either of these as its default, it names a whole day.
DEFAULTS = (datetime(2000, 1, 1), datetime(2004, 3, 3))


def number_readings(text: str) -> Readings:
    """By decimal mark."""
    text = " ".join(unicodedata.normalize("NFKC", text).replace("−", "-").split())
    if len(text) > LONGEST:
        return {}
    if SCIENTIFIC.fullmatch(text):
        return dict.fromkeys(".,", float(text.replace(",", ".")))
    found = AMOUNT.fullmatch(text)
    if not found or (found["before"] == "(") != (found["after"] == ")"):
        return {}
    sign = -1 if found["before"] in ("-", "(") or found["after"] == "-" else 1
    digits = re.sub(r"^([-+]?)(?=[.,])", r"\g<1>0", found["number"])
    return {mark: sign * number for mark, number in scalars.number_readings(digits).items()}


@lru_cache(maxsize=4096)
def date_readings(text: str) -> Readings:
    """By order: "dmy" or "mdy"."""
    readings = {}
    for order in ("dmy", "mdy") if len(text) <= LONGEST else ():
        with suppress(ValueError, OverflowError):
            day_first = order == "dmy" and not YEAR_FIRST.match(text)
            options: dict[str, Any] = {"dayfirst": day_first, "tzinfos": _named_zone}
            one, other = (parser.parse(text, default=each, **options) for each in DEFAULTS)
            # dateutil swaps the day and the month by itself where the month would be above 12.
            numbers = re.match(r"(\d\d?)[-/. ]+(\d\d?)[-/. ]", text)
            is_swapped = numbers and int(numbers[1]) != (one.day if day_first else one.month)
            if one == other and not is_swapped and one.year in scalars.YEARS and not re.fullmatch(r"\d{1,7}", text):
                is_last_century = str(one.year) not in text and one.year > date.today().year + YEARS_AHEAD
                readings[order] = one.replace(year=one.year - 100) if is_last_century else one
    return readings


def _named_zone(name: str | None, offset: int | None) -> int | None:
    if name and offset is None:
        raise ValueError(name)
    return offset


class Spelling:
    """How one file writes its numbers, or its dates."""

    def __init__(
        self, read: Callable[[str], Readings], what: str, argument: str, given: str | None, cells: Iterable[Cell]
    ) -> None:
        """`argument` is the one by which the caller has `given` the way, or can give it."""
        self._read, self._what, self._argument = read, what, argument
        readings = (read(cell.strip()) for cell in cells if isinstance(cell, str) and not given)
        told = {way for each in readings if len(each) == 1 for way in each}
        self._given = given
        self._way = given or (told.pop() if len(told) == 1 else None)

    def value(self, cell: Cell) -> Any:
        """Raises `Ambiguous` if the file does not tell, and `Invalid` if the cell is no such value."""
        readings = self._read(str(cell).strip())
        if self._way in readings:
            return readings[self._way]
        if not readings or self._given:
            raise Invalid(f"{quote(cell)} is not {self._what}.")
        if len(set(readings.values())) > 1:
            ways = " or ".join(f"{_shown(value)} ({self._argument} {quote(way)})" for way, value in readings.items())
            raise Ambiguous(f"{quote(cell)} could be {ways}. Ask the user which, and give `{self._argument}`.")
        return next(iter(readings.values()))


class Ambiguous(Invalid):
    """It is the whole file that is in doubt, and not one row."""


def _shown(value: float | date) -> str:
    return str(value.date()) if isinstance(value, datetime) else f"{value:g}"
