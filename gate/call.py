"""One tool call on its way through the gate."""

import time
from dataclasses import dataclass, field
from functools import cached_property

from odoo import api

from .access.read_access import ReadAccess
from .calls.external_call import StartedCall
from .context import CallContext
from .findings import Findings
from .tool import Arguments, Kind, Tool

#: Stands in where no tool has the name that was asked for, so that such a call can be logged like any other.
NO_TOOL = Tool("?", "", {}, (), lambda _access, _arguments: {}, public=True)


@dataclass(frozen=True)
class GateCall:
    """A step that learns something returns a new `GateCall`. Only `findings` is added to along the way."""

    context: CallContext
    #: As the caller gave it.
    name: object
    tool: Tool
    #: The tool's own, except that storing a file that the tool has fetched is a write.
    kind: Kind
    started_at: float
    #: Empty until they have been checked.
    arguments: Arguments = field(default_factory=dict)
    findings: Findings = field(default_factory=Findings)
    went_out: bool = False

    @classmethod
    def start(cls, call_context: CallContext, name: object, kind: Kind | None = None) -> "GateCall":
        # Of two tools with one name the last counts, so that an addon can replace a tool.
        tool = next((tool for tool in reversed(call_context.get_tools()) if tool.name == name), NO_TOOL)
        return cls(call_context, name, tool, kind or tool.kind, time.perf_counter())

    @classmethod
    def resume(cls, call_context: CallContext, started: StartedCall) -> "GateCall":
        """The same call in a later transaction, now that it is back from outside Odoo."""
        tool = cls.start(call_context, started.tool).tool
        return cls(
            call_context.within(started.companies),
            started.tool,
            tool,
            tool.kind,
            started.started_at,
            started.arguments,
            went_out=True,
        )

    @property
    def env(self) -> api.Environment:
        return self.context.env

    @cached_property
    def access(self) -> ReadAccess:
        return ReadAccess(self.context, self.findings)

    def capability_group(self) -> int | None:
        """The group through which the caller has the tool's capability, if it is limited to groups."""
        capability = self.context.capabilities.get(self.tool.capabilities[0]) if self.tool.capabilities else None
        return min(capability.groups & self.context.groups, default=None) if capability else None
