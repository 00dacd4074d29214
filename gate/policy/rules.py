"""The access policy: a deny wins, then an allow, then the default. The order of rules never matters."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from enum import Enum
from functools import cached_property

from ..verdict import Operation


class Ruling(Enum):
    ALLOW = "allow"
    DENY = "deny"
    #: No rule matches. Reading is then allowed, unless `Policy.reading_needs_allow`, and the rest is not.
    SILENT = "silent"


@dataclass(frozen=True)
class Rule:
    id: int
    model: str
    field: str | None = None
    group: int | None = None
    company: int | None = None
    allows: frozenset[Operation] = frozenset()
    denies: frozenset[Operation] = frozenset()
    #: A domain, as text, that a record must match for the rule to allow creating, writing or deleting it.
    condition: str | None = None
    #: It hides a copy of what the rule with this id names.
    derived: bool = False
    #: The condition does not bind notes and activities.
    notes_anywhere: bool = False
    #: Its allow for Write holds only for an update that sets no other field. Empty means any.
    only_fields: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Decision:
    ruling: Ruling
    #: The rules that decided. When none did: those that would have allowed it, but for their limits.
    rules: frozenset[int] = frozenset()


SILENCE = Decision(Ruling.SILENT)


class RuleIndex(dict[str, dict[str | None, tuple[Rule, ...]]]):
    """By model, then field, so that a decision costs the same however many rules there are."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        #: The groups from which something is hidden. None stands for everyone.
        self.hiding: set[int | None] = set()
        for rule in rules:
            by_field = self.setdefault(rule.model, {})
            by_field[rule.field] = (*by_field.get(rule.field, ()), rule)
            if Operation.READ in rule.denies:
                self.hiding.add(rule.group)


@dataclass(frozen=True)
class Policy:
    """The rules, as they bind one user with some companies enabled."""

    index: RuleIndex
    groups: frozenset[int]
    companies: frozenset[int]
    reading_needs_allow: bool = False

    def rules(self, model: str, field: str | None) -> list[Rule]:
        candidates = self.index.get(model, {}).get(field, ())
        return [rule for rule in candidates if rule.group is None or rule.group in self.groups]

    def decide(
        self,
        operation: Operation,
        model: str,
        field: str | None = None,
        company: int | None = None,
        holds: Callable[[Rule], bool] = lambda rule: True,
        asked: Collection[str] = (),
    ) -> Decision:
        """The ruling on exactly this model or field, for a record of `company` (None: shared by all).

        `holds` tells whether the record meets a rule's condition. If it raises `Unevaluable`, that rule denies.
        `asked` are the fields that an update sets.
        """
        companies = self.companies if company is None else {company}
        matching = [rule for rule in self.rules(model, field) if rule.company is None or rule.company in companies]
        denying = {rule.id for rule in matching if operation in rule.denies}
        allowing: set[int] = set()
        unmet: set[int] = set()
        for rule in matching:
            if operation not in rule.allows:
                continue
            if operation is Operation.WRITE and rule.only_fields and not rule.only_fields.issuperset(asked):
                unmet.add(rule.id)
                continue
            try:
                met = not rule.condition or operation is Operation.READ or holds(rule)
            except Unevaluable:
                denying.add(rule.id)
            else:
                (allowing if met else unmet).add(rule.id)
        if denying:
            return Decision(Ruling.DENY, frozenset(denying))
        if allowing:
            return Decision(Ruling.ALLOW, frozenset(allowing))
        return Decision(Ruling.SILENT, frozenset(unmet)) if unmet else SILENCE

    def read_denials(self, model: str, field: str | None) -> list[Rule]:
        """The rules that deny reading this, in whatever company."""
        return [rule for rule in self.rules(model, field) if Operation.READ in rule.denies]

    def read_allows(self, model: str) -> list[Rule]:
        """The rules that allow reading the model, in whatever company."""
        return [rule for rule in self.rules(model, None) if Operation.READ in rule.allows]

    @cached_property
    def hides_anything(self) -> bool:
        return self.reading_needs_allow or any(group is None or group in self.groups for group in self.index.hiding)


class Unevaluable(Exception):
    """A rule's condition cannot be evaluated."""
