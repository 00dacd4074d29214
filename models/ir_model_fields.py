from typing import Any

from odoo import models, tools


class IrModelFields(models.Model):
    _inherit = "ir.model.fields"

    def unlink(self) -> Any:
        """A task that fills one of these goes with it. Its action would hold both back."""
        # Odoo still runs the addon's overrides while it is dropping the addon's own columns.
        if all(tools.sql.column_exists(self.env.cr, "ai_task", name) for name in ("field_id", "action_id")):
            self.env.flush_all()
            self.env.cr.execute("SELECT action_id FROM ai_task WHERE field_id = ANY(%s)", [self.ids])
            # sudo: the addon's own actions. This is rolled back unless the caller may delete the fields.
            self.env["ir.actions.server"].sudo().browse([id_ for (id_,) in self.env.cr.fetchall() if id_]).unlink()
        return super().unlink()
