import json

from odoo import fields, models

from .. import compat
from ..prompting.filling import VALUE
from ..runner.filling import Filling


class AiPendingWrite(models.Model):
    """Remembers what a task has put in its field, so that this can be told from what a person has typed since."""

    _inherit = "ai.pending.write"

    filled_place = fields.Char(index="btree_not_null", groups=compat.NO_ACCESS)
    filled_value = fields.Char(groups=compat.NO_ACCESS)

    def _on_settled(self) -> None:
        super()._on_settled()
        if self.state != "applied" or not self.task_id.field_id:
            return
        call_context = self._call_context()
        filling = Filling(self.run_id, call_context.env, call_context.origin)
        place, value = filling.value.digests(json.loads(self.arguments).get("lang", VALUE))
        # A value that a person has corrected is theirs.
        self.write({"filled_place": place, "filled_value": not self.amended_by_id and value})
        if item := self.run_id.item_id:
            record = {"model": item.res_model, "id": item.res_id}
            self.env["bus.bus"]._sendone(item.create_uid.partner_id, "ai_gate/filled", record)
