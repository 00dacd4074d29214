"""Finding the proposal for a call that an MCP client repeats, as clients do after a timeout or when they lose track."""

from typing import Any

from ..call import GateCall
from ..origin import Place
from .fingerprint import digest

#: A transaction cannot see the proposal of one that overlaps it, but the unique index does. The error is changed to
#: the one on which Odoo tries the request again, and that try finds the other's proposal.
MARK_AS_LATEST = """
    DO $$ BEGIN
        UPDATE ai_pending_write SET call_digest = NULL WHERE call_digest = %(digest)s;
        UPDATE ai_pending_write SET call_digest = %(digest)s WHERE id = %(id)s;
    EXCEPTION WHEN unique_violation THEN RAISE serialization_failure;
    END $$
"""


def latest(call: GateCall) -> Any:
    """The latest proposal for this call, if it is an MCP client's. A program may well mean to do a thing twice."""
    if call.context.origin.place is not Place.MCP:
        return None
    # sudo: a proposal of the same user for the very same call.
    return call.context.journal.proposals.sudo().search([("call_digest", "=", _digest(call))])


def mark_as_latest(call: GateCall, record: Any) -> None:
    if call.context.origin.place is Place.MCP:
        call.env.cr.execute(MARK_AS_LATEST, {"digest": _digest(call), "id": record.id}, log_exceptions=False)
        record.invalidate_model(["call_digest"])


def _digest(call: GateCall) -> str:
    # Each connection has proposals of its own, since they end with it.
    connection = filter(None, [call.context.origin.connection_id])
    return digest([call.env.uid, call.tool.name, call.arguments, sorted(call.context.companies), *connection])
