"""Everything that the gate knows about one call's caller."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import tzinfo
from functools import cache, cached_property, partial
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

import pytz

from odoo import _, api, models

from ..settings import Settings
from .caller import CallerStatus, Preferences
from .calls.external_call import FetchedFile
from .origin import Origin
from .policy.capability import Capability, CapabilityCheck
from .policy.protected import Protection
from .policy.rules import Policy

CONTEXT_KEYS = ("lang", "tz", "allowed_company_ids")


@cache
def _zones() -> frozenset[str]:
    # Odoo's own code uses pytz.
    return frozenset(available_timezones()).intersection(pytz.all_timezones)


def _valid(name: object, names: Collection[str]) -> str | None:
    return name if isinstance(name, str) and name in names else None


def rebuilt(env: api.Environment) -> api.Environment:
    """The caller's environment without sudo, and with a context of only language, time zone and their own companies.

    An RPC caller can send any context, and keys such as `default_state` or `tracking_disable` change what the ORM does.
    """
    given, person = env.context, cache(partial(Preferences.load, env))
    languages = [code for code, _name in env["res.lang"].get_installed()]
    lang = _valid(given.get("lang"), languages) or _valid(person().lang, languages) or "en_US"
    zone = _valid(given.get("tz"), _zones()) or _valid(person().tz, _zones()) or "UTC"
    own = list(env.user._get_company_ids())
    asked = given.get("allowed_company_ids")
    companies = [id_ for id_ in asked if type(id_) is int and id_ in own] if isinstance(asked, list | tuple) else []
    companies = list(dict.fromkeys(companies or [person().company, *own]))
    return env(context=dict(zip(CONTEXT_KEYS, (lang, zone, companies), strict=True)), su=False)


@dataclass
class CallContext:
    #: Always one that `rebuilt` made.
    env: api.Environment
    origin: Origin = field(default_factory=Origin)
    #: What the caller must know to read the result rightly.
    notes: list[str] = field(default_factory=list)
    #: The policy rules that let the call through.
    rules: set[int] = field(default_factory=set)
    #: The conditions that the verdict rests on, each with the records that it was asked of.
    conditions: list[tuple[models.BaseModel, str]] = field(default_factory=list)
    #: The result holds text from outside the company.
    tainted: bool = False
    #: What the call has fetched for its write.
    cargo: FetchedFile | None = None
    #: The customizations that wait in the same run.
    planned: list[Any] = field(default_factory=list)

    def asks_first(self, only_adds: bool) -> bool:
        """Whether the write mode has a change wait for a person."""
        mode = self.origin.write_mode or self.settings.write_mode
        return mode == "confirm" or (mode == "hybrid" and not only_adds) or bool(self.cautions())

    def cautions(self) -> list[str]:
        """What whoever confirms should know of how the proposal came about."""
        if not self.origin.tainted or self.origin.trusted:
            return []
        return [_("Text from outside the company was read before this was proposed, so it waits for a person.")]

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    @cached_property
    def caller(self) -> CallerStatus:
        return CallerStatus.load(self.env, self.origin)

    @property
    def settings(self) -> Settings:
        return self.caller.settings

    @cached_property
    def protection(self) -> Protection:
        protection: Protection = self.env["ai.gate"]._get_protection()
        return protection

    @property
    def groups(self) -> frozenset[int]:
        return self.caller.groups

    @property
    def companies(self) -> list[int]:
        """The enabled companies, the active one first."""
        return list(self.env.context["allowed_company_ids"])

    @cached_property
    def zone(self) -> tzinfo:
        return ZoneInfo(self.env.context["tz"])

    @cached_property
    def policy(self) -> Policy:
        return Policy(self.env["ai.policy.rule"]._index(self.settings.revision), self.groups, frozenset(self.companies))

    @cached_property
    def capabilities(self) -> dict[str, Capability]:
        capabilities: dict[str, Capability] = self.env["ai.capability"]._by_code(self.settings.revision)
        return capabilities

    @cached_property
    def capability_check(self) -> CapabilityCheck:
        ceilings = [] if self.origin.ceiling is None else [self.origin.ceiling]
        if self.origin.agent_id is not None:
            by_agent = self.env["ai.agent"]._ceilings(self.settings.revision)
            ceilings.append(by_agent.get(self.origin.agent_id, frozenset()))
        return CapabilityCheck(self.groups, self.companies[0], tuple(ceilings))

    @cached_property
    def held(self) -> frozenset[str]:
        """The capabilities that the caller has for this call."""
        return self.capability_check.held(self.capabilities.values())
