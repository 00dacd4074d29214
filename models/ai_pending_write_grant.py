from collections.abc import Sequence
from typing import Any

from odoo import _, api, fields, models

from .. import compat
from ..gate.executor import Preview
from ..gate.origin import Origin
from ..gate.writes.grants import GrantUse


class AiPendingWrite(models.Model):
    """A proposal's part in its agent's track record and grants. Methods with an underscore expect sudo."""

    _name = "ai.pending.write"
    _inherit = ["ai.pending.write", "ai.change.kind.mixin"]

    setup = fields.Char(readonly=True, help="Stands for the model and instructions, if a grant could have covered it.")
    grant_id = fields.Many2one("ai.grant", readonly=True, index="btree_not_null")
    is_sample = fields.Boolean("Sample", readonly=True, help="Its grant covers it, but it was drawn for review.")
    grant_records = fields.Integer(readonly=True)
    grant_amount = fields.Float(readonly=True, groups=compat.NO_ACCESS)

    @api.model
    def _track_record_values(self, origin: Origin, preview: Preview) -> dict[str, Any]:
        if not preview.change_kind:
            return {}
        setup = preview.is_grantable and self.env["ai.grant"]._setup_of(origin)
        return {**self._kind_values(preview.change_kind), "setup": setup}

    def _take_grant(self, uses: Sequence[GrantUse]) -> bool:
        """Whether a grant lets it be applied at once. If one nearly does, its card says why it waits."""
        grants = self.env["ai.grant"]
        use = next((each for each in uses if grants.browse(each.grant_id)._has_room(each)), None)
        if not use:
            if uses:
                self._caution(_("This would pass a daily bound of its grant, so it waits for you."))
            return False
        self.grant_id = use.grant_id
        if self.grant_id._draws_sample():
            self.is_sample = True
            self._caution(_("This is a sample of what a grant covers. To correct or reject it suspends the grant."))
            return False
        self.write({"grant_records": use.records, "grant_amount": use.amount})
        return True

    def _caution(self, text: str) -> None:
        self.write({"preview": {**self.preview, "cautions": [*self.preview["cautions"], text]}})

    def _on_settled(self) -> None:
        super()._on_settled()
        if self.state == "rejected" and (grant := self._sampled_for()):
            grant._suspend(_("%s rejected or corrected a sample.", self.decided_by_id.name))

    def _sampled_for(self) -> Any:
        """A sample that was out of date and is previewed again is still one."""
        return self.grant_id if self.is_sample or not self.replaces_id else self.replaces_id._sampled_for()

    def _on_undone(self, person: models.BaseModel) -> None:
        if self.operation and self.supervisor_id:
            grants = self.env["ai.grant"]._covering(self.agent_id.id, self._kind())
            grants._suspend(_("%s undid a change of this kind.", person.name))
