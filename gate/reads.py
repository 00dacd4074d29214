"""The executors of tools whose handler gives the result itself. None of them makes a proposal."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from . import limits, paging
from .call import GateCall
from .executor import Applied, Approval, Executor
from .outcome import Outcome, Status
from .tool import Result


class ReadExecutor(Executor[Result]):
    returns = dict

    def preview(self) -> None:
        return None

    def apply(self, approval: Approval | None) -> Applied:
        return Applied(paging.fitted(Outcome.of_result(self.asked, self.call.findings.notes), limits.RESULT_CHARS))


class QuestionExecutor(ReadExecutor):
    def apply(self, approval: Approval | None) -> Applied:
        """Only a run can wait for the answer."""
        origin = self.call.context.origin
        if origin.is_rehearsal:
            self.access.note("This is a rehearsal, so nothing is waited for. Say what you would do next, and end.")
        status = Status.PENDING if origin.run_id and not origin.is_rehearsal else Status.OK
        return Applied(replace(super().apply(approval).outcome, status=status))


class StoreExecutor(ReadExecutor):
    @classmethod
    @contextmanager
    def check(cls, call: GateCall, earlier: Sequence[Any] = ()) -> Iterator[Executor[Result]]:
        """The one kind whose handler is not rolled back."""
        with call.context.atomic():
            yield cls(call)
