from typing import Any

from odoo import api, models

from ..gate.writes.sandbox.sandbox import Mode, current


def _is_dry() -> bool:
    return bool(current.sandbox and current.sandbox.mode is Mode.DRY)


class IrAttachment(models.Model):
    """A dry run keeps files in the database, where the rollback reaches them."""

    _inherit = "ir.attachment"

    @api.model
    def _storage(self) -> Any:
        return "db" if _is_dry() else super()._storage()

    @api.model
    def _file_delete(self, fname: str) -> Any:
        return None if _is_dry() else super()._file_delete(fname)
