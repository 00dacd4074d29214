"""The allowed actions, as they bind one caller."""

from collections.abc import Iterable, Sequence

from odoo import _, models

from ...api import Operation, ReadAccess, Refused
from ...gate.policy.actions import AllowedAction, is_business_method
from ...gate.policy.protected import Protection
from ...gate.policy.rules import Unevaluable
from ...gate.verdict import Missing
from ...gate.writes.checks import conditions
from ..dialogs.window import is_window_of


def can_be_allowed(model: models.BaseModel, method: str, protection: Protection) -> bool:
    return is_business_method(model, method) or (not model._transient and is_window_of(model, method, protection))


class AllowList:
    def __init__(self, access: ReadAccess) -> None:
        self.access = access
        self.env = access.env
        entries = self.env["ai.allowed.action"]._entries(access.context.settings.revision)
        self.entries = [entry for entry in entries if entry.group is None or entry.group in access.context.groups]

    def of(self, model: models.BaseModel, method: str) -> list[AllowedAction]:
        return [entry for entry in self.entries if (entry.model, entry.method) == (model._name, method)]

    def fitting(self, entries: Sequence[AllowedAction], records: models.BaseModel) -> AllowedAction:
        """The first of these entries for one method whose condition all the records meet. Raises if there is none."""
        if entry := next((entry for entry in entries if self._holds(entry, records)), None):
            return entry
        words = {"method": entries[0].method, "terms": "; ".join(entry.condition or "" for entry in entries)}
        raise Refused("action_not_allowed", _("%(method)s is allowed only on records that match %(terms)s.", **words))

    def _holds(self, entry: AllowedAction, records: models.BaseModel) -> bool:
        if entry.condition and not records._transient:
            self.access.findings.conditions.append((records, entry.condition))
        try:
            return not entry.condition or conditions.matching(records, entry.condition) == set(records.ids)
        except Unevaluable:
            raise Refused(
                "action_not_allowed", _("The condition of this allowed action cannot be evaluated.")
            ) from None

    def refusal(self, buttons: Sequence[tuple[str, str]], keywords: Iterable[str] = ()) -> Refused:
        """For buttons that could be allowed and are not, each as a model's name and a method."""
        names = [f"{model}.{method}" if method.isidentifier() else f"{method} ({model})" for model, method in buttons]
        message = (
            _("%s is not an allowed action. An AI administrator can add it under Allowed Actions.", names[0])
            if len(names) == 1
            else _(
                "%s are not allowed actions. An AI administrator can add them under Allowed Actions.", ", ".join(names)
            )
        )
        missing = [Missing(model, Operation.ACTION, method, keywords=tuple(keywords)) for model, method in buttons]
        return Refused("action_not_allowed", message + self._others(buttons[0][0]), missing=missing)

    def impossible(self, model: str) -> Refused:
        message = _("This method is not a business action of %s, and cannot be allowed.", model)
        return Refused("action_not_allowed", message + self._others(model))

    def _others(self, model: str) -> str:
        methods = sorted({entry.method for entry in self.entries if entry.model == model})
        return " " + _("Allowed here: %s.", ", ".join(methods)) if methods else ""
