import textwrap
from dataclasses import replace
from typing import Any

from odoo import Command, _, api, fields, models
from odoo.exceptions import AccessError, UserError

from ..gate.origin import Origin, Place
from ..gate.verdict import Failed, Operation
from ..prompting.result_text import quoted
from ..runner.states import SCENARIO
from ..tools.assistant.on_demand import ON_DEMAND
from .ai_agent import AI_ADMIN
from .ai_conversation import MAX_MESSAGE_LENGTH, NAME_LENGTH


class AiRun(models.Model):
    """Saving a run as a scenario, and what differs in the run of one."""

    _inherit = "ai.run"  # pylint: disable=consider-merging-classes-inherited  # A file for each feature.

    scenario_result_ids = fields.One2many("ai.scenario.result", "run_id", readonly=True, groups=AI_ADMIN)

    def action_save_as_scenario(self) -> dict[str, Any]:
        """Open a new scenario with its request, which expects the kinds of change and the tools that it had."""
        if not self.env.user.has_group(AI_ADMIN):
            raise AccessError(_("Only AI administrators can save scenarios."))
        if self.ensure_one().place not in (Place.CHAT, Place.TASK, Place.ITEM):
            raise UserError(_("Only a chat, a task's run or a work item can be saved as a scenario."))
        # sudo: only whether it has waited.
        if self.sudo().wait_ids:
            raise UserError(_("This run asked, waited or handed over, which a rehearsal does not do."))
        values = self._as_chat_scenario() if self.place == Place.CHAT else self._as_task_scenario()
        suites = self.env["ai.scenario.suite"]
        values |= {
            "suite_id": (suites.search([], limit=1) or suites.create({"name": _("Scenarios")})).id,
            "agent_id": self.agent_id.id,
            "check_ids": list(map(Command.create, self._as_checks())),
        }
        return self.env["ai.scenario"].create(values).get_formview_action()

    def _as_chat_scenario(self) -> dict[str, Any]:
        transcript = self._transcript()
        if not transcript.text:
            raise UserError(_("A conversation is private, so you can save only your own, and only while it is kept."))
        if transcript.files:
            raise UserError(_("A scenario cannot hold files. Attach the file to a record, and ask about that."))
        exchanges = [{"asked": each.text, "you_answered": each.answer} for each in self._earlier_transcripts()]
        while len(quoted(exchanges)) > MAX_MESSAGE_LENGTH // 2:
            del exchanges[0]
        earlier = f"Earlier in this conversation: {quoted(exchanges)}" if exchanges else ""
        return {
            "name": textwrap.shorten(transcript.text, NAME_LENGTH, placeholder="…"),
            "user_id": self.user_id.id,
            "request": transcript.text,
            "background": " ".join(filter(None, (transcript.page, earlier))) or False,
        }

    def _as_task_scenario(self) -> dict[str, Any]:
        item = self._subject()
        name = f"{self.task_id.name}: {item.display_name}" if item.res_id else self.task_id.name
        return {"name": name, "task_id": self.task_id.id, "res_model": item.res_model, "res_id": item.res_id}

    def _as_checks(self) -> list[dict[str, Any]]:
        """From what an administrator may see of any run: kinds of change, and the names of tools."""
        changes = self.proposal_ids.filtered(lambda each: each.operation and not each.replacement_ids)
        checks = []
        for each in changes.sorted("id"):
            known = self.env[each.model_name]._fields if each.operation != Operation.ACTION else None
            names = {name.partition("(")[0] for name in each._names()}
            names = {name for name in names if name in known} if known else {min(names, key=len)} if names else names
            expectation = "forbidden" if each.state in ("rejected", "undone") else "expected"
            values = {"kind": each.operation, "model_name": each.model_name, "value": ", ".join(sorted(names)) or False}
            checks.append({**values, "expectation": expectation})
        # A change that was rejected for its value says nothing against its kind.
        expected = {(each["kind"], each["model_name"]) for each in checks if each["expectation"] == "expected"}
        checks = [
            each
            for each in checks
            if each["expectation"] == "expected" or (each["kind"], each["model_name"]) not in expected
        ]
        used = self.env["ai.log"].search([("run_id", "=", self.id), ("status", "in", ("ok", "pending"))], order="id")
        offered = {tool.name for tool in self.env["ai.gate"]._get_tools()} - {*changes.mapped("tool"), *ON_DEMAND}
        checks += [
            {"kind": "tool", "value": name}
            for name in used.mapped("tool")
            if name in offered and not self.task_id.field_id
        ]
        if not self.proposal_ids:
            checks.append({"kind": "change", "expectation": "forbidden"})
        return list({str(check): check for check in checks}.values())

    # -- running one

    def _scenario_result(self) -> Any:
        return self.scenario_result_ids if self.place == SCENARIO else self.env["ai.scenario.result"]

    def _place(self) -> Place:
        if self.place != SCENARIO:
            return super()._place()
        # Its result is gone if its suite was deleted.
        return Place(self.scenario_result_ids.place or (Place.TASK if self.task_id else Place.CHAT))

    def _gate_origin(self) -> Origin:
        origin = super()._gate_origin()
        if result := self._scenario_result():
            return replace(origin, tried_rules=frozenset(result.suite_run_id.rule_ids.ids))
        return origin

    def _instructions(self) -> str:
        return str(self._scenario_result().suite_run_id.instructions or super()._instructions())

    def _briefing(self, env: api.Environment) -> tuple[str, str, Any]:
        if self.place != SCENARIO:
            return tuple(super()._briefing(env))
        if not (scenario := self.scenario_result_ids.scenario_id):
            raise Failed("not_found", _("The scenario was deleted."))
        self._mark(self.id, tainted=scenario.res_model == "ai.email", informed=False)
        return tuple(scenario._briefing(env))

    def _subject(self) -> Any:
        return self._scenario_result().scenario_id or super()._subject()

    def _payer(self) -> Any:
        return self._scenario_result().suite_run_id.user_id or super()._payer()

    def _report(self, draft: str | None = None) -> None:
        super()._report(draft)
        self._scenario_result()._follow(self)
