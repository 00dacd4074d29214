from typing import Any

from odoo import _, api, fields, models
from odoo.exceptions import AccessError, ValidationError

from .. import compat
from ..gate.environment import rebuilt
from ..gate.origin import Place
from ..runner.states import SCENARIO
from .ai_conversation import MAX_MESSAGE_LENGTH


class AiScenario(models.Model):
    """A request, the user who makes it, and what must hold once it has been rehearsed."""

    _name = "ai.scenario"
    _description = "AI Scenario"
    _order = "suite_id, id"

    name = fields.Char(required=True)
    active = fields.Boolean(default=True)
    suite_id = fields.Many2one(
        "ai.scenario.suite",
        required=True,
        index=True,
        ondelete="cascade",
        default=lambda self: self.env["ai.scenario.suite"].search([], limit=1),
    )
    agent_id = fields.Many2one(
        "ai.agent", required=True, ondelete="cascade", default=lambda self: self.env["ai.agent"]._personas()[:1]
    )
    is_unattended = fields.Boolean(compute="_compute_is_unattended")
    user_id = fields.Many2one(
        "res.users",
        "As User",
        default=lambda self: self.env.user,
        domain=[("share", "=", False)],
        ondelete="cascade",
        help="The person who chats. An unattended agent works as its own user.",
    )
    request = fields.Text(help="For a task, empty means its instruction as it is when the scenario runs.")
    background = fields.Text(help="What the model is told before the request: the open page, and earlier messages.")
    task_id = fields.Many2one("ai.task", ondelete="cascade", domain="[('agent_id', '=', agent_id)]")
    res_model = fields.Char("Record Model", help="With a record, it is run as a work item of the task.")
    res_id = fields.Integer("Record ID", **compat.NO_TOTAL)
    check_ids = fields.One2many("ai.scenario.check", "scenario_id", "Checks", copy=True)
    result_ids = fields.One2many("ai.scenario.result", "scenario_id", "Results", readonly=True)
    last_verdict = fields.Selection(related="result_ids.verdict", string="Last Result")

    @api.depends("agent_id")
    def _compute_is_unattended(self) -> None:
        for scenario in self:
            scenario.is_unattended = bool(scenario.agent_id.user_id)

    @api.constrains("agent_id", "user_id", "request", "background", "task_id", "res_model", "res_id")
    def _check_values(self) -> None:
        for scenario in self:
            request = (scenario.request or "").strip()
            if scenario.is_unattended and scenario.task_id.agent_id != scenario.agent_id:
                raise ValidationError(_("A scenario for an unattended agent needs one of that agent's tasks."))
            if not scenario.is_unattended and not (request and scenario.user_id):
                raise ValidationError(_("A scenario for the chat needs a request and a user."))
            if max(len(request), len(scenario.background or "")) > MAX_MESSAGE_LENGTH:
                raise ValidationError(
                    _("A request, and its background, have at most %s characters.", MAX_MESSAGE_LENGTH)
                )
            if bool(scenario.res_id) != bool(scenario.res_model) or (scenario.res_model or self._name) not in self.env:
                raise ValidationError(_("A record is given by the technical name of an installed model, and an id."))

    @api.model_create_multi
    def create(self, vals_list: list[dict[str, Any]]) -> Any:
        return super().create(vals_list)._check_author()

    def write(self, vals: dict[str, Any]) -> Any:
        # Before it too: a run that is under way as another person reads its scenario later.
        self._check_author()
        result = super().write(vals)
        self._check_author()
        return result

    def _check_author(self) -> Any:
        """Checks would tell their author, bit by bit, what the user can read."""
        for_others = any(not each.is_unattended and each.user_id != self.env.user for each in self)
        if for_others and not self.env.is_system():
            raise AccessError(_("Only Settings users can write a scenario that chats as another person."))
        return self

    def action_run(self) -> dict[str, Any]:
        return self.suite_id.ensure_one()._start(self).get_formview_action()

    def _launch(self, suite: Any) -> Any:
        """The run gets its request at its first step, once its result is there to say what that is."""
        agent, task = self.agent_id, self.task_id
        env = rebuilt(self.env(user=(agent.user_id or self.user_id).id, context={}))
        if self.is_unattended:
            values = {"task_id": task.id, "deadline": task._deadline(), "stops": task.stops}
        else:
            # Its author reads the transcript, as a supervisor would.
            values = {"supervisor_id": self.write_uid.has_group("base.group_system") and self.write_uid.id}
        return env["ai.run"]._launch(agent, "", provider=suite.provider_id, place=SCENARIO, is_rehearsal=True, **values)

    def _place(self) -> Place:
        return Place.CHAT if not self.is_unattended else Place.ITEM if self.res_id else Place.TASK

    def _all_asked(self) -> str:
        """An answer may repeat what stands in this."""
        instruction = self.task_id._for_each_record() if self._place() is Place.ITEM else self.task_id.instruction
        return "\n".join(filter(None, (self.background, (self.request or "").strip() or instruction)))

    def _briefing(self, env: api.Environment) -> tuple[str, str, Any]:
        """As a work item's."""
        request, background = (self.request or "").strip(), self.background or ""
        if self._place() is not Place.ITEM:
            return request or self.task_id.instruction, background, ()
        about, files = self.env["ai.work.item"]._about(env, self.res_model, self.res_id)
        return request or self.task_id._for_each_record(), f"{about} {background}".strip(), files
