"""Capabilities: which classes of tools a caller has at all."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum


class Lack(Enum):
    """Why a caller does not have a capability."""

    DISABLED = "disabled"
    GROUP = "group"
    COMPANY = "company"
    CEILING = "ceiling"


@dataclass(frozen=True)
class Capability:
    code: str
    enabled: bool
    #: Empty means all.
    groups: frozenset[int] = frozenset()
    companies: frozenset[int] = frozenset()


@dataclass(frozen=True)
class CapabilityCheck:
    """A caller, as far as capabilities care."""

    groups: frozenset[int]
    company: int
    #: The agent's capabilities, and the run's. Each only narrows.
    ceilings: tuple[frozenset[str], ...] = ()

    def lacks(self, capability: Capability | None) -> Lack | None:
        if capability is None or not capability.enabled:
            return Lack.DISABLED
        if capability.groups and not capability.groups & self.groups:
            return Lack.GROUP
        if capability.companies and self.company not in capability.companies:
            return Lack.COMPANY
        if any(capability.code not in ceiling for ceiling in self.ceilings):
            return Lack.CEILING
        return None

    def held(self, capabilities: Iterable[Capability]) -> frozenset[str]:
        return frozenset(capability.code for capability in capabilities if self.lacks(capability) is None)
