from typing import Any

from odoo import api, models

from ..settings import revise


class AiConfigurationMixin(models.AbstractModel):
    """For what the gate decides by. It caches these records under the revision, which every change replaces."""

    _name = "ai.configuration.mixin"
    _description = "AI Gate Configuration"

    @api.model_create_multi
    def create(self, vals_list: list[dict[str, Any]]) -> Any:
        records = super().create(vals_list)
        revise(self.env)
        return records

    def write(self, vals: dict[str, Any]) -> Any:
        result = super().write(vals)
        revise(self.env)
        return result

    def unlink(self) -> Any:
        result = super().unlink()
        revise(self.env)
        return result

    @api.model
    def _in_force(self) -> Any:
        # sudo: the configuration binds every user, whether or not they may read it.
        model = self.env(context={"lang": self.env.lang}, su=True)[self._name]
        records = model.search([])  # pylint: disable=no-search-all  # All of it is needed, once for each revision.
        # A list of links may be cached as the user's rights filtered it, and an empty list means no limit.
        # Only those lists: a one2many would take its inverse along, and so empty a form that is not saved yet.
        records.invalidate_recordset([name for name, field in model._fields.items() if field.type == "many2many"])
        return records
