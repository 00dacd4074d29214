import base64
from typing import Any

from odoo import _, api, fields, models
from odoo.exceptions import UserError

from .. import compat
from ..customize.draft import Draft, Step
from ..customize.exchange import Reader
from ..gate.access.read_access import ReadAccess
from ..gate.environment import rebuilt
from ..gate.verdict import Denial


class AiCustomizationImport(models.TransientModel):
    """It also holds an export while that is downloaded."""

    _name = "ai.customization.import"
    _description = "Import AI Customizations"

    file = fields.Binary(attachment=False)
    filename = fields.Char()
    card = fields.Json("Preview", readonly=True)
    seal = fields.Char(readonly=True)

    @api.onchange("file")
    def _onchange_file(self) -> None:
        self.update({"card": False, "seal": False})

    def action_preview(self) -> dict[str, Any]:
        steps, known = self._steps()
        notes = (_("%s of its customizations are here already, and are left as they are.", known),) if known else ()
        card = self.env["ai.customization"]._card_of("", steps, notes)
        self.write({"card": {"preview": card.preview([])}, "seal": bool(steps) and card.fingerprint})
        dialog = {"type": "ir.actions.act_window", "name": _("Import Customizations"), "views": [(False, "form")]}
        return {**dialog, "res_model": self._name, "res_id": self.id, "target": "new"}

    def action_import(self) -> dict[str, Any]:
        steps, _known = self._steps()
        customizations = rebuilt(self.env)["ai.customization"]
        if steps and customizations._card_of("", steps).fingerprint != self.seal:
            raise UserError(_("The file or this database has changed since the preview. Preview it again."))
        try:
            customizations._apply(steps)
        except Denial as denial:
            raise UserError(denial.message) from None
        return {"type": "ir.actions.client", "tag": "reload"}

    def _steps(self) -> tuple[list[Step], int]:
        compat.check_access(self.ensure_one(), "write")
        if not (file := self.with_context(bin_size=False).file):
            raise UserError(_("Choose a file first."))
        call_context = self.env["ai.gate"]._call_context()
        try:
            with call_context.rolled_back():
                reader = Reader(Draft(ReadAccess(call_context)))
                return reader.steps(reader.parse(base64.b64decode(file)))
        except Denial as denial:
            raise UserError(denial.message) from None
