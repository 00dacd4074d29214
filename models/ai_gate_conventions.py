from dataclasses import replace

from odoo import api, models

from ..gate.access.conventions import CONVENTIONS, Conventions
from ..gate.context import CallContext
from ..gate.origin import Origin


class AiGate(models.AbstractModel):
    _inherit = "ai.gate"

    @api.model
    def _get_conventions(self) -> Conventions:
        """Extend this, with `dataclasses.replace`, to say what another app means by its data."""
        return CONVENTIONS

    @api.model
    def _call_context(self, origin: Origin | None = None) -> CallContext:
        return replace(super()._call_context(origin), conventions=self._get_conventions())
