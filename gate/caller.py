"""What the gate needs to know of a caller. `models/ai_gate.py` looks it up for each call."""

from typing import NamedTuple

from ..settings import Settings


class CallerStatus(NamedTuple):
    #: The user is active, and in the group of AI users.
    is_ai_user: bool
    groups: frozenset[int]
    #: Empty unless the caller is banned, or the person for whom they act.
    ban_notice: str
    #: For an unattended agent: why its user is not fit to be one. Otherwise empty.
    account_fault: str
    calls_in_last_minute: int
    settings: Settings
