"""An errand's way: proposed if it must be, sent out once, and taken back in."""

from typing import TYPE_CHECKING, Any

from odoo import models

from ...net.errors import UNKNOWN, OutsideError
from ...net.interrupt import Interrupt
from .. import limits, result_size
from ..access.read_access import Reach
from ..faults import as_denial
from ..tool import Tool
from ..verdict import Denial, Failed
from .external_call import NOT_KNOWN, Cargo, Errand, Outing, Waits

if TYPE_CHECKING:
    from ..dispatcher import Passage

Outcome = dict[str, Any]


class Errands:
    """Proposals are in sudo here, as for `Proposals`."""

    def __init__(self, passage: "Passage") -> None:
        self.passage = passage
        self.env = passage.env
        self.proposals = self.env["ai.pending.write"]

    def prepare(self, tool: Tool) -> Errand:
        with self.passage.looking():
            errand = tool.handler(Reach(self.passage.scope), self.passage.arguments)
        if not isinstance(errand, Errand):
            raise TypeError(f"{tool.name} says that it goes outside, and must give an errand.")
        return errand

    def waits(self, errand: Errand) -> bool:
        if errand.waits in (Waits.NEVER, Waits.ALWAYS):
            return errand.waits is Waits.ALWAYS
        return self.passage.scope.asks_first(only_adds=errand.waits is Waits.AS_A_CREATE)

    def begin(self, tool: Tool) -> Outcome | Outing:
        errand, scope = self.prepare(tool), self.passage.scope
        if errand.waits is Waits.NEVER:
            return self._depart(tool, errand, None)
        earlier = self.proposals._in_line(scope.origin.run_id)
        proposal = self.proposals._open_card(self.passage, tool, errand.card, "errand")
        if earlier or self.waits(errand):
            proposal._ask_supervisor()
            return dict(proposal._outcome())
        proposal.state = "approved"
        return self._depart(tool, errand, proposal)

    def confirm(self, proposal: Any, approver: models.BaseModel) -> None:
        """In a run, a worker carries it out, so that this request holds nothing meanwhile."""
        proposal._settle("approved", approver)
        if not proposal.run_id and isinstance(outing := self.release(proposal), Outing):
            self.finish(outing, outing.errand.attempt(Interrupt()))

    def release(self, proposal: Any) -> Outcome | Outing:
        """Take an approved errand through the whole gate again."""
        try:
            tool = self.passage.admit(proposal.tool, proposal.arguments)
            errand = self.prepare(tool)
            proposal._check_card(errand.card)
        except Denial as denial:
            proposal._fail(denial, proposal.decided_by_id)
            self.passage.log_settled(proposal, denial)
            return denial.outcome()
        return self._depart(tool, errand, proposal)

    def _depart(self, tool: Tool, errand: Errand, proposal: Any) -> Outing:
        self.passage.went_out = True
        unknown, proposal_id = Failed(UNKNOWN, NOT_KNOWN), proposal.id if proposal else None
        log_id = self.env["ai.log"]._record(self.passage, {**unknown.outcome(), "write_id": proposal_id}, unknown)
        return Outing(errand, tool.name, self.passage.arguments, log_id, proposal_id, self.passage.started)

    def finish(self, outing: Outing, got: Any) -> Outcome:
        """What has happened is told, even if the gate would by now refuse it."""
        passage, errand = self.passage, outing.errand
        passage.resume(outing)
        # sudo: the proposal of this very call.
        proposal = self.proposals.sudo().browse(outing.proposal_id).exists()
        passage.scope.tainted |= errand.taints and not isinstance(got, Cargo)
        try:
            if errand.conclude and not isinstance(got, OutsideError):
                got = errand.conclude(Reach(passage.scope), got)
            if isinstance(got, OutsideError):
                raise as_denial(got)
            outcome = self._deliver(outing, got) if isinstance(got, Cargo) else self._result(got)
        except Denial as denial:
            if proposal:
                proposal._fail(denial, proposal.decided_by_id)
            return passage.conclude({**denial.outcome(), **({"write_id": proposal.id} if proposal else {})}, denial)
        if proposal:
            result = outcome.get("result") or {"write_id": outcome["write_id"]}
            proposal._settle("applied", proposal.decided_by_id, result=result, follows=outcome.get("write_id"))
            outcome.setdefault("write_id", proposal.id)
        return passage.conclude(outcome)

    def _result(self, result: dict[str, Any]) -> Outcome:
        # A program gets a command's whole output. A transcript is read again at each step, so it keeps less.
        is_whole = "text" in result and not self.passage.scope.origin.run_id
        kept = result if is_whole else result_size.fitted(result, limits.RESULT_CHARS)
        return {"status": "ok", "result": kept}

    def _deliver(self, outing: Outing, cargo: Cargo) -> Outcome:
        self.passage.cargo = cargo
        return self.passage.propose(self.passage.admit(outing.tool, outing.arguments))
