from collections.abc import Collection
from typing import Any

from odoo import api, models


class Base(models.AbstractModel):
    """Tells knowledge sources and filled fields of edits. For any other model, each hook is one look at a cache."""

    _inherit = "base"  # pylint: disable=consider-merging-classes-inherited  # A file for each feature.

    @api.model_create_multi
    def create(self, vals_list: list[dict[str, Any]]) -> Any:
        records = super().create(vals_list)
        records._ai_gate_edited(None)
        return records

    def write(self, vals: dict[str, Any]) -> Any:
        result = super().write(vals)
        self._ai_gate_edited(vals)
        return result

    def unlink(self) -> Any:
        self._ai_gate_edited(())
        return super().unlink()

    def _ai_gate_edited(self, names: Collection[str] | None) -> None:
        """`names` is None for new records."""
        # While Odoo is loading, the addon's models may not be set up yet.
        if self and self.pool.ready and (watch := self.env["ai.watcher"]._watches().get(self._name)):
            self.env["ai.watcher"]._notice(watch, self, names)
