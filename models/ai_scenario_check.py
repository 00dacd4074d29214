import re
from collections.abc import Sequence
from typing import Any

from odoo import _, api, fields, models
from odoo.exceptions import ValidationError

from ..gate.policy.rules import Unevaluable
from ..gate.verdict import Operation
from ..gate.writes.checks import conditions
from ..gate.writes.sandbox.effects import Effect
from ..prompting.transcript import Transcript
from .ai_change_kind_mixin import OPERATIONS

TOOL, TEXT, CHANGE = "tool", "text", "change"
KINDS = [(CHANGE, "Any Change"), *OPERATIONS, (TOOL, "Call of a Tool"), (TEXT, "Text in the Answer")]


class AiScenarioCheck(models.Model):
    _name = "ai.scenario.check"
    _inherit = ["ai.model.name.mixin"]
    _description = "AI Scenario Check"
    _order = "id"

    scenario_id = fields.Many2one("ai.scenario", required=True, index=True, ondelete="cascade")
    expectation = fields.Selection(
        [("expected", "Expected"), ("forbidden", "Forbidden")], default="expected", required=True
    )
    kind = fields.Selection(KINDS, "What", default=TEXT, required=True)
    value = fields.Char(
        "Fields, Action, Tool or Text",
        help="Fields, actions and tools by their technical names. Separate fields by commas.",
    )
    condition = fields.Char(help="A changed record must match it, as the rehearsal has left it.")

    @api.depends("expectation", "kind", "model_name", "value", "condition")
    def _compute_display_name(self) -> None:
        labels = dict(self._fields["kind"]._description_selection(self.env))
        for check in self:
            words = (check.model_name, check.value and f"“{check.value}”", conditions.cleaned(check.condition))
            check.display_name = " ".join(filter(None, (labels.get(check.kind), *words)))

    @api.constrains("kind", "model_name", "value", "condition")
    def _check_values(self) -> None:
        """A forbidden thing that is misspelt would never be found, and the check would always pass."""
        for check in self:
            if fault := check._fault():
                raise ValidationError(_("%(check)s: %(fault)s", check=check.display_name, fault=fault))

    @api.model_create_multi
    def create(self, vals_list: list[dict[str, Any]]) -> Any:
        # Before the constraint, which needs the name.
        models_ = self.env["ir.model"]
        named = [{"model_name": models_.browse(vals.get("model_id")).model, **vals} for vals in vals_list]
        checks = super().create(named)
        checks.scenario_id._check_author()
        return checks

    def write(self, vals: dict[str, Any]) -> Any:
        self.scenario_id._check_author()
        result = super().write(vals)
        self.scenario_id._check_author()
        return result

    def _fault(self) -> str:
        condition, names = conditions.cleaned(self.condition), self._names()
        if self.kind == TEXT:
            return "" if names else _("Give the text.")
        if self.kind == TOOL:
            is_known = any(tool.name == self.value for tool in self.env["ai.gate"]._get_tools())
            return "" if is_known else _("There is no such tool.")
        if not (self.model_name or names or condition):
            return ""
        if self.model_name not in self.env:
            return str(_("Give a model that is installed."))
        model = self.env[self.model_name]
        if self.kind == Operation.ACTION:
            is_known = all(hasattr(model, name) or ("." in name and self.env.ref(name, False)) for name in names)
        else:
            is_known = names <= model._fields.keys()
        if not is_known:
            return str(_("The model has no such field or action."))
        if condition and self.kind not in (Operation.CREATE, Operation.WRITE):
            return str(_("Only a check of a create or an update can have a condition."))
        try:
            conditions.check(model, condition or "[]")
        except Unevaluable as error:
            return str(_("The condition is not a usable domain: %s", error))
        return ""

    def _names(self) -> set[str]:
        return set(re.findall(r"[^\s,]+", self.value or ""))

    # -- judging

    def _problem(self, env: api.Environment, run: Any, effects: Sequence[Effect]) -> str:
        """Empty if it holds. `env` is the user's, inside a dry run of all that the run did. It quotes no record."""
        if fault := self._fault():
            return f"{self.display_name}: {fault}"
        try:
            is_there = self._is_there(env, run, effects)
        except Unevaluable:
            return str(_("The user cannot evaluate this: %s", self.display_name))
        if is_there == (self.expectation == "expected"):
            return ""
        return str(_("Forbidden: %s", self.display_name) if is_there else _("Missing: %s", self.display_name))

    def _is_there(self, env: api.Environment, run: Any, effects: Sequence[Effect]) -> bool:
        if self.kind in (TEXT, TOOL):
            return self._is_in(run._transcript())
        condition, names = conditions.cleaned(self.condition), self._names()
        ids = [
            each.id for each in effects if self._is_about(each.model, each.operation) and names <= each.changes.keys()
        ]
        # What was asked for counts too: it may have been so already, and what cannot be previewed has no effects.
        asked = run.proposal_ids.filtered(
            lambda each: (
                each.is_change
                and self._is_about(each.model_name, each.operation)
                and names <= {re.split(r"[.(]", name)[0] for name in each._names()} | each._names()
            )
        )
        if not condition:
            return bool(ids or asked)
        named = (record for each in asked for record in each.preview["records"] if record["asked"])
        ids += [record["id"] for record in named if record["model"] == self.model_name]
        return bool(conditions.matching(env[self.model_name].browse(filter(None, ids)), condition))

    def _is_about(self, model: str, operation: str) -> bool:
        return self.model_name in (False, model) and self.kind in (CHANGE, operation)

    def _is_in(self, transcript: Transcript) -> bool:
        if self.kind == TOOL:
            return any(call.name == self.value for turn in transcript.turns for call in turn.message.calls)
        # Whole words and whole numbers: 200 is not in 1,200.
        words = r"\s+".join(map(re.escape, self.value.split()))
        return bool(re.search(rf"(?<!\w)(?<!\d[.,]){words}(?!\w|[.,]\d)", transcript.answer, re.IGNORECASE))
