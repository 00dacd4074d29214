"""Taking a customization back: what stands in the way, what is lost, and the removal itself."""

import re
from typing import Any

from odoo import _
from odoo.tools import SQL

from ..gate.calls.card import Card
from ..gate.verdict import Failed
from . import views
from .draft import lineage, require_settings
from .references import References

#: What an empty column holds, besides NULL.
EMPTY = {"boolean": "false", "integer": "0", "float": "0", "monetary": "0", "char": "''", "text": "''"}


class Removal:
    def __init__(self, customization: Any) -> None:
        """With the rights of the user who undoes it."""
        self.customization = customization
        self.env = customization.env
        require_settings(self.env)

    def card(self) -> Card:
        """Raises unless it can be undone now."""
        customization = self.customization
        if customization.state != "applied":
            raise Failed("not_found", _("This customization has been undone already."))
        if later := self._dependents():
            raise Failed("depended_on", _("These depend on it, and must go first: %s.", "; ".join(later)))
        details = [(_("Undo"), customization.name)]
        if count := self.lost():
            lost = _("%s records", count) if customization.custom_model_id else _("The values of %s records", count)
            details.append((_("Deleted for good"), lost))
        details += self.also_deleted()
        return Card(_("Undo a customization"), tuple(details), rests_on=customization.id)

    def _dependents(self) -> list[str]:
        own = self.customization
        others = own.search([("state", "=", "applied"), ("id", "!=", own.id)], order="id desc")
        fields, screens = self._fields_in_need(), self._views_in_need()
        later = others.filtered(
            lambda each: (
                (each.id > own.id and set(each.uses or ()) & set(own.provides or ())) or each.view_ids & screens
            )
        )
        by_hand = (fields - later.field_id).filtered(lambda field: field.model_id not in later.custom_model_id)
        return [
            *(f"{each.name} (#{each.id})" for each in later),
            *(f"{field.model}.{field.name}" for field in by_hand),
            *(screens - later.view_ids).mapped("name"),
            *(self._references().dependents() if own.field_id else ()),
        ]

    def _references(self) -> References:
        return References(self.env, self.customization.model_name, self.customization.field_id.name)

    def _saved(self) -> tuple[Any, Any]:
        """Everyone's saved filters, and the columns of export templates, that would fail without it."""
        own, filters, lines = self.customization, self.env["ir.filters"], self.env["ir.exports.line"]
        if own.field_id:
            return self._references().filters(), self._references().export_lines()
        if own.custom_model_id:
            return filters.with_context(active_test=False).search([("model_id", "=", own.model_name)]), lines
        return filters, lines

    def also_deleted(self) -> list[tuple[str, str]]:
        filters, lines = self._saved()
        named = {_("Saved filters that are deleted"): filters, _("Export templates that lose it"): lines.export_id}
        return [(label, ", ".join(records.mapped("name"))) for label, records in named.items() if records]

    def _fields_in_need(self) -> Any:
        """Odoo would delete a model's fields and those that link to it along with it, whoever made them."""
        own, fields = self.customization, self.env["ir.model.fields"]
        if not own.custom_model_id:
            return fields
        made = ["x_name", *(each["name"] for each in own.spec["fields"])]
        found = fields.search(
            [("state", "=", "manual"), "|", ("relation", "=", own.model_name), ("model", "=", own.model_name)]
        )
        return found.filtered(lambda field: field.model != own.model_name or field.name not in made)

    def _views_in_need(self) -> Any:
        own, every = self.customization, self.env["ir.ui.view"].with_context(active_test=False)
        if own.custom_model_id:
            return every.search([("model", "=", own.model_name)]) - own.view_ids
        if name := own.field_id.name:
            return every.search([("arch_db", "like", name)]).filtered(
                lambda view: own.model_name in lineage(self.env, view.model) and re.search(rf"\b{name}\b", view.arch)
            )
        children = own.view_ids.with_context(active_test=False).inherit_children_ids
        return children.union(*(each for view in own.view_ids for each in views.stranded(view)))

    def lost(self) -> int:
        """In SQL: what is dropped is dropped for all companies, and for archived records too."""
        own = self.customization
        if not own.custom_model_id and not own.field_id:
            return 0
        self.env.flush_all()
        model = self.env[own.model_name]
        field, table = model._fields.get(own.field_id.name), SQL.identifier(model._table)
        if field is None:
            query = SQL("SELECT count(*) FROM %s", table)
        elif field.type == "one2many":
            return 0
        elif field.type == "many2many":
            query = SQL(
                "SELECT count(DISTINCT %s) FROM %s", SQL.identifier(field.column1), SQL.identifier(field.relation)
            )
        elif not field.column_type:
            query = SQL(
                "SELECT count(*) FROM ir_attachment WHERE res_model = %s AND res_field = %s", model._name, field.name
            )
        else:
            empty = SQL(EMPTY.get(field.type, "NULL"))
            query = SQL("SELECT count(NULLIF(%s, %s)) FROM %s", SQL.identifier(field.name), empty, table)
        self.env.cr.execute(query)
        return int(self.env.cr.fetchone()[0])

    def perform(self) -> None:
        own = self.customization
        menu, action, made, field, model = own.menu_id, own.action_id, own.view_ids, own.field_id, own.custom_model_id
        if field or model:
            of_field = (
                ["|", ("res_field", "=", False), ("res_field", "!=", False)]
                if model
                else [("res_field", "=", field.name)]
            )
            self.env["ir.attachment"].search([("res_model", "=", own.model_name), *of_field]).unlink()
        # Left to the model's own removal, lines would keep their link from going, and tags their tables.
        lines = model.field_id.filtered(lambda each: each.ttype.endswith("2many") and each.state == "manual")
        for records in (*filter(None, self._saved()), menu, action, made, lines, field, model):
            records.unlink()
