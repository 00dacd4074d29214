"""Periods in words, such as "last month", as days of the calendar."""

import calendar
import re
from collections.abc import Callable
from datetime import date, timedelta
from typing import Any, NamedTuple

from odoo.tools import date_utils

DAY = timedelta(days=1)
STEPS = {"this": 0, "current": 0, "last": -1, "previous": -1, "next": 1}
DAYS = {"today": 0, "yesterday": -1, "tomorrow": 1}
MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()  # noqa: SIM905
UNIT = "(day|week|month|quarter|year)s?"
YEAR = r"((?:19|2\d)\d\d)"
COUNT = r"(\d{1,3}|an?|one)"
EXAMPLES = '"today", "last month", "this quarter", "last 30 days", "in 2 weeks", "2026-03" or "2026-Q1"'


class Period(NamedTuple):
    first: date
    last: date


def _length(unit: str, count: int = 1) -> Any:
    return date_utils.get_timedelta(3 * count, "month") if unit == "quarter" else date_utils.get_timedelta(count, unit)


def _lasting(first: date, unit: str) -> Period:
    return Period(first, first + _length(unit) - DAY)


def _count(word: str) -> int:
    return int(word) if word.isdecimal() else 1


class Calendar:
    def __init__(self, today: date, week_start: int = calendar.MONDAY) -> None:
        self.today = today
        self.week_start = week_start

    def period(self, text: str) -> Period | None:
        words = " ".join(text[:60].lower().replace("_", " ").split()).removeprefix("the ")
        forms: dict[str, Callable[..., Period]] = {
            f"({'|'.join(DAYS)})": lambda word: self._day("day", DAYS[word]),
            f"({'|'.join(STEPS)}) {UNIT}": lambda step, unit: self._around(unit, STEPS[step]),
            rf"(?:last|past) ([1-9]\d{{0,2}}) {UNIT}": self._ending_today,
            rf"next ([1-9]\d{{0,2}}) {UNIT}": self._starting_today,
            f"{COUNT} {UNIT} ago": lambda count, unit: self._day(unit, -_count(count)),
            f"in {COUNT} {UNIT}": lambda count, unit: self._day(unit, _count(count)),
            f"{UNIT} to date": lambda unit: Period(self._around(unit, 0).first, self.today),
            f"(start|beginning|end) of (?:the )?(?:({'|'.join(STEPS)}) )?{UNIT}": self._edge,
            f"(?:(next|last) )?({'|'.join(WEEKDAYS)})": self._weekday,
            YEAR: lambda year: _lasting(date(int(year), 1, 1), "year"),
            f"{YEAR}-(0?[1-9]|1[0-2])": lambda year, month: _lasting(date(int(year), int(month), 1), "month"),
            f"({'|'.join(MONTHS)}) {YEAR}": lambda name, year: _lasting(
                date(int(year), MONTHS.index(name) + 1, 1), "month"
            ),
            f"{YEAR}[ -]q([1-4])": self._quarter,
            f"q([1-4])[ -]{YEAR}": lambda quarter, year: self._quarter(year, quarter),
        }
        for pattern, read in forms.items():
            if match := re.fullmatch(pattern, words, re.ASCII):
                return read(*match.groups())
        return None

    def _day(self, unit: str, count: int) -> Period:
        return _lasting(self.today + _length(unit, count), "day")

    def _around(self, unit: str, step: int) -> Period:
        first = date_utils.start_of(self.today, unit)
        if unit == "week":
            # Odoo's weeks all start on Monday. Ours start as the user's language has it.
            first = self.today - DAY * ((self.today.weekday() - self.week_start) % 7)
        return _lasting(first + _length(unit, step), unit)

    def _ending_today(self, count: str, unit: str) -> Period:
        return Period(self.today - _length(unit, int(count)) + DAY, self.today)

    def _starting_today(self, count: str, unit: str) -> Period:
        return Period(self.today, self.today + _length(unit, int(count)) - DAY)

    def _edge(self, side: str, step: str | None, unit: str) -> Period:
        period = self._around(unit, STEPS[step or "this"])
        return _lasting(period.last if side == "end" else period.first, "day")

    def _weekday(self, step: str | None, name: str) -> Period:
        ahead = (WEEKDAYS.index(name) - self.today.weekday()) % 7
        return self._day("day", ahead - 7 if step == "last" else ahead or (7 if step else 0))

    def _quarter(self, year: str, quarter: str) -> Period:
        return _lasting(date(int(year), 3 * int(quarter) - 2, 1), "quarter")
