"""Dates and times as a caller gives them, in their time zone: written out, or in words."""

from datetime import date, datetime, timezone
from functools import cached_property

from odoo import fields
from odoo.tools.misc import get_lang

from ...util.suggest import quote
from ..access.read_access import ReadAccess
from ..verdict import Invalid
from . import scalars
from .periods import DAY, EXAMPLES, Calendar, Period


def _is_now(value: object) -> bool:
    return isinstance(value, str) and value.strip().lower() == "now"


class Dates:
    def __init__(self, access: ReadAccess) -> None:
        self.access = access
        self.context = access.context

    @cached_property
    def now(self) -> datetime:
        return fields.Datetime.now().replace(tzinfo=timezone.utc).astimezone(self.context.zone)

    def is_moment(self, value: object) -> bool:
        return _is_now(value) or scalars.has_time(value)

    def period(self, value: object) -> Period:
        """The days that a value covers. Of a time, that is its day as it was written."""
        if self.is_moment(value):
            return Period(*[self.moment(value).date()] * 2)
        text = str(value) if type(value) in (str, int) else ""
        if not scalars.looks_like_date(text):
            week_start = int(get_lang(self.context.env).week_start) - 1
            if not (period := Calendar(self.now.date(), week_start).period(text)):
                raise Invalid(f"{quote(value)} is not a date. Write it as YYYY-MM-DD, or as {EXAMPLES}.")
            until = f" to {period.last}" if period.last != period.first else ""
            self.access.note(f"{quote(text)} is {period.first}{until}.")
            return period
        return Period(*[scalars.to_date(value)] * 2)

    def day(self, value: object) -> date:
        first, last = self.period(value)
        if first != last:
            raise Invalid(f"{quote(value)} is {first} to {last}. Give one day.")
        return first

    def moment(self, value: object) -> datetime:
        """A bare day means its start."""
        if _is_now(value):
            return self.now
        if scalars.has_time(value):
            return scalars.to_moment(value, self.context.zone)
        return scalars.day_start(self.day(value), self.context.zone)

    def bounds(self, field: fields.Field, value: object) -> tuple[str, str]:
        """As the field stores them: where the period starts, and where the day after it does."""
        first, last = self.period(value)
        if field.type == "date":
            return first.isoformat(), (last + DAY).isoformat()
        start, end = (scalars.stored(scalars.day_start(day, self.context.zone)) for day in (first, last + DAY))
        return start, end
