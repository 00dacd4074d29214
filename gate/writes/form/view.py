"""A form view as the user gets it, and its expressions evaluated on a record."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import Any

from lxml import etree

from odoo import fields, models
from odoo.tools import safe_eval

from .... import compat

Node = Any


class FormView:
    def __init__(self, model: models.BaseModel, arch: Node) -> None:
        self.model = model
        self.arch = arch
        #: By field, in the order of the view. A field can stand in several places.
        self.nodes: dict[str, list[Node]] = defaultdict(list)
        for node in self.find("field"):
            if node.get("name") in model._fields:
                self.nodes[node.get("name")].append(node)
        self.nodes = dict(self.nodes)
        self._lines: dict[str, FormView] = {}

    @classmethod
    def of(cls, model: models.BaseModel, view_id: int | None = None, view_type: str = "form") -> "FormView":
        return cls(model, etree.fromstring(model.get_view(view_id, view_type)["arch"]))

    def find(self, tag: str) -> Iterator[Node]:
        """The view's own elements, without those in the views of its lines."""
        depth = int(self.arch.xpath("count(ancestor::field)"))
        return iter(self.arch.xpath(f".//{tag}[count(ancestor::field) = {depth}]"))

    def lines(self, name: str) -> "FormView":
        """The view in which a line of this one2many is edited: the list if that is editable, and else the form."""
        if name not in self._lines:
            lines = self.model.env[self.model._fields[name].comodel_name]
            nodes = self.nodes.get(name, ())
            # A field that stands in two places is often a plain list in one of them.
            inline = {view.tag: view for node in reversed(nodes) for view in node}
            refs = {key: value for node in nodes for key, value in lines.env["ir.ui.view"]._get_view_refs(node).items()}
            listed = inline.get(compat.LIST)
            if listed is None and nodes and "form" not in inline:
                listed = FormView.of(lines.with_context(**refs), view_type=compat.LIST).arch
            arch = listed if listed is not None and listed.get("editable") else inline.get("form")
            self._lines[name] = FormView(lines, FormView.of(lines.with_context(**refs)).arch if arch is None else arch)
        return self._lines[name]

    @cached_property
    def triggers(self) -> dict[str, list[str]]:
        """By field: those with an onchange method among itself and the fields that are computed from it."""
        model, found = self.model, {}
        with_method = [model._fields[name] for name in self.nodes if model._onchange_methods.get(name)]
        for field in map(model._fields.get, self.nodes):
            reached = {field, *model.pool.get_dependent_fields(field.base_field)}
            if names := [each.name for each in with_method if each in reached]:
                found[field.name] = names
        return found


class FormRecord:
    """A record in a view. It may be one that `new` made, with values that are not saved."""

    def __init__(self, view: FormView, record: models.BaseModel, parent: "FormRecord | None" = None) -> None:
        self.view = view
        self.record = record
        self.parent = parent
        self._unsaved: dict[str, Any] = {}

    @classmethod
    def unsaved(
        cls, view: FormView, id_: int | None, values: dict[str, Any], parent: "FormRecord | None" = None
    ) -> "FormRecord":
        """A record that only the cache holds. It has these values, over those of the record with this id, if any."""
        form = cls(view, view.model.new(origin=view.model.browse(id_)) if id_ else view.model.new(values), parent)
        form._unsaved = dict(values)
        if id_:
            form.reset()
        return form

    def set(self, name: str, value: Any) -> None:
        self.record[name] = self._unsaved[name] = value

    def reset(self) -> None:
        """All unsaved forms of one record share their place in the cache, so another may have left values there."""
        for link in self.record._inherits.values():
            # An inherited field has its value on an unsaved parent.
            self.record[link].invalidate_recordset(flush=False)
        self.record.invalidate_recordset(flush=False)
        self.record.update(self._unsaved)

    def duplicate(self) -> "FormRecord":
        """Another unsaved form with the same values. If the record is saved, `reset` this one afterwards."""
        return self.unsaved(self.view, self.record._origin.id, self._unsaved, self.parent)

    def line(self, name: str, id_: int | None, values: dict[str, Any]) -> "FormRecord":
        """An unsaved line of this one2many."""
        inverse = self.record._fields[name].inverse_name
        link = {inverse: self.record} if inverse and self.view.lines(name).model._fields[inverse].relational else {}
        return self.unsaved(self.view.lines(name), id_, {**link, **values}, self)

    def is_invisible(self, node: Node) -> bool:
        inside = (each for each in (node, *node.iterancestors()) if each is node or each.tag != "field")
        return any(
            self.evaluate(each.get(name) or "0") for each in inside for name in ("invisible", "column_invisible")
        )

    def is_readonly(self, node: Node) -> bool:
        return bool(self.evaluate(node.get("readonly") or str(self.record._fields[node.get("name")].readonly)))

    def shown(self, name: str) -> list[Node]:
        return [node for node in self.view.nodes.get(name, ()) if not self.is_invisible(node)]

    def saves(self, name: str) -> bool:
        """Whether the browser sends the field's value when the record is saved."""
        return any(node.get("force_save") or not self.is_readonly(node) for node in self.view.nodes.get(name, ()))

    def domains(self, name: str) -> list[list[Any]]:
        """What a person can choose from in this field: one domain for each place in which they can."""
        own = self.record._fields[name]._description_domain(self.record.env) or []
        written = [node.get("domain") or own for node in self.shown(name)] or [own]
        return [list(self._domain(each) if isinstance(each, str) else each) for each in written]

    def _domain(self, expression: str) -> Any:
        """Domains test the defaults that a menu gives, such as `default_move_type`. The record has those values."""
        root = self
        while root.parent:
            root = root.parent
        names = (name for name in re.findall(r"\bdefault_(\w+)", expression) if name in root.record._fields)
        defaults = {f"default_{name}": root._name(name) for name in names}
        return self.evaluate(expression, context={**defaults, **self.record.env.context})

    def field_context(self, name: str) -> dict[str, Any]:
        nodes = self.shown(name) or self.view.nodes.get(name, [])
        return dict(self.evaluate(nodes[0].get("context") or "{}")) if nodes else {}

    def evaluate(self, expression: str, **given: Any) -> Any:
        """As the browser does. Only the fields that the expression names are read."""
        expression = expression.strip()
        if expression in ("0", "1", "False", "True"):
            return expression in ("1", "True")
        return safe_eval.safe_eval(expression, {name: self._name(name) for name in _names_in(expression)} | given)

    def __getattr__(self, name: str) -> Any:
        """A field's value as expressions see it, which makes `parent.company_id` work."""
        if name not in self.record._fields:
            raise AttributeError(name)
        value, field = self.record[name], self.record._fields[name]
        if name == "id":
            return self.record._origin.id
        if field.relational:
            return value._origin.id if field.type == "many2one" else value._origin.ids
        return field.to_string(value) if value and field.type in ("date", "datetime") else value

    def _name(self, name: str) -> Any:
        if name in self.record._fields:
            return self.__getattr__(name)
        env, today = self.record.env, fields.Date.context_today(self.record)
        given = {
            "parent": self.parent,
            "context": dict(env.context),
            "uid": env.uid,
            "active_id": self.record._origin.id,
            "current_company_id": env.company.id,
            "current_date": today.isoformat(),
            "context_today": lambda: today,
            "datetime": safe_eval.datetime,
            "time": safe_eval.time,
            "relativedelta": safe_eval.dateutil.relativedelta.relativedelta,
            "bool": bool,
            "set": set,
        }
        return given.get(name, env.context.get(name, False))


@lru_cache(maxsize=4096)
def _names_in(expression: str) -> frozenset[str]:
    return frozenset(node.id for node in ast.walk(ast.parse(expression, mode="eval")) if isinstance(node, ast.Name))
