"""Booleans, numbers, dates and times as people and models write them. Two readings are an error that names both."""

import re
from datetime import date, datetime, timezone, tzinfo

from ...util.suggest import quote
from ..verdict import Invalid

BOOLEANS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False, "": False}
ISO_DATE = re.compile(r"(\d{4})[-/.](\d{1,2})[-/.](\d{1,2})", re.ASCII)
LOCAL_DATE = re.compile(r"(\d{1,2})[-/.](\d{1,2})[-/.](\d{4})", re.ASCII)
MOMENT = re.compile(
    r"(?P<day>\S+?)[T ]\s*(?P<hour>\d{1,2}):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.\d+)?)?"
    r"\s*(?P<offset>Z|UTC|[+-]\d\d(?::?\d\d)?)?",
    re.ASCII,
)
#: Far enough from the calendar's ends that no time zone or "next day" overflows.
YEARS = range(1000, 9999)


def to_boolean(value: object) -> bool:
    text = "" if value is None else str(value).strip().lower()
    if text not in BOOLEANS:
        raise Invalid(f"{quote(value)} is neither true nor false.")
    return BOOLEANS[text]


def number_readings(text: str) -> dict[str, float]:
    """By each decimal mark with which the text is a number."""
    text = re.sub(r"(?<=\d)[\s'’](?=\d{3})", "", text.strip())
    return {
        point: float(text.replace(thousands, "").replace(point, "."))
        for thousands, point in (",.", ".,")
        if re.fullmatch(rf"[-+]?(\d{{1,18}}|[1-9]\d{{0,2}}(\{thousands}\d{{3}}){{1,5}})(\{point}\d+)?", text, re.ASCII)
    }


def to_number(value: object) -> int | float:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return value
    readings = set(number_readings(value).values()) if isinstance(value, str) else set()
    if not readings:
        raise Invalid(f"{quote(value)} is not a number. Send a JSON number, such as 1234.5.")
    if len(readings) > 1:
        low, high = sorted(readings, key=abs)
        raise Invalid(f"{quote(value)} could be {low:g} or {high:g}. Send the one you mean as a JSON number.")
    return readings.pop()


def to_integer(value: object) -> int:
    number = to_number(value)
    if number != int(number):
        raise Invalid(f"{quote(value)} is not a whole number.")
    return int(number)


def looks_like_date(text: str) -> bool:
    return bool(ISO_DATE.fullmatch(text.strip()) or LOCAL_DATE.fullmatch(text.strip()))


def to_date(value: object) -> date:
    text = value.strip() if isinstance(value, str) else ""
    candidates = []
    if match := ISO_DATE.fullmatch(text):
        candidates = [match.group(1, 2, 3)]
    elif match := LOCAL_DATE.fullmatch(text):
        candidates = [match.group(3, 2, 1), match.group(3, 1, 2)]
    readings = {day for candidate in candidates if (day := _day(*map(int, candidate)))}
    if not readings:
        raise Invalid(f"{quote(value)} is not a date. Write it as YYYY-MM-DD.")
    if len(readings) > 1:
        first, second = sorted(readings)
        raise Invalid(f"{quote(value)} could be {first} or {second}. Write the one you mean as YYYY-MM-DD.")
    return readings.pop()


def _day(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day) if year in YEARS else None
    except ValueError:
        return None


def has_time(value: object) -> bool:
    return isinstance(value, str) and MOMENT.fullmatch(value.strip()) is not None


def to_moment(value: object, zone: tzinfo) -> datetime:
    """An aware time. With no offset it is in `zone`; a bare date is the start of that day there."""
    match = MOMENT.fullmatch(value.strip()) if isinstance(value, str) else None
    if not match:
        return day_start(to_date(value), zone)
    day = to_date(match["day"])
    offset = (match["offset"] or "").replace("UTC", "Z")
    try:
        given = datetime.strptime(offset.ljust(5, "0") if offset != "Z" else offset, "%z").tzinfo if offset else zone
        clock = int(match["hour"]), int(match["minute"]), int(match["second"] or 0)
        moment = datetime(day.year, day.month, day.day, *clock, tzinfo=given)
    except ValueError:
        raise Invalid(f"{quote(value)} is not a time. Write it as YYYY-MM-DDTHH:MM:SS.") from None
    if moment.utcoffset() != moment.replace(fold=1).utcoffset():
        both = " or ".join(moment.replace(fold=fold).isoformat() for fold in (0, 1))
        raise Invalid(f"The clocks change at {quote(value)}, so it could be {both}. Add the offset you mean.")
    return moment


def day_start(day: date, zone: tzinfo) -> datetime:
    return datetime(day.year, day.month, day.day, tzinfo=zone)


def stored(moment: datetime) -> str:
    """As Odoo keeps a time: in UTC, without saying so."""
    return moment.astimezone(timezone.utc).replace(tzinfo=None).isoformat(" ")


def shown(moment: datetime, zone: tzinfo) -> str:
    """One of Odoo's times, in the user's zone and with its offset."""
    return moment.replace(tzinfo=timezone.utc, microsecond=0).astimezone(zone).isoformat()
