"""What is closed for lack of an allow, while the setting Read Only What Rules Allow is on."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from odoo import _, fields, models

from ..context import CallContext
from ..verdict import Missing, Operation, Refused

#: An amount means nothing without its currency or unit, so these show wherever they are copied from.
UNITS = ("res.currency", "uom.uom")


class ReadAllows:
    def __init__(self, call_context: CallContext) -> None:
        self.context = call_context
        self.env = call_context.env
        self.are_needed = call_context.policy.reading_needs_allow

    def is_needed_for(self, model: str) -> bool:
        """No rule opens protected data or a wizard, so what shows of them follows the record that they are about."""
        protection = self.context.protection
        return self.are_needed and not (
            protection.is_reference(model) or protection.model_kind(model) or self.env[model]._transient
        )

    def lacking_in(self, model: str) -> frozenset[int]:
        """The companies whose records of this model no rule opens."""
        if not self.is_needed_for(model):
            return frozenset()
        allowed = {rule.company for rule in self.context.policy.read_allows(model)}
        return frozenset() if None in allowed else self._companies - allowed

    def is_closed(self, model: str) -> bool:
        """In any enabled company. That counts for a linked record, whose company no domain on the link can tell."""
        return not self.lacking_in(model).isdisjoint(self.context.companies)

    @cached_property
    def closed(self) -> list[str]:
        return list(filter(self.is_closed, self.env.registry)) if self.are_needed else []

    @cached_property
    def _companies(self) -> frozenset[int]:
        # sudo: only the ids, which select the rules that apply.
        return frozenset(self.env["res.company"].sudo().with_context(active_test=False)._search([]))

    def closed_behind(self, model: models.BaseModel, field: fields.Field) -> list[str]:
        """The closed models whose records this field lists, or whose values it copies."""
        if not self.are_needed or (field.type == "many2one" and field.comodel_name in UNITS):
            return []
        return [name for name in dict.fromkeys(_behind(model, field)) if name != model._name and self.is_closed(name)]

    def refusal(self, names: Iterable[str], about: str = "") -> Refused:
        """It is no offence. `about` says what led to these models, if the call did not name them."""
        names = list(names)
        labels = ", ".join(f"{self.env['ir.model']._get(name).name} ({name})" for name in names)
        rules = "; ".join(_("perm_read = allow on %s (Read: Allow)", name) for name in names)
        parts = (
            about,
            _("The AI policy does not open %s for reading.", labels),
            _("An AI administrator can open it in the Access Policy, with: %s.", rules),
        )
        missing = [Missing(name, Operation.READ) for name in names]
        return Refused("policy", " ".join(filter(None, parts)), missing=missing)


def _behind(model: models.BaseModel, field: fields.Field) -> Iterator[str]:
    if field.inherited:
        # What a record inherits is its own, as a variant's name is.
        yield from _behind(model.env[field.related_field.model_name], field.related_field)
        return
    if field.type in ("one2many", "many2many"):
        yield field.comodel_name
    owner = model
    for place, name in enumerate(field.related.split(".") if field.related else ()):
        if place:
            yield owner._name
        step = owner._fields[name]
        yield from _behind(owner, step)
        owner = model.env[step.comodel_name] if step.relational else owner
