"""The executor of calls that leave Odoo. It only starts one: no transaction should be open while it is made."""

from dataclasses import replace
from typing import Any

from ...net.errors import OutsideError
from .. import limits, paging
from ..call import GateCall
from ..executor import EXTERNAL_CALL, Approval, Executor, Preview
from ..faults import as_denial
from ..outcome import Outcome
from .external_call import ExternalCall, FetchedFile, StartedCall, Waits, unknown_outcome


class ExternalExecutor(Executor[ExternalCall]):
    returns = ExternalCall

    def preview(self) -> Preview | None:
        waits, card = self.asked.waits, self.asked.card
        if waits is Waits.NEVER:
            return None
        return Preview(
            EXTERNAL_CALL,
            card.title,
            card.preview(self.call.context.cautions()),
            {"card": card.fingerprint},
            waits=waits is Waits.ALWAYS or self.call.context.asks_first(only_adds=waits is Waits.AS_A_CREATE),
            is_change=card.is_change,
        )

    def apply(self, approval: Approval | None) -> StartedCall:
        """The log says "unknown" until the call is back, so that it tells the truth after a crash."""
        if approval:
            self.asked.card.compare(approval.fingerprint["card"], self.env)
        call, proposal_id = replace(self.call, went_out=True), approval.proposal.id if approval else None
        log_id = call.context.journal.log(call, replace(Outcome.of_denial(unknown_outcome()), write_id=proposal_id))
        return StartedCall(
            self.asked, call.tool.name, call.arguments, call.context.companies, log_id, proposal_id, call.started_at
        )


def take_answer(call: GateCall, external_call: ExternalCall, answer: Any) -> Outcome | FetchedFile:
    """`answer` is what `ExternalCall.attempt` gave. Raises a `Denial` if the call failed."""
    call.findings.tainted |= external_call.taints and not isinstance(answer, FetchedFile)
    if external_call.conclude and not isinstance(answer, OutsideError):
        with call.context.atomic():
            answer = external_call.conclude(call.access, answer)
    if isinstance(answer, OutsideError):
        raise as_denial(answer)
    if isinstance(answer, FetchedFile):
        return answer
    # A program gets a command's whole output. A transcript is read again at each step, so it keeps less.
    is_whole = "text" in answer and not call.context.origin.run_id
    outcome = Outcome.of_result(answer)
    return outcome if is_whole else paging.fitted(outcome, limits.RESULT_CHARS)
