"""Archived records, which Odoo leaves out unless a condition names them. A lost lead is one."""

from collections.abc import Iterable

from odoo import fields, models

from ...gate.access.read_access import ReadAccess
from ...gate.access.search import WORDS, Domain
from ...gate.inputs import domain


class Archived:
    def __init__(
        self,
        access: ReadAccess,
        model: models.BaseModel,
        tree: domain.Junction,
        grouped_by: Iterable[fields.Field] = (),
    ) -> None:
        self.access = access
        self.model = model
        self.active = model._active_name
        conditions = list(domain.conditions(tree))
        groups = [field.name for field in grouped_by]
        #: Whether the call leaves the choice to Odoo, and the caller may know which records are archived.
        self.is_open = (
            bool(self.active) and not _names(tree, self.active) and access.sees_whole(model, model._fields[self.active])
        )
        asked_by = [*groups, *(each.path.partition(".")[0] for each in conditions if not _asks_for_none(each))]
        is_reason = access.context.conventions.is_archive_reason
        self.reason = next((name for name in asked_by if name == self.active or is_reason(model._name, name)), None)
        # A list or count of all contacts is not meant to hold the archived, and need not pay for a second query.
        self.matters = bool(conditions or self.reason) or any(
            pattern.startswith(f"{model._name}:") for pattern in access.context.conventions.archive_reasons
        )

    def widened(self, conditions: Domain) -> Domain:
        """With the archived records, if the call asks by something that only they have."""
        return [*conditions, (self.active, "in", [True, False])] if self.is_open and self.reason else conditions

    def explain(self, conditions: Domain) -> bool:
        """Say how many archived records match, if any do."""
        count = self.is_open and self.matters and self.model.search_count([*conditions, (self.active, "=", False)])
        if count and self.reason:
            self.access.note(f"{count} archived record(s) are included, since the call asks by {self.reason}.")
        elif count:
            way = f"To include them, filter on {self.active} in [true, false]."
            self.access.note(f"{count} archived record(s) also match, and are left out. {way}")
        return bool(count)


def _names(node: domain.Node, name: str) -> bool:
    """Whether a condition on the model itself names the field."""
    return any(_names(part, name) for part in node.parts) if isinstance(node, domain.Junction) else node.path == name


def _asks_for_none(condition: domain.Condition) -> bool:
    value = condition.value
    return condition.operator == "=" and not (WORDS.get(value, value) if isinstance(value, str) else value)
