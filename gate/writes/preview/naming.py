"""A record's name as a person would say it. Odoo's own can be "New", or leave out what the record is about."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from odoo import _, fields, models
from odoo.exceptions import AccessError

from ....util.field_kinds import SUBJECT_FIELDS
from ...access.read_access import ReadAccess
from .display import Display


@dataclass(frozen=True)
class Name:
    text: str
    #: Whom or what the record is about, where the text does not say: an order's customer.
    about: str = ""
    #: Odoo has no name for such records, so people do not deal with them one by one.
    is_technical: bool = False


class Naming:
    """Uses no field that is kept to a group, since a supervisor's view cannot take it out of a name again."""

    def __init__(self, access: ReadAccess, display: Display) -> None:
        self.access = access
        self.env = access.env
        self.display = display
        self._placeholders = {"/", "New", _("New")}

    def of(self, record: models.BaseModel, is_line: bool = False) -> Name:
        text = self.display.name(record)
        subject = next(filter(None, (self._link(record, name) for name in SUBJECT_FIELDS)), "")
        if is_line and (product := self._link(record, "product_id")):
            # Odoo's name for a line repeats that of its order, which stands right above.
            return Name(product)
        if text == record._name or text in self._placeholders:
            required = (self._link(record, name) for name, field in record._fields.items() if field.required)
            links = list(dict.fromkeys(filter(None, [subject, *required])))
            return Name(", ".join(links[:2]) or self.access.model_label(record), is_technical=text == record._name)
        if (main := self._link(record, record._rec_name)) and main not in text:
            return Name(main, text)
        return Name(text, "" if subject in text or text in subject else subject)

    def of_values(self, model: models.BaseModel, texts: Mapping[str, str]) -> Name:
        """For a record that cannot be read: by the values that the preview shows of it, by field."""
        known = (model._fields.get(name) for name in (model._rec_name, "name", *SUBJECT_FIELDS))
        found = (texts.get(field.name) for field in known if field and not field.groups)
        return Name(next(filter(None, found), ""))

    def _link(self, record: models.BaseModel, name: str | None) -> str:
        field: fields.Field | None = record._fields.get(name)
        if field and field.type == "many2one" and not field.groups and self.access.sees(record, field):
            with suppress(AccessError):
                return str(self.display.held(record, field))
        return ""
