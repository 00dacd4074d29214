"""A change to Odoo itself. It is never tried, always waits, and is made in the request that confirms it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from odoo import api, models

from ..access.read_access import ReadAccess
from ..tool import Tool
from ..verdict import Denial
from .card import Card

if TYPE_CHECKING:
    from ..dispatcher import GateCall

Result = dict[str, Any]


@dataclass(frozen=True)
class SchemaChange:
    card: Card
    #: Gets the user's environment and the proposal. None stands for an install, which cannot be part of a transaction.
    apply: Callable[[api.Environment, Any], Result] | None
    #: What later alterations of the same run are previewed on top of.
    planned: list[Any] = field(default_factory=list)


class SchemaChangeExecutor:
    """Proposals are in sudo here, as for `Proposals`."""

    def __init__(self, passage: "GateCall") -> None:
        self.passage = passage

    def prepare(self, tool: Tool) -> SchemaChange:
        with self.passage.looking():
            schema_change = tool.handler(ReadAccess(self.passage.context), self.passage.arguments)
        if not isinstance(schema_change, SchemaChange):
            raise TypeError(f"{tool.name} says that it alters Odoo, and must give an alteration.")
        return schema_change

    def begin(self, tool: Tool) -> dict[str, Any]:
        proposals, scope = self.passage.env["ai.pending.write"], self.passage.context
        earlier = proposals._in_line(scope.origin.run_id).filtered(lambda each: each.kind == "alteration")
        scope.planned = [step for each in earlier for step in each.seal["planned"]]
        schema_change = self.prepare(tool)
        kind = "alteration" if schema_change.apply else "install"
        return dict(
            proposals._open_card(self.passage, tool, schema_change.card, kind, schema_change.planned)._outcome()
        )

    def check(self, proposal: Any) -> SchemaChange:
        """Raises a `Denial` unless the gate still allows it, and it is still what its card shows."""
        schema_change = self.prepare(self.passage.admit(proposal.tool, proposal.arguments))
        proposal._check_card(schema_change.card)
        return schema_change

    def confirm(self, proposal: Any, approver: models.BaseModel) -> None:
        denial = None
        try:
            apply = self.check(proposal).apply
            with self.passage.explained():
                result = apply(self.passage.env, proposal) if apply else {}
        except Denial as caught:
            denial = caught
        # Odoo has rebuilt its models meanwhile.
        proposal = proposal.env[proposal._name].browse(proposal.id)
        if denial:
            proposal._fail(denial, approver)
        else:
            proposal._settle("applied", approver, result=result)
        self.passage.log_settled(proposal, denial)
