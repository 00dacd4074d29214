"""A new proposal that a person makes of another: previewed again, corrected, or taken from a rehearsal.

It passes the whole gate as the same user and run, and waits in every write mode. If it cannot be made, a `UserError`
says why, and the other stays as it was.
"""

import json
from collections.abc import Sequence
from typing import Any

from odoo import models
from odoo.exceptions import UserError

from ...language import translator
from .. import admission
from ..executor import RECORDS
from ..executors import EXECUTORS
from ..outcome import Status
from ..verdict import Denial
from .amendment import Amendment
from .proposal import AMENDED, Proposal


def refresh(old: Proposal) -> None:
    _ = translator(old.env)
    if not old.can_refresh():
        raise UserError(
            _("Only a change that is out of date or expired, and not proposed anew, can be previewed again.")
        )
    record = old.record
    kept = {"amended_by_id": record.amended_by_id.id, "amended_fields": record.amended_fields}
    _replace(old, record.arguments, (), old.corrections, left_out=record.left_out, **kept)


def amend(old: Proposal, amendment: Amendment, person: models.BaseModel) -> Proposal:
    record, call, _ = old.record, old.call(), translator(old.env)
    if old.state != "pending" or old.kind != RECORDS:
        raise UserError(_("Only a change to records that still waits can be corrected."))
    try:
        arguments = amendment.applied_to(
            old.env, json.loads(record.arguments), record.preview, call.tool.takes_corrections
        )
    except Denial as denial:
        raise UserError(denial.message) from None
    fresh = _replace(
        old,
        arguments,
        [each for each in old.earlier if each.state == "pending"],
        [*old.corrections, *amendment.sentences(call.env, person.name)],
        amended_by_id=person.id,
        amended_fields=", ".join(dict.fromkeys(name for name, _value in amendment.typed())),
        left_out=len(set(amendment.without)),
    )
    old.settle("rejected", person, code=AMENDED, status=Status.REFUSED.value)
    return fresh


def make_real(rehearsed: Sequence[Proposal]) -> list[Proposal]:
    """Those of one run, each on top of the last."""
    made: list[Proposal] = []
    for each in rehearsed:
        made.append(_replace(each, each.record.arguments, made, []))
    return made


def _replace(
    old: Proposal, arguments: object, earlier: Sequence[Proposal], corrections: list[str], **values: Any
) -> Proposal:
    _ = translator(old.env)
    try:
        call = admission.admit(old.call(), arguments)
        with EXECUTORS[call.kind].check(call, earlier) as executor:
            preview = executor.preview()
        if not preview:
            raise UserError(_("This would now change nothing, or Odoo would first ask more. Ask the assistant again."))
        fresh = Proposal.store(call, preview, earlier, replaces_id=old.record.id, **values)
    except Denial as denial:
        raise UserError(denial.message) from None
    if corrections:
        # The run hears the notes, with the result.
        shown = fresh.record.preview
        fresh.record.preview = {**shown, "corrections": corrections, "notes": [*corrections, *shown["notes"]]}
    fresh.record._ask_supervisor()
    call.context.journal.log(call, fresh.outcome())
    # Changing the row makes a second click, at the same moment, wait and then find the replacement.
    old.record.expires_at = False
    return fresh
