"""The computed fields that a form recomputes, and that the ORM's `create` or `write` would leave as they are."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from odoo import fields, models

from .view import FormRecord, FormView

Values = dict[str, Any]


class ComputedFields:
    """There are three kinds.

    - `create` prefers a field's default to its compute method. So a service would be billed on receipt, like goods.
    - Giving one field skips all that share its compute method. So a lead with a city would lack its customer's street.
    - Some work only in a form, for a reason that their definition does not show. `form_only` names these, by model.
    """

    def __init__(self, form_only: Mapping[str, Collection[str]]) -> None:
        self._form_only = form_only
        self._computed: dict[FormView, list[fields.Field]] = {}
        self._defaults: dict[FormView, Values] = {}
        self._skipped_for: dict[tuple[FormView, bool, tuple[str, ...]], list[fields.Field]] = {}

    def values(
        self, view: FormView, id_: int | None, earlier: Values, asked: Values, open_form: Callable[[Values], FormRecord]
    ) -> Values:
        """Those that change when `asked` is typed into a form that holds `earlier`, with their new values."""
        defaults = {} if id_ else self.defaults(view)
        key = (view, bool(id_), tuple({**earlier, **asked}))
        if key not in self._skipped_for:
            self._skipped_for[key] = self._skipped(*key, defaults)
        if not (skipped := self._skipped_for[key]):
            return {}
        form = open_form({**defaults, **earlier})
        record, saved = form.record, form.record._origin
        before = {field: _value(saved, field) if id_ else defaults.get(field.name) or False for field in skipped}
        # The computed fields last, or the others would have them recomputed.
        for name in sorted(asked, key=lambda name: bool(record._fields[name].base_field.compute)):
            field = record._fields[name]
            if field.base_field.compute or field.type == "many2many" or _value(record, field) != asked[name]:
                form.set(name, asked[name])
        after = {field: _value(record, field) for field in skipped}
        return {
            field.name: value for field, value in after.items() if value != before[field] and form.saves(field.name)
        }

    def _skipped(self, view: FormView, is_update: bool, given: Collection[str], defaults: Values) -> list[fields.Field]:
        model, pool = view.model, view.model.pool
        typed = [model._fields[name].base_field for name in given]
        together = {each for field in typed if field.compute and field.store for each in pool.field_computed[field]}
        special = {*self._form_only.get(model._name, ()), *defaults}
        found = []
        for field in self._computed_in(view):
            base = field.base_field
            if field.name in given or not (base in together or field.name in special):
                continue
            if not is_update and base in together and field.name not in defaults:
                # A new record has no value yet, whatever is typed. `create` does fill in a precomputed one.
                if not base.precompute:
                    found.append(field)
            elif any(base in pool.get_dependent_fields(each) for each in typed):
                found.append(field)
        return found

    def _computed_in(self, view: FormView) -> list[fields.Field]:
        if view not in self._computed:
            named = self._form_only.get(view.model._name, ())
            shown = (view.model._fields[name] for name in view.nodes)
            self._computed[view] = [field for field in shown if field.name in named or _is_stored_and_computed(field)]
        return self._computed[view]

    def defaults(self, view: FormView) -> Values:
        """What `create` gives these fields in place of computing them."""
        if view not in self._defaults:
            names = [field.name for field in self._computed_in(view) if field.base_field.store]
            self._defaults[view] = view.model.default_get(names)
        return self._defaults[view]


def _is_stored_and_computed(field: fields.Field) -> bool:
    base = field.base_field
    is_plain = field.type not in ("one2many", "many2many", "properties")
    return bool(is_plain and base.compute and base.store and not base.related)


def _value(record: models.BaseModel, field: fields.Field) -> Any:
    value = record[field.name]
    return (value._origin.id if field.type == "many2one" else value) or False
