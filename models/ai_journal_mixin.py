from typing import Any

from odoo import SUPERUSER_ID, api, models


class AiJournalMixin(models.AbstractModel):
    """For rows that the server alone writes, each about one user."""

    _name = "ai.journal.mixin"
    _description = "AI Gate Journal"

    @api.model
    def _insert(self, values: dict[str, Any]) -> Any:
        # sudo: nobody may create these directly. As the superuser, so that no user's own defaults fill a field.
        row = self.env(user=SUPERUSER_ID, context={"tracking_disable": True})[self._name].create(values)
        return row.with_env(self.env(su=True))

    def _private(self) -> Any:
        """This row with its private fields, if it is the caller's own. Otherwise no row."""
        # sudo: only for the row's owner. Its owner is read from the database, never from a form's unsaved values.
        row = self._origin.sudo()
        return row if self.env.uid in (SUPERUSER_ID, *row._owners().ids) else row.browse()

    def _owners(self) -> Any:
        return self.user_id
