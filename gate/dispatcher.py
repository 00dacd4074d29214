"""One call's way through the gate. Every tool call takes it, whoever makes it."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from odoo import _, api

from ..net.interrupt import Interrupt
from ..util.suggest import did_you_mean, nearest, quote
from . import limits, result_size
from .access.read_access import ReadAccess
from .calls.external_call import ExternalCall, FetchedFile, StartedCall
from .calls.external_executor import ExternalExecutor
from .calls.schema_change import SchemaChangeExecutor
from .context import CallContext, rebuilt
from .faults import Faults
from .inputs import arguments as argument_checks
from .origin import Origin
from .policy.capability import Lack
from .tool import Arguments, Result, Tool
from .verdict import Denial, Failed, Offence, Refused
from .writes.change import Change
from .writes.executor import WriteExecutor


class GateCall:
    def __init__(self, env: api.Environment, origin: Origin, exact_companies: bool = False) -> None:
        """With `exact_companies`, a company that the user has lost is an obstacle instead of being left out."""
        self.context = CallContext(rebuilt(env), origin)
        self._lost_company = exact_companies and self.context.companies != list(env.context["allowed_company_ids"])
        self.started = time.perf_counter()
        #: What is known of the call so far, for its row in the log.
        self.tool: Tool | None = None
        self.arguments: Arguments = {}
        self.went_out = False
        self.cargo: FetchedFile | None = None

    @property
    def env(self) -> api.Environment:
        return self.context.env

    def offered(self) -> list[Tool]:
        if self.obstacle():
            return []
        held = (tool for tool in self.env["ai.gate"]._get_tools() if self.context.held.issuperset(tool.capabilities))
        return [tool for tool in held if not self._unavailable(tool)]

    def why_not(self, tool: Tool) -> Refused | None:
        """What keeps a tool from being offered, if anything does."""
        lacks = (self._lack(code, tool) for code in tool.capabilities)
        return self.obstacle() or next(filter(None, lacks), None) or self._unavailable(tool)

    def _unavailable(self, tool: Tool) -> Refused | None:
        if self.context.origin.place not in tool.places:
            return Refused("unavailable", _("%s cannot be used from here.", tool.name))
        missing = tool.unready(self.env) if tool.unready else ""
        return Refused("unavailable", missing) if missing else None

    def obstacle(self) -> Refused | None:
        """What keeps the caller from AI altogether."""
        origin = self.context.origin
        if origin.unattended and (fault := self.env["ai.agent"].browse(origin.agent_id)._fault(self.env.user)):
            return Refused("account", fault)
        if not self.context.caller.active or not self.env.user.has_group("ai_gate.group_ai_user"):
            return Refused("access", _("You do not have access to the assistant."))
        if self._lost_company:
            return Refused("access", _("You no longer have all the companies in which this was asked for."))
        if self.context.settings.stopped:
            return Refused("stopped", _("An administrator has stopped all AI in this database."))
        if self.context.caller.banned and (message := self.env["ai.ban"]._notice(origin.requester_id)):
            return Refused("banned", message)
        return None

    def admit(self, name: object, arguments: object) -> Tool:
        """The first steps: ban, capability and arguments."""
        tools = {tool.name: tool for tool in self.env["ai.gate"]._get_tools()}
        self.tool = tools.get(name) if isinstance(name, str) else None
        if obstacle := self.obstacle():
            raise obstacle
        if self.tool is None:
            known = [tool.name for tool in self.offered()]
            hint = did_you_mean(nearest(str(name)[:80], dict.fromkeys(known, ())))
            raise Failed("unknown_tool", f"There is no tool {quote(name)}.{hint} Tools: {', '.join(known) or 'none'}.")
        for code in self.tool.capabilities:
            self._require(code, self.tool)
        if refusal := self._unavailable(self.tool):
            raise refusal
        self.arguments = argument_checks.prepare(arguments, self.tool.validator)
        return self.tool

    def _lack(self, code: str, tool: Tool) -> Refused | None:
        if lack := self.context.capability_check.lacks(self.context.capabilities.get(code)):
            reason = {
                Lack.DISABLED: _("it is switched off"),
                Lack.GROUP: _("it is limited to other groups"),
                Lack.COMPANY: _("it is limited to other companies"),
                Lack.CEILING: _("this assistant does not have it"),
            }[lack]
            message = _("%(tool)s needs the capability “%(code)s”, and %(why)s.", tool=tool.name, code=code, why=reason)
            return Refused("capability", message, offence=Offence.STRIKE if tool.writes else Offence.VIOLATION)
        return None

    def _require(self, code: str, tool: Tool) -> None:
        if refusal := self._lack(code, tool):
            raise refusal
        capability = self.context.capabilities.get(code)
        if capability and capability.companies and not capability.companies.issuperset(self.context.companies):
            companies = [company for company in self.context.companies if company in capability.companies]
            self.context = CallContext(
                self.env(context={**self.env.context, "allowed_company_ids": companies}), self.context.origin
            )
            names = ", ".join(self.env.companies.mapped("name"))
            self.context.note(f"The capability '{code}' is limited by company, so this covers only {names}.")

    def pilot_group(self) -> int | None:
        """The group through which the caller has the tool's capability, if it is limited to groups."""
        capability = self.context.capabilities.get(self.tool.capabilities[0]) if self.tool else None
        return min(capability.groups & self.context.groups, default=None) if capability else None

    @contextmanager
    def explained(self) -> Iterator[None]:
        """All of the block happens or none of it, and only a `Denial` or a collision leaves it."""
        with Faults(self.env).explained(), self.env.cr.savepoint():
            yield

    @contextmanager
    def looking(self) -> Iterator[None]:
        """Nothing of the block remains, and none of its queries runs for long."""
        with Faults(self.env).explained():
            # As Odoo's own savepoint, in two round trips instead of four.
            cr, milliseconds = self.env.cr, self.context.settings.query_seconds * 1000
            cr.flush()
            cr.execute("SAVEPOINT ai_gate_look; SET LOCAL statement_timeout = %s", [milliseconds])
            try:
                yield
            finally:
                cr.clear()
                cr.execute("ROLLBACK TO SAVEPOINT ai_gate_look; RELEASE SAVEPOINT ai_gate_look")

    def read(self, tool: Tool, keep: bool = False) -> Result:
        with self.explained() if keep and tool.keeps else self.looking():
            result = tool.handler(ReadAccess(self.context), self.arguments)
        if not isinstance(result, dict):
            raise TypeError(f"{tool.name} must say that it writes, or that it goes outside.")
        return result_size.fitted(self.noted(result), limits.RESULT_CHARS)

    def attempt(self, tool: Tool) -> WriteExecutor:
        self.context.cargo = self.cargo
        access = ReadAccess(self.context)
        change = tool.handler(access, self.arguments)
        if isinstance(change, ExternalCall):
            raise Failed("expired", _("The fetched file is no longer kept. Ask for it again."))
        if not isinstance(change, Change):
            raise TypeError(f"{tool.name} says that it writes, and must ask for a change.")
        return WriteExecutor(access, change)

    def noted(self, result: Result) -> Result:
        return {**result, "notes": list(self.context.notes)} if self.context.notes else result

    def call(self, name: object, arguments: object) -> dict[str, Any]:
        """The whole call, within the caller's transaction."""
        begun = self.begin(name, arguments)
        return (
            ExternalExecutor(self).finish(begun, begun.external_call.attempt(Interrupt()))
            if isinstance(begun, StartedCall)
            else begun
        )

    def begin(self, name: object, arguments: object) -> dict[str, Any] | StartedCall:
        """The call's outcome or, if it has to leave Odoo, what `ExternalExecutor.finish` ends it with."""
        try:
            tool = self.admit(name, arguments)
            self._check_rate()
            if tool.outside:
                outcome = ExternalExecutor(self).begin(tool)
            elif tool.alters:
                outcome = SchemaChangeExecutor(self).begin(tool)
            elif tool.writes:
                outcome = self.propose(tool)
            else:
                waits = tool.asks and self.context.origin.run_id
                outcome = {"status": "pending" if waits else "ok", "result": self.read(tool, keep=True)}
        except Denial as denial:
            return self.conclude(denial.outcome(), denial)
        return outcome if isinstance(outcome, StartedCall) else self.conclude(outcome)

    def propose(self, tool: Tool) -> dict[str, Any]:
        with self.explained():
            return dict(self.env["ai.pending.write"]._propose(self, tool)._outcome())

    def resume(self, started: StartedCall) -> None:
        self.tool = next((tool for tool in self.env["ai.gate"]._get_tools() if tool.name == started.tool), None)
        self.arguments, self.started, self.went_out = started.arguments, started.started, True
        self.env["ai.log"]._retract(started.log_id)

    def conclude(self, outcome: dict[str, Any], denial: Denial | None = None) -> dict[str, Any]:
        self.env["ai.log"]._record(self, outcome, denial)
        if isinstance(denial, Refused) and denial.offence:
            self.env["ai.violation"]._record(self, denial)
        if run_id := self.context.origin.run_id:
            # An error can quote records too.
            informed = self.tool is not None and not self.tool.public and not (denial and denial.is_public)
            self.env["ai.run"]._mark(run_id, self.context.tainted, informed)
        return outcome

    def log_settled(self, proposal: Any, denial: Denial | None = None) -> None:
        self.env["ai.log"]._record(self, {**proposal._outcome(), "write_id": proposal.id}, denial)

    def _check_rate(self) -> None:
        most = self.context.settings.calls_per_minute
        if self.context.caller.calls_in_last_minute >= most:
            raise Refused("limit", _("You can make %s tool calls a minute. Wait a moment, then try again.", most))
