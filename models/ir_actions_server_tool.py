from typing import Any

from odoo import api, models

from ..settings import revise


class IrActionsServer(models.Model):
    """For an action that is offered as a tool."""

    _inherit = "ir.actions.server"  # pylint: disable=consider-merging-classes-inherited  # A file for each feature.

    def write(self, vals: dict[str, Any]) -> Any:
        if "model_id" in vals:
            # A tool's description names the model.
            revise(self.env)
        return super().write(vals)

    @api.model
    def _get_eval_context(self, action: Any = None) -> dict[str, Any]:
        """So that a tool's code can also run from the Action menu, where it gets no arguments."""
        return {"arguments": {}, **super()._get_eval_context(action)}
