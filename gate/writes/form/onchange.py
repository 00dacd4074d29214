"""Running a form's onchanges on a write, to find what they would fill in.

The ORM works out defaults and computed fields by itself. So a value counts as filled in only if the form has it and an
unsaved record with the same values, which runs no onchange, does not. `computed` has the exceptions.
"""

from collections.abc import Collection, Mapping
from dataclasses import replace
from datetime import timedelta
from functools import partial
from typing import Any

import psycopg2

from odoo import Command, fields, models

from ...inputs import writable
from ...verdict import Failed, Operation
from ..request import WriteRequest, lines_in
from ..sandbox.sandbox import current
from .computed import ComputedFields
from .view import FormRecord, FormView

Values = dict[str, Any]
#: The form and the unsaved record each read the clock for themselves.
SAME_MOMENT = timedelta(minutes=1)


class Onchanges:
    """Use it inside a sandbox, since an onchange is free to write."""

    def __init__(self, form_only_fields: Mapping[str, Collection[str]]) -> None:
        self._computed = ComputedFields(form_only_fields)
        #: What the form would have told the person.
        self.warnings: list[str] = []
        #: By view and context: what a new form holds before anything is typed.
        self._blank: dict[tuple[FormView, str], Values] = {}
        self._defaults: dict[FormView, tuple[str, ...]] = {}
        self._specs: dict[FormView, Values] = {}

    def fill(self, request: WriteRequest, view: FormView) -> WriteRequest:
        """The request with what the form fills in. An update becomes a batch if that differs between its records."""
        if request.rows or len(request.ids) > 1:
            rows = request.rows or [replace(request, ids=(id_,)) for id_ in request.ids]
            filled = [self.fill(row, view) for row in rows]
            return replace(request, rows=tuple(filled)) if request.rows else WriteRequest.batch(filled).merged()
        if request.copy_of and request.values:
            # The copy is a draft, so its form may let a person change what the original's does not.
            draft = replace(request, copy_of=view.model.browse(request.copy_of).copy().id)
            return replace(self._fill(draft, view, None, {}), copy_of=request.copy_of)
        if request.operation is Operation.CREATE and not request.copy_of:
            request = replace(request, defaults=self._defaults_sent(view))
        return self._fill(request, view, None, {})

    def _defaults_sent(self, view: FormView) -> tuple[str, ...]:
        if view not in self._defaults:
            names = [name for name in self._spec(view) if not view.model._fields[name].compute]
            defaults = view.model.default_get(names)
            self._defaults[view] = tuple(name for name in names if defaults.get(name))
        return self._defaults[view]

    def _fill(
        self, request: WriteRequest, view: FormView, line_of: tuple[FormRecord, str] | None, link: Values
    ) -> WriteRequest:
        """For a line, `link` holds its parent's values, under the field that points to the parent."""
        if request.operation not in (Operation.CREATE, Operation.WRITE) or request.command:
            return request
        id_ = request.copy_of or next(iter(request.ids), None)
        asked = _without_lines(request.values)
        with_lines = [name for name in view.nodes if name in request.values and request.nested(name)]
        filled = {} if id_ else {**self._blank_form(view, line_of, link)}
        values = {**filled, **request.values}
        if with_lines or view.triggers.keys() & asked:
            form = _unsaved(view, line_of, id_, _without_lines(values))
            filled |= self._typed(form, {**_orm(filled), **link}, asked)
            values = {**filled, **request.values}
            for name in with_lines:
                lines = self._lines(request, form, name, {**_without_lines(values), "id": id_ or False})
                values[name] = [*filled.get(name, ()), *lines]
                if view.model._onchange_methods.get(name):
                    more = self._typed(form, {**_without_lines(values), **link}, _orm({name: values[name]}))
                    filled, values = filled | more, values | {key: more[key] for key in more.keys() - request.values}
        earlier = {name: value for name, value in _without_lines(values).items() if name not in asked}
        values |= self._computed.values(view, id_, earlier, asked, partial(_unsaved, view, line_of, id_))
        if request.copy_of:
            # The onchanges ran on a copy that is rolled back, so the real one will have other lines.
            values = {
                name: value
                for name, value in values.items()
                if name in request.values or name in _without_lines(values)
            }
        return replace(request, values=values, filled=frozenset(values.keys() - request.values.keys()))

    def _lines(self, request: WriteRequest, form: FormRecord, name: str, parent_values: Values) -> list[Any]:
        field = form.record._fields[name]
        if field.type != "one2many" or not field.inverse_name:
            return list(request.values[name])
        view, link = form.view.lines(name), {field.inverse_name: parent_values}
        return [self._fill(line, view, (form, name), link) for line in request.nested(name)]

    def _blank_form(self, view: FormView, line_of: tuple[FormRecord, str] | None, link: Values) -> Values:
        """What opening a new form fills in: the defaults of a line's context, and what onchanges make of defaults."""
        context = line_of[0].field_context(line_of[1]) if line_of else {}
        # An unsaved parent may not have its own value yet, and the line's own default is better than none.
        required = (
            {f"default_{name}" for name, field in view.model._fields.items() if field.required} if context else ()
        )
        context = {key: value for key, value in context.items() if value or key not in required}
        key = (view, repr([context, link]))
        if key not in self._blank:
            model, spec = view.model.with_context(**context), self._spec(view)
            defaults = model.default_get([name for name in spec if name not in link])
            plain = {name: value for name, value in defaults.items() if f"default_{name}" not in context}
            values = {name: defaults[name] for name in defaults.keys() - plain.keys()}
            if any(model._onchange_methods.get(name) for name in spec):
                # Nothing is chosen yet, so a warning would be about nothing that was asked for.
                values |= model.onchange({**defaults, **link}, [], spec)["value"]
                values = {
                    name: value for name, value in values.items() if not _is_x2many(model, name) or name not in defaults
                }
            form = _unsaved(view, line_of, None, plain)
            values = {name: values[name] for name in values.keys() - link.keys()}
            # A line's default is sent where the field is computed from its parent's own, as a sub-task's project is.
            # That can depend on the order in which fields are computed, so the unsaved record does not tell.
            handed_down = (name for name in values if context.get(f"default_{name}") and model._fields[name].recursive)
            self._blank[key] = self._differences(form, values) | {name: values[name] for name in handed_down}
        return self._blank[key]

    def _typed(self, form: FormRecord, earlier: Values, asked: Values) -> Values:
        """What typing `asked` fills in. An onchange may not overrule what was asked for, but it may reject it."""
        view, record = form.view, form.record._origin
        # A read-only field, such as an invoice's type, is there before anything is typed.
        typed = (name for name in view.nodes if name in asked and not record._fields[name].readonly)
        names = [name for name in typed if name in view.triggers]
        has_lines = any(record._fields[name].type == "one2many" for name in (*earlier, *asked))
        if not names or (not has_lines and _does_nothing(form, names)):
            return {}
        found: Values = {}
        for _pass in range(2):
            result = record.onchange({**earlier, **asked}, names, self._spec(view))
            changed = result["value"]
            if warning := " ".join(str(result.get("warning", {}).get("message") or "").split()):
                if any(changed.get(name) is False and asked[name] for name in asked):
                    raise Failed("odoo_error", warning)
                self.warnings.append(warning)
            found |= {name: value for name, value in changed.items() if name not in asked}
            # Whatever followed from an overruled value has to follow again, from the one that was asked for.
            if not (found and len(names) > 1 and (names := [name for name in names if name in changed])):
                break
        if found and record:
            # The onchange used the same place in the cache.
            form.reset()
        return self._differences(form, found)

    def _differences(self, form: FormRecord, values: Values) -> Values:
        """Those of the form's values that the ORM would not come to by itself. The unsaved record takes them on."""
        record, found = form.record, {}
        known = [record._fields[name] for name in form.view.nodes if name in values and _is_saved(record._fields[name])]
        # `create` takes a computed field's default, where the unsaved record computes it.
        defaults = {} if record._origin else self._computed.defaults(form.view)
        # The computed fields last, since they follow the others.
        for field in sorted(known, key=lambda field: bool(field.compute)):
            value = values[field.name]
            if field.type == "one2many":
                if lines := self._line_differences(form, field, value or []):
                    found[field.name] = lines
                continue
            if field.type == "many2many":
                value = [Command.set(_linked_ids(record._origin[field.name].ids, value or []))]
            if not _holds(record.new(defaults) if field.name in defaults else record, field, value):
                found[field.name] = value
                form.set(field.name, value)
        return {name: value for name, value in found.items() if form.saves(name)}

    def _line_differences(self, form: FormRecord, field: fields.Field, commands: list[Any]) -> list[WriteRequest]:
        model, found = field.comodel_name, []
        for verb, id_, values in commands:
            ids = () if verb == Command.CREATE else (id_,)
            if verb == Command.DELETE and id_:
                found.append(WriteRequest(Operation.DELETE, model, ids, is_asked=False))
            elif verb == Command.CREATE or (verb == Command.UPDATE and id_):
                own = {name: value for name, value in values.items() if name != field.inverse_name}
                if own := self._differences(form.line(field.name, id_ if ids else None, {}), own):
                    operation = Operation.WRITE if ids else Operation.CREATE
                    found.append(WriteRequest(operation, model, ids, own, filled=frozenset(own), is_asked=False))
        return found

    def _spec(self, view: FormView, lines: bool = True) -> Values:
        """The fields that an onchange reports on. The rest of the view, such as its counters, would only cost time."""
        if view not in self._specs:
            spec: Values = {}
            for field in map(view.model._fields.get, view.nodes):
                if field.type == "one2many":
                    if lines and _is_saved(field) and not field.compute:
                        spec[field.name] = {"fields": self._spec(view.lines(field.name), lines=False)}
                elif _is_saved(field) or view.model._onchange_methods.get(field.name):
                    spec[field.name] = {}
            self._specs[view] = spec
        return self._specs[view]


def _does_nothing(form: FormRecord, typed: list[str]) -> bool:
    """Whether the onchange methods that these fields can set off neither set a value nor warn.

    Most do nothing, and trying them alone costs a fraction of Odoo's `onchange`, which computes the whole form twice.
    """
    if form.record._inherits:
        # A method could set a value on the parent record, where it would go unseen.
        return False
    tried, result = form.duplicate().record, {"warnings": set[Any]()}
    assignments = current.assignments
    try:
        for name in dict.fromkeys(name for each in typed for name in form.view.triggers[each]):
            tried._apply_onchange_methods(name, result)
        is_quiet = not result["warnings"]
    except psycopg2.Error:
        raise
    except Exception:
        # Odoo runs a computed field's method only if its value changes, and the method may count on that.
        is_quiet = False
    if is_quiet and assignments == current.assignments and not tried._origin:
        return True
    # Whatever they have read or set is in the cache. That includes what they read in sudo, and the form never shows.
    held = {name: tried[name] for name in tried._cache if name in form.view.nodes or not tried._fields[name].groups}
    lines = [value for name, value in held.items() if value and tried._fields[name].type == "one2many"]
    if tried._origin:
        for each in lines:
            each.filtered(lambda line: line._origin).invalidate_recordset(flush=False)
        form.reset()
    return is_quiet and not lines and all(form.record[name] == value for name, value in held.items())


def _is_saved(field: fields.Field) -> bool:
    kept = field.base_field.store or field.company_dependent or field.related
    return bool(kept and writable.on_create(field) and field.type != "properties")


def _is_x2many(model: models.BaseModel, name: str) -> bool:
    return model._fields[name].type in ("one2many", "many2many")


def _unsaved(view: FormView, line_of: tuple[FormRecord, str] | None, id_: int | None, values: Values) -> FormRecord:
    return line_of[0].line(line_of[1], id_, values) if line_of else FormRecord.unsaved(view, id_, values)


def _orm(values: Values) -> Values:
    return WriteRequest(Operation.WRITE, "", values=values).orm_values()


def _without_lines(values: Values) -> Values:
    return {name: value for name, value in values.items() if not lines_in(value)}


def _holds(record: models.BaseModel, field: fields.Field, value: Any) -> bool:
    held, given = record[field.name], field.convert_to_record(field.convert_to_cache(value, record), record)
    if field.type == "datetime" and held and given:
        return bool(abs(held - given) < SAME_MOMENT)
    return bool(held._origin == given._origin if field.relational else (held or False) == (given or False))


def _linked_ids(before: list[int], commands: list[Any]) -> list[int]:
    """An onchange reports links as changes to those that the form had."""
    gone = {id_ for verb, id_, *_rest in commands if verb in (Command.UNLINK, Command.DELETE)}
    added = [id_ for verb, id_, *_rest in commands if verb == Command.LINK]
    return list(dict.fromkeys(id_ for id_ in (*before, *added) if id_ not in gone))
