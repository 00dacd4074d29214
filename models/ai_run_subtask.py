from typing import Any

from odoo import fields, models

from ..gate.origin import Place
from ..runner.states import ACTIVE


class AiRun(models.Model):
    """A run's waits and sub-tasks.

    A sub-task keeps the agent, and so the user, the supervisor and the budget, of the run that hands it over. Of the
    other agent it takes only the instructions, the provider, and a narrower ceiling.
    """

    _inherit = "ai.run"  # pylint: disable=consider-merging-classes-inherited  # A file for each feature.

    delegate_id = fields.Many2one("ai.agent", "Handed Over to", readonly=True)
    subtask_ids = fields.One2many("ai.run", "parent_id", "Sub-tasks", domain=[("place", "=", Place.SUBTASK.value)])
    wait_ids = fields.One2many("ai.wait", "run_id", "Waits", readonly=True)

    def _start_subtask(self, delegate: Any, instruction: str) -> Any:
        kept = {name: self[name].id for name in ("task_id", "item_id", "requester_id")}
        kept |= {name: self[name] for name in ("write_mode", "deadline", "stops")}
        return self.env(su=False)[self._name]._launch(
            self.agent_id,
            instruction,
            provider=self.env["ai.provider"]._for_agent(delegate),
            place=Place.SUBTASK.value,
            parent_id=self.id,
            delegate_id=delegate.id,
            ceiling=set(self.ceiling or ()).intersection(delegate.capability_ids.mapped("code")),
            **kept,
            **self._marks(),
        )

    def _performer(self) -> Any:
        """The agent whose instructions it follows."""
        return self.delegate_id if self.place == Place.SUBTASK else self.agent_id

    def _line(self) -> Any:
        """The run that first handed over, and each sub-task down to this one."""
        return self.parent_id._line() | self if self.place == Place.SUBTASK else self

    def _with_subtasks(self) -> Any:
        return self | self.subtask_ids._with_subtasks() if self.subtask_ids else self

    def _shared_steps(self) -> int:
        return int(sum(self._line()[0]._with_subtasks().mapped("steps")))

    def _report(self, draft: str | None = None) -> None:
        super()._report(draft)
        if self.state not in ACTIVE and self.supervisor_id:
            self.wait_ids._close()
        if self.place == Place.SUBTASK:
            self.env["ai.wait"]._follow(self)
