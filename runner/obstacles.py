"""What ends a run before its next tool call or model call."""

from datetime import timedelta
from typing import Any

from odoo import _, api, fields

from ..gate.origin import Origin, Place
from ..settings import Settings

#: A run whose worker is lost this many times within one step is given up.
MAX_INTERRUPTIONS = 3
#: Nobody waits for these, and a few restarts in a row would otherwise fail some of any long batch.
MAX_UNATTENDED_INTERRUPTIONS = 10
#: A chat message that nobody picked up is not acted on long after its sender has left.
MAX_QUEUE_TIME = timedelta(minutes=15)
DEADLINE = "deadline"

#: A code, and a message for people.
Obstacle = tuple[str, str]


class Obstacles:
    def __init__(self, env: api.Environment, run: Any, origin: Origin, settings: Settings) -> None:
        self.env = env
        self.run = run
        self.origin = origin
        self.settings = settings

    def first(self) -> Obstacle | None:
        run = self.run
        has_companies = set(self.env.context["allowed_company_ids"]) <= set(run.user_id._get_company_ids())
        if not has_companies and self.origin.unattended:
            return "access", _("The agent's user lost a company while it was working.")
        if not self.origin.unattended and not (has_companies and run.user_id.active):
            return "access", _("Your access changed while the assistant was working. Reload the page and ask again.")
        if obstacle := self.env["ai.gate"]._obstacle(self.origin):
            return obstacle[0], obstacle[1]
        if not run.agent_id:
            return "no_agent", _("This assistant was deleted. Start a new conversation.")
        if run.place == Place.SUBTASK and run.delegate_id not in run.parent_id._performer().delegate_ids:
            return "no_agent", _("The agent that this was handed over to is archived, or no longer listed.")
        if run.interruptions >= (MAX_UNATTENDED_INTERRUPTIONS if self.origin.unattended else MAX_INTERRUPTIONS):
            return "interrupted", _(
                "The server interrupted this request several times. An administrator should look in Odoo's log "
                "for workers that passed limit_memory_soft or limit_time_real_cron."
            )
        if run.conversation_id and not run.steps and fields.Datetime.now() - run.queued_at > MAX_QUEUE_TIME:
            return "not_picked_up", _("No worker picked this message up in time, so nothing was done. Send it again.")
        return self.out_of_time() if self.seconds_left() <= 0 else None

    def seconds_left(self) -> float:
        return min(self._working_seconds_left(), self._seconds_to_deadline())

    def out_of_time(self) -> Obstacle:
        if self._seconds_to_deadline() < self._working_seconds_left():
            return DEADLINE, self.env["ai.task"]._too_late()
        return "out_of_time", _(
            "This request was stopped at its time limit of %s seconds. Try asking for less at once.",
            self.settings.run_seconds,
        )

    def _working_seconds_left(self) -> float:
        return float(self.settings.run_seconds - self.run.seconds)

    def _seconds_to_deadline(self) -> float:
        deadline = self.run.deadline
        return float((deadline - fields.Datetime.now()).total_seconds() if deadline else "inf")
