"""Steps 4 to 8 of a call in a rehearsal. It finds things as the run's earlier writes would have left them.

No transaction stays open between two calls. Those writes are done again for each call, and rolled back with it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from .call import GateCall
from .calls.external_call import StartedCall
from .context import CallContext
from .executor import Executor
from .executors import EXECUTORS
from .outcome import Outcome
from .tool import Kind
from .verdict import Failed
from .writes.executor import WriteExecutor
from .writes.proposal import Proposal
from .writes.sandbox.effects import Observation
from .writes.sandbox.sandbox import Sandbox, SandboxEscape

CODE = "rehearsal"
NOT_MADE = "This is a rehearsal, so no call is made outside Odoo. Go on without it."
NOT_TRIED = "This is a rehearsal, and this could not be tried. Later calls will not see what it does."


def rehearse(call: GateCall) -> Outcome | StartedCall:
    with _check(call) as executor:
        preview = executor.preview()
    if call.kind.is_external and not executor.asked.is_rehearsed:
        if preview:
            Proposal.rehearse(call, preview, Outcome.of_result({}), [])
        raise Failed(CODE, NOT_MADE)
    if not preview:
        applied = executor.apply(None)
        return applied if isinstance(applied, StartedCall) else applied.outcome
    if tried := executor.tried if isinstance(executor, WriteExecutor) else None:
        outcome = Outcome.of_result(tried.done.result, preview.shown["notes"])
        return Proposal.rehearse(call, preview, outcome, sorted(tried.observation.created))
    return Proposal.rehearse(call, preview, Outcome.of_result({}, [NOT_TRIED]), [])


@contextmanager
def as_rehearsed(call_context: CallContext) -> Iterator[Observation]:
    """A dry run that starts with the earlier writes of this rehearsal. It gives what they did."""
    earlier = Proposal.rehearsed_before(call_context)
    try:
        with call_context.rolled_back(), Sandbox(call_context.env):
            yield WriteExecutor.replay(earlier)
    except SandboxEscape:
        raise Failed(CODE, NOT_MADE) from None


@contextmanager
def _check(call: GateCall) -> Iterator[Executor[Any]]:
    if call.kind is Kind.WRITE:
        with WriteExecutor.check(call, Proposal.rehearsed_before(call.context)) as executor:
            yield executor
    else:
        # Not by the executor's own `check`, which keeps what a tool stores, such as a memory.
        with as_rehearsed(call.context):
            yield EXECUTORS[call.kind](call)
