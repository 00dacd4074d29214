from dataclasses import replace

from odoo import models

from ..counting import COUNT
from ..labelling import PRINT_LABEL
from ..writing import FOLLOW_UP, MOVE


class AiGate(models.AbstractModel):
    _inherit = "ai.gate"

    def _get_tools(self):
        return [*super()._get_tools(), COUNT, MOVE, FOLLOW_UP, PRINT_LABEL]

    def _get_protection(self):
        protection = super()._get_protection()
        return replace(
            protection,
            secret_fields=(*protection.secret_fields, "res.partner:ref"),
            frozen_models=(*protection.frozen_models, "res.partner.industry"),
        )
