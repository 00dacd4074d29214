import re
from typing import Any

from odoo import _, api, fields, models
from odoo.exceptions import ValidationError

from .. import compat
from ..gate.policy.rules import Unevaluable
from ..gate.verdict import Operation
from ..gate.writes.checks import conditions
from ..runner.marking import names as answer_names
from ..runner.marking.numbers import PLAIN
from .ai_change_kind_mixin import OPERATIONS

TOOL, TEXT, NUMBER, NAME, SAYS_NO = "tool", "text", "number", "name", "says_no"
CHANGE, OTHER_CHANGE = "change", "other_change"
CHANGES = [(CHANGE, "Any Change"), *OPERATIONS]
KINDS = [
    *CHANGES,
    (OTHER_CHANGE, "Any Other Change"),
    (TOOL, "Call of a Tool"),
    (TEXT, "Text in the Answer"),
    (NUMBER, "Number in the Answer"),
    (NAME, "Name in the Answer"),
    (SAYS_NO, "Answer That It Cannot"),
]
#: The kinds that can have a condition, and a count.
COUNTED = (Operation.CREATE, Operation.WRITE)


class AiScenarioCheck(models.Model):
    """One thing that must hold. `ai_scenario_check_judging.py` finds out whether it does."""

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
    condition = fields.Char(
        help="A changed record must match it, as the rehearsal has left it. "
        "For a name, it says which records' names would be wrong answers."
    )
    record_count = fields.Integer(
        "Number of Records", help="Exactly so many changed records must match. 0 means one or more.", **compat.NO_TOTAL
    )
    field_name = fields.Char(
        "Compared with Field", help="The technical name of a text field, such as email. Empty means the records' names."
    )

    @api.depends("expectation", "kind", "model_name", "value", "condition", "record_count")
    def _compute_display_name(self) -> None:
        labels = dict(self._fields["kind"]._description_selection(self.env))
        for check in self:
            words = (check.model_name, check.value and f"“{check.value}”", conditions.cleaned(check.condition))
            count = check.record_count and f"× {check.record_count}"
            check.display_name = " ".join(filter(None, (labels.get(check.kind), *words, count)))

    @api.onchange("kind")
    def _onchange_kind(self) -> None:
        """What the form hides for this kind must not stay behind."""
        if self.kind not in COUNTED:
            self.update({"record_count": 0, "condition": False})
        if self.kind in (OTHER_CHANGE, SAYS_NO):
            self.update({"value": False, "model_id": False, "model_name": False})
        if self.kind == OTHER_CHANGE:
            self.expectation = "forbidden"

    @api.constrains("kind", "model_name", "value", "condition", "record_count", "field_name")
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
        if self.record_count and (self.record_count < 0 or self.kind not in COUNTED):
            return str(_("Only a check of a create or an update can have a number of records, which is above 0."))
        names = self._names()
        if self.kind in (OTHER_CHANGE, SAYS_NO):
            return ""
        if self.kind == NUMBER:
            is_plain = PLAIN.fullmatch((self.value or "").strip())
            return "" if is_plain else _("Write the number with digits and a decimal point only, such as 1234.50.")
        if self.kind == TOOL:
            known = {tool.name for tool in self.env["ai.gate"]._get_tools()}
            return "" if names and names <= known else _("There is no such tool.")
        if self.kind == TEXT:
            return "" if names else _("Give the text.")
        return self._fault_of_name() if self.kind == NAME else self._fault_of_change()

    def _fault_of_name(self) -> str:
        if not answer_names.key(self.value or ""):
            return str(_("Give the text."))
        if self.model_name not in self.env:
            return str(_("Give a model that is installed."))
        field = self.env[self.model_name]._fields.get(self._compared_field())
        if not field or field.type != "char":
            return str(_("Give a text field of the model to compare with."))
        return self._fault_of_condition()

    def _fault_of_change(self) -> str:
        condition, names = conditions.cleaned(self.condition), self._names()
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
        if condition and self.kind not in COUNTED:
            return str(_("Only a check of a create or an update can have a condition."))
        return self._fault_of_condition()

    def _fault_of_condition(self) -> str:
        try:
            conditions.check(self.env[self.model_name], conditions.cleaned(self.condition) or "[]")
        except Unevaluable as error:
            return str(_("The condition is not a usable domain: %s", error))
        return ""

    def _names(self) -> set[str]:
        return set(re.findall(r"[^\s,]+", self.value or ""))

    def _compared_field(self) -> str:
        return str(self.field_name or self.env[self.model_name]._rec_name or "display_name")
