"""The addon's settings: their parameters, their defaults, and how a damaged value is read."""

from dataclasses import dataclass, fields
from typing import Any

from odoo import api

PREFIX = "ai_gate."
WRITE_MODES = ("confirm", "hybrid", "auto")
MAX_NUMBER = 1_000_000


@dataclass(frozen=True)
class Settings:
    """Each field is the system parameter `ai_gate.<name>`."""

    write_mode: str = "confirm"
    stopped: bool = False
    proposal_hours: int = 24
    max_steps: int = 12
    run_seconds: int = 600
    messages_per_minute: int = 20
    calls_per_minute: int = 600
    query_seconds: int = 30

    @classmethod
    def load(cls, env: api.Environment) -> "Settings":
        # sudo: these parameters are limits that bind every user; none is secret.
        parameters = env["ir.config_parameter"].sudo()
        values: dict[str, Any] = {}
        for field in fields(cls):
            text = str(parameters.get_param(PREFIX + field.name) or "").strip().lower()
            if field.type is bool:
                values[field.name] = text not in ("", "0", "false")
            elif field.type is int and text.isdecimal() and 0 < int(text) <= MAX_NUMBER:
                values[field.name] = int(text)
            elif field.name == "write_mode" and text in WRITE_MODES:
                values[field.name] = text
        return cls(**values)
