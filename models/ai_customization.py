import base64
import json
from typing import Any

from odoo import _, api, fields, models
from odoo.exceptions import UserError

from ..customize import exchange
from ..customize.building import Builder, altering
from ..customize.draft import Step
from ..customize.removal import Removal
from ..gate.calls.card import Card
from ..gate.verdict import Denial

KINDS = [("field", "Field"), ("view", "View"), ("model", "Model")]
MADE: dict[str, Any] = {"readonly": True, "groups": "base.group_system"}


class AiCustomization(models.Model):
    _name = "ai.customization"
    _inherit = ["ai.journal.mixin"]
    _description = "AI Customization"
    _order = "id desc"

    name = fields.Char("Customization", required=True, readonly=True)
    kind = fields.Selection(KINDS, required=True, readonly=True)
    model_name = fields.Char("Model", required=True, readonly=True)
    state = fields.Selection(
        [("applied", "Applied"), ("undone", "Undone")], "Status", default="applied", required=True, readonly=True
    )
    user_id = fields.Many2one("res.users", "Made by", readonly=True)
    proposal_id = fields.Many2one("ai.pending.write", readonly=True)
    undone_by_id = fields.Many2one("res.users", "Undone by", readonly=True)
    undone_at = fields.Datetime("Undone on", readonly=True)
    preview = fields.Json("What Changed", readonly=True)
    spec = fields.Json(readonly=True)
    source = fields.Char(readonly=True, help="The digest of the imported entry, as it was written.")
    provides = fields.Json(readonly=True)
    uses = fields.Json(readonly=True)

    field_id = fields.Many2one("ir.model.fields", **MADE)
    custom_model_id = fields.Many2one("ir.model", **MADE)
    view_ids = fields.Many2many("ir.ui.view", context={"active_test": False}, **MADE)
    action_id = fields.Many2one("ir.actions.act_window", **MADE)
    menu_id = fields.Many2one("ir.ui.menu", **MADE)

    def action_undo(self) -> dict[str, Any]:
        """Open the dialog that says what is lost."""
        try:
            card = Removal(self.ensure_one()).card()
        except Denial as denial:
            raise UserError(denial.message) from None
        values = {"customization_id": self.id, "lost": Removal(self).lost(), "seal": card.fingerprint}
        values["also_deleted"] = "\n".join(f"{label}: {names}" for label, names in Removal(self).also_deleted())
        dialog = {"type": "ir.actions.act_window", "name": card.title, "views": [(False, "form")], "target": "new"}
        return {
            **dialog,
            "res_model": "ai.customization.undo",
            "res_id": self.env["ai.customization.undo"].create(values).id,
        }

    def action_export(self) -> dict[str, Any]:
        """Download these, or with none all, together with what shows them and what they depend on."""
        text = json.dumps(self._document(), indent=2, ensure_ascii=False)
        holder = self.env["ai.customization.import"].create({"file": base64.b64encode(text.encode())})
        url = f"/web/content/{holder._name}/{holder.id}/file/customizations.json?download=true"
        return {"type": "ir.actions.act_url", "url": url, "target": "download"}

    def _document(self) -> dict[str, Any]:
        applied = self.search([("state", "=", "applied")], order="id desc")
        wanted = self._with_their_parts(applied)
        chosen: list[Any] = []
        needed: set[str] = set()
        for each in applied:
            if not self or each in wanted or needed & set(each.provides or ()):
                chosen.append(each.spec)
                needed |= set(each.uses or ())
        if not chosen:
            raise UserError(_("There is no applied customization to export."))
        return exchange.document(chosen[::-1])

    def _with_their_parts(self, applied: Any) -> Any:
        """With all that was added to these models, and the changes to views that use these fields."""
        made = self.filtered(lambda each: each.kind == "model").mapped("model_name")
        own = self | applied.filtered(lambda each: each.model_name in made)
        names = {name for each in own if each.kind == "field" for name in each.provides or ()}
        return own | applied.filtered(lambda each: each.kind == "view" and names & set(each.uses or ()))

    @api.model
    def _card_of(self, title: str, steps: list[Step], notes: tuple[str, ...] = ()) -> Card:
        details = tuple(detail for step in steps for detail in step.details)
        changed = [step for step in steps if step.diff]
        diffs = (f"@@ {step.model}, {step.spec['type']}\n{step.diff}" if changed[1:] else step.diff for step in changed)
        return Card(title, details, "\n".join(diffs), notes, rests_on=[step.spec for step in steps])

    @api.model
    def _apply(self, steps: list[Step], proposal_id: int | None = None) -> list[int]:
        """All or none."""
        ids = []
        with altering(self.env):
            for step in steps:
                values = {"name": step.title, "kind": step.spec["kind"], "model_name": step.model, "spec": step.spec}
                values |= {
                    "provides": sorted(step.provides),
                    "uses": sorted(step.uses),
                    "source": step.source,
                    **Builder(self.env).build(step),
                }
                values |= {"preview": {"preview": self._card_of("", [step]).preview([])}, "proposal_id": proposal_id}
                ids.append(self.env[self._name]._insert({**values, "user_id": self.env.uid}).id)
        return ids

    def _undo(self) -> None:
        with altering(self.env):
            Removal(self).perform()
            values = {"state": "undone", "undone_by_id": self.env.uid, "undone_at": fields.Datetime.now()}
            # sudo: nobody may write these rows. The removal above was made with the user's own rights.
            self.env[self._name].sudo().browse(self.id).write(values)
