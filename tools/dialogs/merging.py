"""Merging contacts, which is told from its effects so that it holds for any addon's dialog."""

from odoo import models

from ...api import Operation, ReadAccess, Refused, translator
from ...gate.writes.form.view import FormRecord
from ...gate.writes.sandbox.effects import Observation

CONTACT = "res.partner"


def names_a_login(form: FormRecord) -> bool:
    """Whether any contact in the dialog has a login."""
    record = form.record
    links = (name for name in form.view.nodes if record._fields[name].comodel_name == CONTACT)
    contacts: models.BaseModel = record.env[CONTACT].union(*(record[name]._origin for name in links))
    # sudo: only whether there is a login, which decides whether the dialog is refused.
    return bool(contacts.sudo().with_context(active_test=False).user_ids)


def check_merge(access: ReadAccess, observation: Observation, with_login: bool) -> bool:
    """Raises if a login would get another contact's documents. Gives whether a person has to confirm."""
    effects, _ = observation.effects, translator(access.env)
    if with_login and any(each.model == CONTACT and each.operation is Operation.DELETE for each in effects):
        raise Refused("protected", _("One of these contacts has a login. No rule lets AI merge or delete it."))
    # A bank account that moves to another contact is where that contact's payments go.
    # The same goes for any other change to a frozen model, such as a setting of the company.
    return any(each.deliberate and access.context.protection.is_frozen(each.model) for each in effects)
