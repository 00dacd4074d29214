"""The messages that a write sends out and the work that it sets off, in words."""

from typing import Any

from odoo import _, models

from ...access.read_access import ReadAccess
from ..sandbox.effects import FollowUp, FollowUpKind, Observation

#: For each model of outgoing messages: the field that holds the contacts, and those that hold bare addresses.
ADDRESSING = {
    "mail.mail": ("recipient_ids", ("email_to", "email_cc")),
    "sms.sms": ("partner_id", ("number",)),
    "snailmail.letter": ("partner_id", ()),
}


class Outgoing:
    def __init__(self, access: ReadAccess, observation: Observation) -> None:
        self.access = access
        self.env = access.env
        self.follow_ups = observation.follow_ups
        #: By model: the contacts' ids, and the bare addresses.
        self.recipients: dict[str, tuple[list[int], list[str]]] = {}
        for model, ids in observation.outgoing.items():
            # sudo: Odoo's own queue of messages. Only recipients that the caller may read are named.
            if messages := self.env[model].sudo().browse(ids).exists():
                self.recipients[model] = _recipients(messages)
        # sudo: as above. The addresses only go into the fingerprint, which is a digest.
        contacts = (
            self.env["res.partner"].sudo().browse({id_ for ids, _bare in self.recipients.values() for id_ in ids})
        )
        self._addresses = sorted(f"{contact.email} {contact.phone}" for contact in contacts)
        to_others = any(contacts.mapped("partner_share")) or any(bare for _ids, bare in self.recipients.values())
        #: A person has to confirm what goes to anyone but a colleague, and what the gate cannot judge.
        self.waits = to_others or bool(self.follow_ups)

    def facts(self, new_records: set[tuple[str, int]]) -> list[Any]:
        """Who is written to and what is set off, the same in every try."""
        messages = [
            [model, sorted(0 if ("res.partner", id_) in new_records else id_ for id_ in ids), addresses]
            for model, (ids, addresses) in sorted(self.recipients.items())
        ]
        return [*self._addresses, *messages, *([each.kind.value, each.name] for each in self.follow_ups)]

    def sentences(self) -> list[str]:
        sentences = []
        for model, (ids, addresses) in self.recipients.items():
            partners = self.env["res.partner"].browse(ids)
            readable = self.access.can_read(partners)
            names = self.access.shown(partners).mapped("display_name") if readable else []
            if readable and not self.access.context.policy.hides_anything:
                names += addresses
            if others := len(ids) + len(addresses) - len(names):
                names.append(_("%s whom you may not see", others))
            if names:
                sentences.append(self._sentence(model, ", ".join(names)))
        return [*sentences, *map(self._follow_up, self.follow_ups)]

    def _follow_up(self, follow_up: FollowUp) -> str:
        if follow_up.kind is FollowUpKind.WEBHOOK:
            return str(_("This will send data to another system, by the webhook “%s”.", follow_up.name))
        if follow_up.kind is FollowUpKind.JOB:
            return str(_("This will queue the job “%s”. What the job does is not previewed.", follow_up.name))
        return str(_("The addon “%s” will do more once this is saved. That is not previewed.", follow_up.name))

    def _sentence(self, model: str, names: str) -> str:
        if model == "mail.mail":
            return str(_("This will e-mail %s.", names))
        return str(_("This will text %s.", names) if model == "sms.sms" else _("This will post a letter to %s.", names))


def _recipients(messages: models.BaseModel) -> tuple[list[int], list[str]]:
    contacts, address_fields = ADDRESSING[messages._name]
    # A text's number is its contact's, where it has one.
    bare = messages if messages._name == "mail.mail" else messages.filtered(lambda message: not message[contacts])
    return messages[contacts].ids, sorted(
        {message[name] for message in bare for name in address_fields if message[name]}
    )
