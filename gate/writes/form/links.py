"""The record that a link's value stands for, among those that the form would let a person choose."""

from typing import Any

from odoo import fields, models

from .... import compat
from ....util.suggest import quote
from ...access.read_access import ReadAccess
from ...inputs.names import CANDIDATES, Names, listing, only
from ...policy.protected import USERS
from ...verdict import Invalid, Operation
from .view import FormRecord


class Links:
    """Serves one call. The rows of a batch mostly name the same records, so it remembers what it has looked up."""

    def __init__(self, access: ReadAccess) -> None:
        self.access = access
        self._called: dict[str, models.BaseModel] = {}
        self._fitting: dict[str, models.BaseModel] = {}

    def model(self, field: fields.Field) -> models.BaseModel:
        if field.comodel_name == USERS:
            return self.access.env[USERS]
        return self.access.model(field.comodel_name, Operation.READ)

    def called(self, field: fields.Field, value: Any) -> models.BaseModel:
        key = repr([field.comodel_name, value])
        if key not in self._called:
            self._called[key] = Names(self.access).called(self.model(field), value)
        return self._called[key]

    def one(self, form: FormRecord, field: fields.Field, value: Any) -> int:
        """A link that the record has already is taken as it is, so that what was read can be written back."""
        found = self.called(field, value)
        if len(found) == 1 and found in form.record._origin.with_context(active_test=False)[field.name]:
            return int(found.id)
        domains = form.domains(field.name)
        if not all(domains):
            return only(found, value)
        domain = compat.joined("|", domains)
        key = repr([found, domain])
        if key not in self._fitting:
            self._fitting[key] = found.with_context(active_test=False).search([("id", "in", found.ids), *domain])
        if not self._fitting[key]:
            offered = found.search([*domain, *self.access.limit(found)], limit=CANDIDATES)
            others = f"It offers: {listing(offered)}." if offered else "It offers none, given the other values."
            raise Invalid(f"Odoo's form does not offer {quote(value)} here. {others}")
        return only(self._fitting[key], value)
