from typing import Any

from odoo import api, models

from .. import compat
from ..gate.writes.sandbox.sandbox import current

if compat.HAS_PROPERTY_ROWS:

    class IrProperty(models.Model):
        _inherit = "ir.property"

        @api.model
        def _set_multi(self, name: str, model: str, values: dict[int, Any], default_value: Any = None) -> Any:
            if current.observer and values:
                current.observer.writing(self.env[model].browse(values), [name])
            return super()._set_multi(name, model, values, default_value)
