"""Time zones."""

from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import pytz


def time_zone(name: str) -> ZoneInfo:
    """Windows has no database of time zones. pytz, which Odoo requires, brings one."""
    try:
        return ZoneInfo(name)
    except ZoneInfoNotFoundError:
        with pytz.open_resource(name) as file:
            return ZoneInfo.from_file(file, key=name)
