"""Where a tool call comes from."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Origin:
    """Built on the server and passed as an argument, never in the context, which an RPC caller controls."""

    agent_id: int | None = None
    run_id: int | None = None
    #: The capabilities that the run had when it started. None outside a run.
    ceiling: frozenset[str] | None = None
    #: The person on whose behalf the caller acts, if that is someone else.
    requester_id: int | None = None
