"""`get_proposal`. A run is told what became of its proposals, but an MCP client has to ask."""

from odoo import _lt

from ...api import Arguments, Failed, Place, ReadAccess, Result, Tool, schemas
from ...gate.writes.proposal import Proposal

NEXT_STEPS = {
    "pending": "It still waits for the user, who confirms or rejects it in Odoo. Nothing is changed yet.",
    "approved": "The user has confirmed it, and it is under way.",
    "undone": "It was applied, and the user has since taken it back.",
}


def get_proposal(access: ReadAccess, arguments: Arguments) -> Result:
    own = [("id", "=", arguments["id"]), ("user_id", "=", access.env.uid), ("from_mcp", "=", True)]
    same_client = ("connection_id", "=", access.context.origin.connection_id or False)
    record = access.context.journal.proposals.search([*own, same_client])._private()
    if not record:
        raise Failed("not_found", f"This client has made no proposal with the id {arguments['id']}.")
    proposal = Proposal(record)
    result: Result = {"id": record.id, "title": record.name, "state": proposal.state}
    if proposal.state in NEXT_STEPS:
        result["message"] = NEXT_STEPS[proposal.state]
    elif proposal.state == "applied" and not record.cleared:
        result["result"] = proposal.outcome().as_json()["result"]
    else:
        result |= {"code": record.code, "message": proposal.explanation()}
    if record.replacement_ids:
        result["replaced_by"] = max(record.replacement_ids.ids)
    return {key: value for key, value in result.items() if value}


GET_PROPOSAL = Tool(
    name="get_proposal",
    label=_lt("Look up a proposal"),
    description=(
        "What became of a change that you proposed: its state, its result once it is applied, or why it was not. "
        "A stale or expired proposal wrote nothing, and the same call proposes it anew. "
        "If it has replaced_by, ask about that one."
    ),
    schema=schemas.arguments({"id": schemas.ID}),
    capabilities=("read",),
    handler=get_proposal,
    tags=("read", "proposal"),
    places=frozenset({Place.MCP}),
)
