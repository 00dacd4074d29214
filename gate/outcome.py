"""How a tool call ended."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum
from typing import Any

from .tool import Result
from .verdict import Denial, Refused


class Status(str, Enum):
    OK = "ok"
    #: It waits for a person.
    PENDING = "pending"
    REFUSED = "refused"
    ERROR = "error"


class PagingNote(str):
    """Among a result's `notes`: what was left out, and how to get it. It quotes no record, so it is not data."""


class Instructions(str):
    """As a result's `instructions`: text that an administrator wrote for the model to follow."""


@dataclass(frozen=True)
class Outcome:
    status: Status
    result: Result | None = None
    #: What the caller must know to read the result rightly. They may quote records.
    notes: tuple[str, ...] = ()
    paging: PagingNote | None = None
    code: str = ""
    message: str = ""
    #: The call's proposal.
    write_id: int | None = None
    preview: dict[str, Any] | None = None
    #: What ended the call, for the log. It is not stored.
    denial: Denial | None = field(default=None, compare=False)

    @classmethod
    def of_result(cls, result: Result, notes: Iterable[str] = ()) -> "Outcome":
        """The result's own `notes` are taken out of it, and come before these."""
        if (own := result.get("notes")) and isinstance(own, list):
            result, notes = {key: value for key, value in result.items() if key != "notes"}, [*own, *notes]
        paging = next((note for note in notes if isinstance(note, PagingNote)), None)
        return cls(Status.OK, result, tuple(note for note in notes if note is not paging), paging)

    @classmethod
    def of_denial(cls, denial: Denial) -> "Outcome":
        status = Status.REFUSED if isinstance(denial, Refused) else Status.ERROR
        return cls(status, code=denial.code, message=denial.message, denial=denial)

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Outcome":
        """The notes stay in the result, where they all count as data."""
        code, message = stored.get("code") or "", stored.get("message") or ""
        return cls(Status(stored["status"]), stored.get("result"), (), None, code, message, stored.get("write_id"))

    def as_json(self) -> dict[str, Any]:
        """As `call_tool` returns it. XML-RPC takes no subclass of `str`."""
        shown: dict[str, Any] = {"status": self.status.value}
        if self.status in (Status.REFUSED, Status.ERROR):
            shown |= {"code": self.code, "message": self.message}
        if self.result is not None:
            result = {key: str(each) if isinstance(each, Instructions) else each for key, each in self.result.items()}
            notes = [*self.notes, str(self.paging)] if self.paging else list(self.notes)
            shown["result"] = {**result, "notes": notes} if notes else result
        return shown | {key: value for key, value in (("write_id", self.write_id), ("preview", self.preview)) if value}
