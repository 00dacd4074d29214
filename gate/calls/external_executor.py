"""An errand's way: proposed if it must be, sent out once, and taken back in."""

from typing import TYPE_CHECKING, Any

from odoo import models

from ...net.errors import UNKNOWN, OutsideError
from ...net.interrupt import Interrupt
from .. import limits, result_size
from ..access.read_access import ReadAccess
from ..faults import as_denial
from ..tool import Tool
from ..verdict import Denial, Failed
from .external_call import NOT_KNOWN, ExternalCall, FetchedFile, StartedCall, Waits

if TYPE_CHECKING:
    from ..dispatcher import GateCall

Outcome = dict[str, Any]


class ExternalExecutor:
    """Proposals are in sudo here, as for `Proposals`."""

    def __init__(self, passage: "GateCall") -> None:
        self.passage = passage
        self.env = passage.env
        self.proposals = self.env["ai.pending.write"]

    def prepare(self, tool: Tool) -> ExternalCall:
        with self.passage.looking():
            external_call = tool.handler(ReadAccess(self.passage.context), self.passage.arguments)
        if not isinstance(external_call, ExternalCall):
            raise TypeError(f"{tool.name} says that it goes outside, and must give an errand.")
        return external_call

    def waits(self, external_call: ExternalCall) -> bool:
        if external_call.waits in (Waits.NEVER, Waits.ALWAYS):
            return external_call.waits is Waits.ALWAYS
        return self.passage.context.asks_first(only_adds=external_call.waits is Waits.AS_A_CREATE)

    def begin(self, tool: Tool) -> Outcome | StartedCall:
        external_call, scope = self.prepare(tool), self.passage.context
        if external_call.waits is Waits.NEVER:
            return self._depart(tool, external_call, None)
        earlier = self.proposals._in_line(scope.origin.run_id)
        proposal = self.proposals._open_card(self.passage, tool, external_call.card, "errand")
        if earlier or self.waits(external_call):
            proposal._ask_supervisor()
            return dict(proposal._outcome())
        proposal.state = "approved"
        return self._depart(tool, external_call, proposal)

    def confirm(self, proposal: Any, approver: models.BaseModel) -> None:
        """In a run, a worker carries it out, so that this request holds nothing meanwhile."""
        proposal._settle("approved", approver)
        if not proposal.run_id and isinstance(started := self.release(proposal), StartedCall):
            self.finish(started, started.external_call.attempt(Interrupt()))

    def release(self, proposal: Any) -> Outcome | StartedCall:
        """Take an approved errand through the whole gate again."""
        try:
            tool = self.passage.admit(proposal.tool, proposal.arguments)
            external_call = self.prepare(tool)
            proposal._check_card(external_call.card)
        except Denial as denial:
            proposal._fail(denial, proposal.decided_by_id)
            self.passage.log_settled(proposal, denial)
            return denial.outcome()
        return self._depart(tool, external_call, proposal)

    def _depart(self, tool: Tool, external_call: ExternalCall, proposal: Any) -> StartedCall:
        self.passage.went_out = True
        unknown, proposal_id = Failed(UNKNOWN, NOT_KNOWN), proposal.id if proposal else None
        log_id = self.env["ai.log"]._record(self.passage, {**unknown.outcome(), "write_id": proposal_id}, unknown)
        return StartedCall(external_call, tool.name, self.passage.arguments, log_id, proposal_id, self.passage.started)

    def finish(self, started: StartedCall, got: Any) -> Outcome:
        """What has happened is told, even if the gate would by now refuse it."""
        passage, external_call = self.passage, started.external_call
        passage.resume(started)
        # sudo: the proposal of this very call.
        proposal = self.proposals.sudo().browse(started.proposal_id).exists()
        passage.context.tainted |= external_call.taints and not isinstance(got, FetchedFile)
        try:
            if external_call.conclude and not isinstance(got, OutsideError):
                got = external_call.conclude(ReadAccess(passage.context), got)
            if isinstance(got, OutsideError):
                raise as_denial(got)
            outcome = self._deliver(started, got) if isinstance(got, FetchedFile) else self._result(got)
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
        is_whole = "text" in result and not self.passage.context.origin.run_id
        kept = result if is_whole else result_size.fitted(result, limits.RESULT_CHARS)
        return {"status": "ok", "result": kept}

    def _deliver(self, started: StartedCall, cargo: FetchedFile) -> Outcome:
        self.passage.cargo = cargo
        return self.passage.propose(self.passage.admit(started.tool, started.arguments))
