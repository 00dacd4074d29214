"""All that the gate is handed for one call: who calls, from where, and the configuration that binds them."""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import tzinfo
from functools import cached_property
from typing import TYPE_CHECKING, Any

from odoo import _, api

from .. import db
from ..settings import Settings
from ..util.zones import time_zone
from .access.conventions import Conventions
from .caller import CallerStatus
from .calls.external_call import FetchedFile
from .faults import Faults
from .journal import Journal
from .origin import Origin
from .policy.capability import Capability, CapabilityCheck
from .policy.protected import Protection
from .policy.rules import Policy, RuleIndex
from .tool import Tool

if TYPE_CHECKING:
    from .writes.sandbox.tables import Layout


@dataclass(frozen=True)
class CallContext:
    """`ai.gate._call_context` makes one. Name no variable `context`: Odoo's `_` would take it for an ORM context."""

    #: Always one that `environment.rebuilt` made.
    env: api.Environment
    origin: Origin
    caller: CallerStatus
    capabilities: Mapping[str, Capability]
    #: The capabilities of the agent and those of the run or the connection, where there is one. Each only narrows.
    ceilings: tuple[frozenset[str], ...]
    rules: RuleIndex
    protection: Protection
    get_tools: Callable[[], list[Tool]]
    get_table_layout: "Callable[[], Layout]"
    journal: Journal
    #: By model: the context in which Odoo's own screens edit it, where that changes what a write does.
    form_contexts: Mapping[str, dict[str, Any]]
    #: By model: the computed fields that follow a change only in a form.
    form_only_fields: Mapping[str, list[str]]
    conventions: Conventions
    #: False for a proposal that was previewed before writes ran onchanges. It is applied as it was shown.
    runs_onchanges: bool = True
    #: The call carries on a proposal, and its user no longer has all the companies in which that was made.
    lost_a_company: bool = False
    #: What the call has fetched for its write.
    fetched_file: FetchedFile | None = None
    #: What the schema changes that wait in the same run will do.
    planned: tuple[Any, ...] = ()

    @property
    def settings(self) -> Settings:
        return self.caller.settings

    @property
    def groups(self) -> frozenset[int]:
        return self.caller.groups

    @property
    def companies(self) -> list[int]:
        """The enabled companies, the active one first."""
        return list(self.env.context["allowed_company_ids"])

    @cached_property
    def zone(self) -> tzinfo:
        return time_zone(self.env.context["tz"])

    @cached_property
    def policy(self) -> Policy:
        return Policy(self.rules, self.groups, frozenset(self.companies), self.settings.reading_needs_allow)

    @cached_property
    def capability_check(self) -> CapabilityCheck:
        return CapabilityCheck(self.groups, self.companies[0], self.ceilings)

    @cached_property
    def held(self) -> frozenset[str]:
        """The capabilities that the caller has for this call."""
        return self.capability_check.held(self.capabilities.values())

    def within(self, companies: Collection[int]) -> "CallContext":
        """The same, with only those of the enabled companies that are among these."""
        kept = [company for company in self.companies if company in companies] or self.companies[:1]
        return replace(self, env=self.env(context={**self.env.context, "allowed_company_ids": kept}))

    def with_active(self, company: int) -> "CallContext":
        """The same, with this one of the enabled companies as the active one."""
        return replace(self, env=self.env["res.company"].with_company(company).env)

    def asks_first(self, only_adds: bool) -> bool:
        """Whether the write mode has a change wait for a person."""
        mode = self.origin.write_mode or self.settings.write_mode
        return mode == "confirm" or (mode == "hybrid" and not only_adds) or bool(self.cautions())

    def cautions(self) -> list[str]:
        """What whoever confirms should know of how the proposal came about."""
        if not self.origin.tainted or self.origin.trusted:
            return []
        return [_("Text from outside the company was read before this was proposed, so it waits for a person.")]

    @contextmanager
    def atomic(self) -> Iterator[None]:
        """All of the block happens or none of it. Whatever it raises comes out as a `Denial`."""
        with Faults(self.env).explained(), self.env.cr.savepoint():
            yield

    @contextmanager
    def rolled_back(self) -> Iterator[None]:
        """Nothing of the block remains, and no query of it runs long. Whatever it raises comes out as a `Denial`."""
        with Faults(self.env).explained(), db.rolled_back(self.env.cr, self.settings.query_seconds):
            yield
