"""A write that could not be previewed reaches outside the database at most once."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from weakref import WeakKeyDictionary

from odoo import api

from ....language import translator
from ...faults import Faults
from ...verdict import Denial, Failed
from .sandbox import Mode, Sandbox, SandboxEscape

#: By cursor: the proposals whose write has reached outside. When a request loses a race for a row, Odoo rolls it back
#: and runs it again on the same cursor, so this cannot be kept in the database.
_gone_out: WeakKeyDictionary[Any, set[int]] = WeakKeyDictionary()


@contextmanager
def opened_once(env: api.Environment, proposal_id: int) -> Iterator[Sandbox]:
    """An open sandbox. If the write is not kept, its `Denial` says what cannot be taken back."""
    _ = translator(env)
    remains = _("What it had already done outside Odoo's transaction, such as calling another system, stays done.")
    if proposal_id in _gone_out.get(env.cr, ()):
        lost = _("Someone else changed the same data at that moment, so this change was not saved.")
        raise Failed("odoo_error", f"{lost} {remains}")
    sandbox = Sandbox(env, Mode.OPEN)
    try:
        try:
            with Faults(env).explained(), sandbox:
                yield sandbox
        except SandboxEscape as escape:
            abandoned = _("Odoo abandoned this change halfway. Nothing was changed.")
            raise Failed("odoo_error", f"{abandoned} {escape.sentence(env)}") from None
    except Denial as denial:
        if sandbox.has_gone_out:
            denial.message = f"{denial.message} {remains}"
        raise
    finally:
        if sandbox.has_gone_out:
            _gone_out.setdefault(env.cr, set()).add(proposal_id)
