"""What a write really did."""

from dataclasses import dataclass, field
from enum import Enum
from typing import Any

from odoo import fields

from ....util import field_kinds
from ...inputs import writable
from ...verdict import Operation


@dataclass(frozen=True)
class Effect:
    """What happened to one record. Its values are unfiltered, and are never shown or stored as they are."""

    model: str
    #: None where raw SQL changed rows that could not be told apart.
    id: int | None
    operation: Operation
    #: Old and new, as the database holds them.
    changes: dict[str, tuple[Any, Any]] = field(default_factory=dict)
    #: The changed fields that code set, as opposed to those that Odoo recomputed.
    written: frozenset[str] = frozenset()
    #: The changed fields that only lost a link to a deleted record.
    unlinked: frozenset[str] = frozenset()
    #: A deleted record that belonged to another deleted record.
    cascade: bool = False
    company: int | None = None

    def shows(self, changed: fields.Field) -> bool:
        """Whether people look at this change. The rest are defaults, and copies kept for searching and sorting."""
        if self.operation is Operation.WRITE and (changed.name in self.written or writable.on_create(changed)):
            return True
        return field_kinds.is_telling(changed) and (changed.name != "currency_id" or self.operation is Operation.WRITE)

    @property
    def deliberate(self) -> bool:
        """Whether it is more than a recompute or a cascade."""
        if self.operation is Operation.WRITE:
            return bool(self.written) or self.id is None
        return not self.cascade


class FollowUpKind(str, Enum):
    JOB = "job"
    WEBHOOK = "webhook"
    POSTCOMMIT = "postcommit"


@dataclass(frozen=True, order=True)
class FollowUp:
    """Work that starts once the write is saved, so that the gate can neither show nor judge what it does."""

    kind: FollowUpKind
    #: That of the job's method, of the automation rule, or of the addon.
    name: str


@dataclass(frozen=True)
class Observation:
    effects: tuple[Effect, ...] = ()
    #: The new records that are messages to the outside, by model.
    outgoing: dict[str, list[int]] = field(default_factory=dict)
    #: It did something that is no effect, or may have: it posted a message, put off work, or ran outside the guards.
    did_more: bool = False
    follow_ups: tuple[FollowUp, ...] = ()
    #: It could not be previewed, and has used the network, another cursor or the like.
    has_gone_out: bool = False

    @property
    def is_empty(self) -> bool:
        return not (self.effects or self.did_more)

    @property
    def created(self) -> set[tuple[str, int]]:
        return {(each.model, each.id) for each in self.effects if each.id and each.operation is Operation.CREATE}
