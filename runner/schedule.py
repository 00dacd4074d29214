"""When a task runs next."""

from datetime import datetime, timezone

from dateutil.relativedelta import relativedelta

from ..util.zones import time_zone

#: The most seconds that each unit can have, a change of the clocks included.
LONGEST = {"minutes": 60, "hours": 3600, "days": 90_000, "weekdays": 90_000, "weeks": 608_400, "months": 2_682_000}
SATURDAY = 5


def is_weekend(moment: datetime, zone: str) -> bool:
    return moment.replace(tzinfo=timezone.utc).astimezone(time_zone(zone)).weekday() >= SATURDAY


def next_after(moment: datetime, first: datetime, number: int, unit: str, zone: str) -> datetime:
    """The first time after `moment`, in the series that starts at `first`. All are in UTC, without a zone.

    Days and longer keep the time on the clock in `zone`, and months their day. Weekdays ignore `number`.
    """
    local = time_zone("UTC" if unit in ("minutes", "hours") else zone)
    start = first.replace(tzinfo=timezone.utc).astimezone(local)
    step = relativedelta(days=1) if unit == "weekdays" else relativedelta(**{unit: number})
    count = max(int((moment - first).total_seconds() // (LONGEST[unit] * (1 if unit == "weekdays" else number))), 0)
    while True:
        due = start + step * count
        in_utc = due.astimezone(timezone.utc).replace(tzinfo=None)
        if in_utc > moment and (unit != "weekdays" or due.weekday() < SATURDAY):
            return in_utc
        count += 1
