"""Steps 4 to 8 of a call in a rehearsal. It finds things as the run's earlier writes would have left them.

No transaction stays open between two calls. Those writes are done again for each call, and rolled back with it.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from .call import GateCall
from .executor import Applied, Executor
from .executors import EXECUTORS
from .outcome import Outcome
from .tool import Kind
from .verdict import Failed
from .writes.executor import WriteExecutor
from .writes.proposal import Proposal
from .writes.sandbox.sandbox import Sandbox, SandboxEscape

CODE = "rehearsal"
NOT_MADE = "This is a rehearsal, so no call is made outside Odoo. Go on without it."
NOT_TRIED = "This is a rehearsal, and this could not be tried. Later calls will not see what it does."


def rehearse(call: GateCall) -> Outcome:
    earlier = Proposal.rehearsed_before(call)
    with _check(call, earlier) as executor:
        preview = executor.preview()
    if preview:
        tried = executor.tried if isinstance(executor, WriteExecutor) else None
        if tried:
            outcome = Outcome.of_result(tried.done.result, preview.shown["notes"])
            return Proposal.rehearse(call, preview, outcome, sorted(tried.observation.created))
        return Proposal.rehearse(call, preview, Outcome.of_result({}, [NOT_TRIED]), [])
    if call.kind.is_external:
        raise Failed(CODE, NOT_MADE)
    applied = executor.apply(None)
    assert isinstance(applied, Applied), "Only an external call is started."
    return applied.outcome


@contextmanager
def _check(call: GateCall, earlier: Sequence[Proposal]) -> Iterator[Executor[Any]]:
    if call.kind is Kind.WRITE:
        with WriteExecutor.check(call, earlier) as executor:
            yield executor
        return
    # Not by the executor's own `check`, which keeps what a tool stores, such as a memory.
    try:
        with call.context.rolled_back(), Sandbox(call.env):
            WriteExecutor.replay(earlier)
            yield EXECUTORS[call.kind](call)
    except SandboxEscape:
        raise Failed(CODE, NOT_MADE) from None
