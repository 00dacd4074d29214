"""A call that leaves Odoo, as a tool hands it to the gate."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import timedelta
from enum import Enum
from typing import TYPE_CHECKING, Any

from ...net.errors import UNKNOWN, OutsideError
from ...net.interrupt import Interrupt, Interrupted
from ..verdict import Failed
from .card import Card

if TYPE_CHECKING:
    from ..access.read_access import ReadAccess

_logger = logging.getLogger(__name__)

#: For this long, a card warns that the same call was started and its outcome is not known.
UNKNOWN_RECALLED = timedelta(days=7)
NOT_KNOWN = "The call was started, and its outcome is unknown. It is not made again. Check whether it took effect."


def unknown_outcome() -> Failed:
    return Failed(UNKNOWN, NOT_KNOWN)


class Waits(Enum):
    """When an external call needs a person."""

    NEVER = "never"
    #: As the write mode has it for a create, or for any other change.
    AS_A_CREATE = "create"
    AS_A_CHANGE = "change"
    ALWAYS = "always"


@dataclass(frozen=True)
class FetchedFile:
    """A file that an external call has fetched for a write. The proposal keeps it, and the model never sees it."""

    data: bytes


@dataclass(frozen=True)
class ExternalCall:
    """What an external tool gives the gate, in place of making the call itself."""

    #: Runs outside any transaction, so it holds no record. Gives a result or a `FetchedFile`, or raises `OutsideError`.
    perform: Callable[[Interrupt], Any]
    waits: Waits = Waits.NEVER
    #: For its proposal, if it can wait.
    card: Card = field(default_factory=Card)
    #: Back in a transaction, makes the result of what `perform` gave. The gate does not check what it writes.
    conclude: "Callable[[ReadAccess, Any], Any] | None" = None
    #: Its result is text from outside.
    taints: bool = True
    #: It only asks a language model's provider, so a rehearsal makes it too.
    is_rehearsed: bool = False

    def attempt(self, interrupt: Interrupt) -> Any:
        """What `perform` gives, or the `OutsideError` that it ended in."""
        try:
            return self.perform(interrupt)
        except OutsideError as error:
            return error
        except Interrupted:
            return OutsideError(UNKNOWN, NOT_KNOWN)
        except Exception as error:
            _logger.warning("An outside call failed.", exc_info=True)
            return OutsideError(UNKNOWN, f"The server failed ({type(error).__name__}). {NOT_KNOWN}")


@dataclass(frozen=True)
class StartedCall:
    """An external call that the gate has let through. It holds no record, so that another transaction can finish it."""

    external_call: ExternalCall
    tool: str
    arguments: dict[str, Any]
    #: The enabled companies, without those that the tool's capabilities leave out.
    companies: list[int]
    #: Its row in the log, which says "unknown" until it is back.
    log_id: int
    proposal_id: int | None
    started_at: float
