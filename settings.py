"""The addon's settings: their parameters, their defaults, and how a damaged value is read."""

import re
import secrets
from dataclasses import dataclass, fields
from typing import Any

from odoo import api

PREFIX = "ai_gate."
#: From the strictest on.
WRITE_MODES = {"confirm": "Confirm every change", "hybrid": "Create at once, confirm the rest", "auto": "Apply at once"}
MAX_NUMBER = 1_000_000
REVISION = PREFIX + "revision"


@dataclass(frozen=True)
class Settings:
    """Each field is the system parameter `ai_gate.<name>`."""

    write_mode: str = "confirm"
    stopped: bool = False
    reading_needs_allow: bool = False
    proposal_hours: int = 24
    #: So many changes of a kind, confirmed unchanged in a row, suggest a grant.
    grant_threshold: int = 20
    max_steps: int = 20
    run_seconds: int = 1_800
    messages_per_minute: int = 20
    calls_per_minute: int = 600
    query_seconds: int = 30
    # Daily caps. 0 means none.
    user_daily_tokens: float = 0
    user_daily_cost: float = 0
    daily_tokens: float = 0
    daily_cost: float = 0
    # Days for which each is kept. 0 means for good.
    log_days: float = 0
    transcript_days: float = 0
    preview_days: float = 0
    #: Separated by commas. Empty means all.
    web_domains: str = ""
    searches_per_day: int = 100
    fetches_per_day: int = 200
    mcp_server: bool = False
    #: Changes with every change to capabilities, agents, rules and allowed actions, and is the key of their caches.
    revision: str = ""

    @classmethod
    def load(cls, env: api.Environment) -> "Settings":
        # Not through Odoo's cache of parameters. A thread can fill that again with the old value between a change and
        # its commit, and the stop switch or a removed rule would then not take effect.
        env["ir.config_parameter"].flush_model()
        env.cr.execute("SELECT key, value FROM ir_config_parameter WHERE key = ANY(%s)", [PARAMETERS])
        return cls.read(dict(env.cr.fetchall()))

    @classmethod
    def read(cls, stored: dict[str, str]) -> "Settings":
        values: dict[str, Any] = {}
        for field in (_FIELDS[key] for key in stored):
            text = stored[PREFIX + field.name].strip().lower()
            if field.type is bool:
                values[field.name] = text not in ("", "0", "false")
            elif field.type is int and text.isdecimal() and 0 < int(text[:9]) <= MAX_NUMBER:
                values[field.name] = int(text)
            elif field.type is float and re.fullmatch(r"\d*\.?\d+(e[+-]?\d+)?", text):
                values[field.name] = float(text)
            elif field.type is str and (field.name != "write_mode" or text in WRITE_MODES):
                values[field.name] = text
        return cls(**values)


_FIELDS = {PREFIX + field.name: field for field in fields(Settings)}
#: As PostgreSQL writes an array.
PARAMETERS = "{" + ",".join(_FIELDS) + "}"


def revision(env: api.Environment) -> str:
    env.cr.execute("SELECT value FROM ir_config_parameter WHERE key = %s", [REVISION])
    return str((env.cr.fetchone() or [""])[0])


def revise(env: api.Environment) -> None:
    """Note that the gate's configuration has changed. In SQL, since the ORM would empty all of Odoo's caches for it."""
    env.cr.execute(
        """INSERT INTO ir_config_parameter (key, value) VALUES (%s, %s)
           ON CONFLICT (key) DO UPDATE SET value = excluded.value""",
        [REVISION, secrets.token_hex(8)],
    )
