"""The line in a record's chatter which says that the assistant changed it, or that this was undone."""

from typing import Any

from markupsafe import Markup, escape

from odoo import models


class ChatterNote:
    """Nobody is notified of it."""

    def __init__(self, model: str, text: str) -> None:
        self.model = model
        self.text = text
        self._noted: set[int] = set()

    def added_to(self, records: models.BaseModel, bodies: dict[int, Any]) -> dict[int, Any]:
        """Odoo logs "Contact created" on each record of a batch. The note joins that, and saves a message for each."""
        if records._name != self.model or len(records) <= 1 or not self._noted.isdisjoint(records.ids):
            return bodies
        self._noted.update(records.ids)
        return {id_: Markup(" · ").join(filter(None, [bodies.get(id_), self.text])) for id_ in records.ids}

    def log(self, records: models.BaseModel) -> None:
        """On those of the records that do not have it yet."""
        rest = records.browse([id_ for id_ in records.ids if records._name != self.model or id_ not in self._noted])
        if hasattr(rest, "_message_log_batch") and (rest := rest.exists()):
            rest._message_log_batch(dict.fromkeys(rest.ids, escape(self.text)))
