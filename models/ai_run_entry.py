from typing import Any, NoReturn

from odoo import _, fields, models
from odoo.exceptions import UserError

from ..prompting.transcript import CLOSING, ERROR, REPLY, REQUEST, RESULT, STARTED


class AiRunEntry(models.Model):
    """All the words of a run are here, where one record rule keeps them to their owner."""

    _name = "ai.run.entry"
    _description = "AI Transcript Entry"
    _order = "id"

    run_id = fields.Many2one("ai.run", required=True, readonly=True, index=True, ondelete="cascade")
    kind = fields.Selection(
        [
            (REQUEST, "Request"),
            (REPLY, "Reply"),
            (STARTED, "Outside Call Started"),
            (RESULT, "Tool Result"),
            (CLOSING, "End of Tool Calls"),
            (ERROR, "Error"),
        ],
        required=True,
        readonly=True,
    )
    payload = fields.Text(required=True, readonly=True)

    # pylint: disable-next=method-required-super
    def write(self, vals: dict[str, Any]) -> NoReturn:
        raise UserError(_("A transcript cannot be changed."))
