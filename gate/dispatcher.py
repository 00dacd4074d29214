"""The steps of a tool call, in the order of docs/gate.md. Every call takes them, whoever makes it."""

from dataclasses import replace
from typing import Any

from ..net.interrupt import Interrupt
from . import admission
from .call import GateCall
from .calls.external_call import FetchedFile, StartedCall
from .calls.external_executor import take_answer
from .context import CallContext
from .executors import EXECUTORS
from .outcome import Outcome
from .rehearsal import rehearse
from .tool import Kind
from .verdict import Denial
from .writes.proposal import Proposal


def dispatch(call_context: CallContext, name: object, arguments: object) -> Outcome | StartedCall:
    """Take one call through the gate. A step says no by raising a `Denial`.

    A call that has to leave Odoo is only started. The caller makes it, and hands the answer to `finish`.
    """
    call = GateCall.start(call_context, name)
    try:
        admission.check_caller(call_context)  # 1. Is the caller an AI user, and not banned?
        call = admission.check_capability(call)  # 2. Do they have this tool?
        call = admission.check_arguments(call, arguments)  # 3. Are the arguments valid,
        admission.check_rate(call_context)  # and is the caller within their limit?
        outcome = rehearse(call) if call_context.origin.is_rehearsal else _execute(call)
    except Denial as denial:
        outcome = Outcome.of_denial(denial)
    return outcome if isinstance(outcome, StartedCall) else call_context.journal.record(call, outcome)  # 9. Log it.


def _execute(call: GateCall) -> Outcome | StartedCall:
    earlier = Proposal.waiting_before(call)
    with EXECUTORS[call.kind].check(call, earlier) as executor:  # 4 to 6. Protected? Policy? Odoo's rights?
        preview = executor.preview()  # 7. What would it really do? Are all the rules for that there?
    if preview:
        return Proposal.propose(executor, preview, earlier)  # 8. Wait for a person, or apply it now.
    applied = executor.apply(None)
    return applied if isinstance(applied, StartedCall) else applied.outcome


def finish(call_context: CallContext, started: StartedCall, answer: Any) -> Outcome:
    """End a call that left Odoo. What has happened is told, even if the gate would by now refuse it."""
    call = GateCall.resume(call_context, started)
    call_context.journal.retract(started.log_id)
    try:
        taken = take_answer(call, started.external_call, answer)
        outcome = _store(call, taken) if isinstance(taken, FetchedFile) else taken
    except Denial as denial:
        outcome = Outcome.of_denial(denial)
    if proposal := Proposal.find(call_context, started.proposal_id):
        outcome = proposal.finish_external_call(outcome)
    return call_context.journal.record(call, outcome)


def _store(call: GateCall, file: FetchedFile) -> Outcome:
    """Putting a fetched file in a record is a write, which takes all the steps again."""
    write = replace(call, kind=Kind.WRITE, context=replace(call.context, fetched_file=file))
    outcome = _execute(admission.admit(write, call.arguments))
    assert isinstance(outcome, Outcome), "A write never leaves Odoo."
    return outcome


def complete(call_context: CallContext, outcome: Outcome | StartedCall) -> Outcome:
    """Make a started call within the caller's own transaction. A run does not: it holds no transaction meanwhile."""
    if isinstance(outcome, StartedCall):
        return finish(call_context, outcome, outcome.external_call.attempt(Interrupt()))
    return outcome
