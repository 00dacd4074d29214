"""The three things that the gate does with a call of any kind: check it, preview it, and apply it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from odoo import models

from .call import GateCall
from .calls.external_call import StartedCall
from .outcome import Outcome
from .writes.request import RecordKey

if TYPE_CHECKING:
    from .writes.grants import ChangeKind, GrantUse
    from .writes.proposal import Proposal

T = TypeVar("T")
# The values of `ai.pending.write.kind`.
RECORDS, EXTERNAL_CALL, CUSTOMIZATION, INSTALL = "records", "errand", "alteration", "install"


@dataclass(frozen=True)
class Preview:
    """What a proposal is made of."""

    kind: str
    #: Names no record, since administrators see it too.
    title: str
    #: What the person is shown.
    shown: dict[str, Any]
    #: What must still be the same when it is applied.
    fingerprint: dict[str, Any]
    #: It is not applied until a person confirms it.
    waits: bool
    model: str | None = None
    #: False for a call that changes nothing but still needs a person, such as fetching a page.
    is_change: bool = True
    # The rest is for a change to records.
    change_kind: "ChangeKind | None" = None
    #: Only the write mode has it wait, so a grant could let it through.
    is_grantable: bool = False
    #: For each grant whose condition it meets.
    grant_uses: "tuple[GrantUse, ...]" = ()


@dataclass(frozen=True)
class Approval:
    """A proposal that may now be applied."""

    #: Its row of `ai.pending.write`, to be read only.
    proposal: models.BaseModel
    #: As its `Preview` had it.
    fingerprint: dict[str, Any]
    #: None where the write mode asked for nobody.
    person: models.BaseModel | None
    #: What the proposals that it was previewed on top of have created since.
    new_records: frozenset[RecordKey]


@dataclass(frozen=True)
class Applied:
    outcome: Outcome
    # The rest is for a change to records, and is kept on its proposal.
    #: The preview, with the ids and numbers that the records really got.
    shown: dict[str, Any] | None = None
    records: models.BaseModel | None = None
    created: Sequence[RecordKey] = ()
    #: Empty if the change cannot be taken back.
    undo: Sequence[dict[str, Any]] = ()
    #: What Odoo wants to show the person next.
    dialog: dict[str, Any] | None = None


class Executor(ABC, Generic[T]):
    """Carries out one call. `T` is what the tool's handler returns."""

    returns: ClassVar[type]

    def __init__(self, call: GateCall) -> None:
        self.call = call
        self.env = call.env
        self.access = call.access
        #: What the handler returned.
        self.asked: T = self._run_handler()

    @classmethod
    @contextmanager
    def check(cls, call: GateCall, earlier: Sequence["Proposal"] = ()) -> Iterator["Executor[T]"]:
        """Steps 4 to 6: run the handler, whose `ReadAccess` refuses what the caller may not name.

        The block is rolled back. Inside it, things are as the `earlier` proposals of the same run would leave them.
        """
        with call.context.rolled_back():
            yield cls(call)

    @abstractmethod
    def preview(self) -> Preview | None:
        """Step 7, inside the block of `check`. None if the call needs no proposal."""

    @abstractmethod
    def apply(self, approval: Approval | None) -> Applied | StartedCall:
        """Step 8, after that block. Raises `Stale`, with nothing done, if it would not do what was previewed."""

    def _run_handler(self) -> Any:
        asked = self.call.tool.handler(self.access, self.call.arguments)
        if not isinstance(asked, self.returns):
            raise TypeError(
                f"{self.call.tool.name} is of {self.call.kind}, so it must return a {self.returns.__name__}."
            )
        return asked
