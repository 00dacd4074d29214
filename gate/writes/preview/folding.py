"""What a preview shows at once, and what it folds away behind a click."""

from odoo import api, fields

from ....util import field_kinds
from ...verdict import Operation
from .entry import Entries, Entry


class Folding:
    def __init__(self, env: api.Environment, entries: Entries, is_action: bool) -> None:
        self.env = env
        self.is_action = is_action
        self._asked = {key for key, entry in entries.items() if entry.is_asked}
        self._parents = {parent for entry in entries.values() for parent in entry.parents}
        self._has_documents = any(self._is_document(entry) and self.is_news(entry) for entry in entries.values())

    def folds_record(self, entry: Entry) -> bool:
        if entry.is_asked or entry.is_filled:
            return False
        if self._is_twin(entry) or not entry.name or entry.name.is_technical:
            return True
        if entry.operation is Operation.DELETE:
            return False
        if self.is_news(entry):
            # Beside an order, a delivery or an invoice, its lines, moves and journal items are detail.
            return not (self._is_document(entry) or (self.is_action and not self._has_documents))
        changed = self._changed(entry)
        if self._is_document(entry) and any(map(field_kinds.is_headline, changed)):
            return False
        written = entry.effect.written if entry.effect else frozenset()
        return self.is_action or not any(field.name in written for field in changed)

    def folds_field(self, entry: Entry, field: fields.Field) -> bool:
        if field.name in entry.asked or field.name in entry.filled:
            return False
        if entry.operation in (Operation.CREATE, Operation.DELETE):
            # That a new quotation is a quotation is no news to whoever asked for one.
            return not (field_kinds.is_headline(field) or (field_kinds.is_status(field) and not entry.is_asked))
        if field_kinds.is_headline(field) or field_kinds.is_status(field):
            return False
        # On a side effect, what Odoo recomputes is often all there is to show.
        return bool(entry.is_asked and entry.effect and field.name not in entry.effect.written)

    def _is_twin(self, entry: Entry) -> bool:
        """To people, a variant and its product are one record, and so are a payment and its journal entry."""
        return (entry.model, entry.id) in self._parents or not self._asked.isdisjoint(entry.parents)

    def _is_document(self, entry: Entry) -> bool:
        """Odoo gives a chatter to the records that people follow."""
        return "message_ids" in self.env[entry.model]._fields

    def is_news(self, entry: Entry) -> bool:
        """Whether the record is made, or moves on to another state."""
        return entry.operation is Operation.CREATE or any(map(field_kinds.is_status, self._changed(entry)))

    def _changed(self, entry: Entry) -> list[fields.Field]:
        return [field for field in entry.listed if entry.old.get(field.name) != entry.new.get(field.name)]
