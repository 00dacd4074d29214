"""What a filled field holds on one record, and whether that is a person's or a task's."""

import hashlib
from typing import Any

from odoo import models
from odoo.tools import is_html_empty

from ..gate.access.read_access import ReadAccess
from ..prompting.filling import VALUE

#: In these, “no” and 0 can be a person's answer.
NEVER_EMPTY = ("boolean", "integer", "float", "monetary")


class FieldValue:
    def __init__(self, access: ReadAccess, record: models.BaseModel, task: Any) -> None:
        """`task` is in sudo."""
        self.access = access
        self.record = record
        self.task = task
        self.field = record._fields[task.field_id.name]
        # English first, since Odoo takes the first text of an empty field for the English one.
        languages = sorted(dict(record.env["res.lang"].get_installed()), key=lambda code: code != "en_US")
        #: `VALUE` alone, or the codes of languages.
        self.keys: list[str] = languages if task.in_each_language else [VALUE]

    def of(self, key: str) -> Any:
        if key != VALUE:
            # Odoo shows the English text where a language has none of its own.
            return (self.field._get_stored_translations(self.record) or {}).get(key)
        value = self.record[self.field.name]
        if self.field.type == "html":
            return None if is_html_empty(value) else str(value)
        return (value.id if self.field.type == "many2one" else sorted(value.ids)) if self.field.relational else value

    def digests(self, key: str) -> tuple[str, str]:
        """Of the record's field, and of what it holds now."""
        place = (self.record._name, self.record.id, self.field.name, key)
        return digest(place), digest((place, self.of(key)))

    def free_keys(self) -> list[str]:
        """Those that no person has set. Raises a `Denial` unless the caller may read the field."""
        with self.access.context.rolled_back():
            model = self.access.model(self.record._name)
            self.access.records(model, self.record.ids, [self.access.field(model, self.field.name)])
            return list(filter(self._is_free, self.keys))

    def _is_free(self, key: str) -> bool:
        value, (place, now) = self.of(key), self.digests(key)
        if filled := self.task.env["ai.pending.write"].search([("filled_place", "=", place)]).mapped("filled_value"):
            # If it has its default again, someone has set it back on purpose.
            return now in filled or (not value and self.field.type not in NEVER_EMPTY)
        return not value or value == self.record.default_get([self.field.name]).get(self.field.name)


def digest(facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()
