from typing import Any

from odoo import _, api, fields, models
from odoo.exceptions import UserError

from .. import compat


class AiRecordMixin(models.AbstractModel):
    """For rows about a record of any model. Its name shows only to those who may read it."""

    _name = "ai.record.mixin"
    _description = "AI Gate Record Reference"

    res_model = fields.Char("Model", required=True, readonly=True)
    res_id = fields.Integer("Record ID", required=True, readonly=True, **compat.NO_TOTAL)

    @api.depends_context("uid")
    def _compute_display_name(self) -> None:
        for name, rows in self.grouped("res_model").items():
            names = {record.id: record.display_name for record in rows._readable_records() or ()}
            label = self.env["ir.model"]._get(name).name or name
            for row in rows:
                row.display_name = names.get(row.res_id) or f"{label} #{row.res_id}"

    def action_open_record(self) -> dict[str, Any]:
        if not self.ensure_one()._readable_records():
            raise UserError(_("This record was deleted, or you may not see it."))
        view = {"type": "ir.actions.act_window", "views": [(False, "form")]}
        return {**view, "res_model": self.res_model, "res_id": self.res_id}

    def _readable_records(self) -> Any:
        """For rows about one model. Odoo computes a link's name in sudo, so that is taken off."""
        model = self.env(su=False).get(self[:1].res_model)
        if model is None or not compat.has_model_access(model, "read"):
            return None
        return model.with_context(active_test=False).search([("id", "in", self.mapped("res_id"))])
