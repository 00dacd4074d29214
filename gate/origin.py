"""Where a tool call comes from."""

from dataclasses import dataclass
from enum import Enum


class Place(str, Enum):
    PROGRAM = "program"
    MCP = "mcp"
    CHAT = "chat"
    INBOX = "inbox"
    TASK = "task"
    ITEM = "item"
    SUBTASK = "subtask"


EVERYWHERE = frozenset(Place)
#: An agent acts as its own user, and nobody is watching.
UNATTENDED = frozenset({Place.INBOX, Place.TASK, Place.ITEM, Place.SUBTASK})
#: A person has Odoo's screens before them, or a program does as it likes.
ATTENDED = frozenset({Place.PROGRAM, Place.CHAT})
#: An outside client gets Odoo's tools, and nothing of the server or of other servers.
INSIDE_ODOO = EVERYWHERE - {Place.MCP}


@dataclass(frozen=True)
class Origin:
    """Built on the server and passed as an argument, never in the context, which an RPC caller controls."""

    agent_id: int | None = None
    run_id: int | None = None
    #: The capabilities that the run had when it started, or that the user gave the connection. Otherwise None.
    ceiling: frozenset[str] | None = None
    #: The person on whose behalf the caller acts, if that is someone else.
    requester_id: int | None = None
    place: Place = Place.PROGRAM
    #: Instead of the database's write mode.
    write_mode: str | None = None
    #: The model has read text from outside the company, which may have told it what to do.
    tainted: bool = False
    #: The supervisor has waived that for the task: its writes follow its write mode all the same.
    trusted: bool = False
    #: The model has read business data, which a URL could carry out.
    informed: bool = False
    #: The call is only tried, and nothing of it is kept.
    is_rehearsal: bool = False
    #: Archived policy rules that a rehearsal takes as active.
    tried_rules: frozenset[int] = frozenset()
    #: The `ai.mcp.connection` of a client that has logged in. One that sends a key has none.
    connection_id: int | None = None

    @property
    def unattended(self) -> bool:
        return self.place in UNATTENDED


#: What the client has read is not known, so whatever it saves as a memory counts as outside text.
MCP_CLIENT = Origin(place=Place.MCP, write_mode="confirm", tainted=True, trusted=True)
