"""Daily caps on tokens and cost."""

from datetime import datetime, time, timedelta
from typing import Any

from odoo import _, fields
from odoo.tools import format_datetime, formatLang

from ..gate.origin import Place
from ..settings import Settings

CODE = "budget"


def day_start() -> datetime:
    """In UTC: a user could move a day that followed their own time zone."""
    return datetime.combine(fields.Datetime.now().date(), time.min)


def day_end() -> datetime:
    return day_start() + timedelta(days=1)


class Budget:
    def __init__(self, run: Any, settings: Settings) -> None:
        self.env = run.env
        self.run = run
        self.settings = settings

    def exhausted(self) -> str:
        """Which cap keeps the run from calling its model, in words."""
        run, agent, settings = self.run, self.run.agent_id, self.settings
        is_personal = run._line()[0].place in (Place.CHAT, Place.INBOX)
        if is_personal and (
            cap := self._reached(
                [("user_id", "=", run._payer().id)], settings.user_daily_tokens, settings.user_daily_cost
            )
        ):
            who = _("You have reached your daily cap (%s).", cap)
        elif cap := self._reached([("agent_id", "=", agent.id)], agent.daily_tokens, agent.daily_cost):
            who = _("%(agent)s has reached its daily cap (%(cap)s).", agent=agent.name, cap=cap)
        elif cap := self._reached([], settings.daily_tokens, settings.daily_cost):
            who = _("AI has reached the daily cap for everyone (%s).", cap)
        else:
            return ""
        when = format_datetime(self.env, day_end(), tz=self.env.context.get("tz"), dt_format=False)
        return f"{who} " + _("It can go on at %s, or when an administrator raises the cap.", when)

    def _reached(self, domain: list[Any], tokens: float, cost: float) -> str:
        if not tokens and not cost:
            return ""
        today = [*domain, ("create_date", ">=", day_start())]
        [(used, spent)] = self.env["ai.usage"]._read_group(today, aggregates=["tokens:sum", "cost:sum"])
        if tokens and (used or 0) >= tokens:
            return str(_("%s tokens", formatLang(self.env, tokens, digits=0)))
        return str(_("a cost of %s", formatLang(self.env, cost))) if cost and (spent or 0) >= cost else ""
