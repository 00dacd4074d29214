"""One record of a preview, while the preview is being built."""

from dataclasses import dataclass, field
from typing import Any

from odoo import fields

from ...verdict import Operation
from ..request import RecordKey
from ..sandbox.effects import Effect
from .display import Shown
from .naming import Name


@dataclass
class Entry:
    model: str
    id: int | None
    operation: Operation
    #: The caller named this record.
    is_asked: bool = False
    #: A line that the form added or changed by itself, or that a duplicate takes from its original.
    is_filled: bool = False
    #: A line of the one record that the write is about.
    is_line: bool = False
    #: A row of a batch.
    is_row: bool = False
    #: Where it stands in the call, as an `Amendment` names it. None if it cannot be named.
    part: str | None = None
    #: The caller knows these values, so they can be repeated even where the field is hidden.
    asked: dict[str, Any] = field(default_factory=dict)
    #: The caller does not know these, which the form filled in.
    filled: dict[str, Any] = field(default_factory=dict)
    effect: Effect | None = None
    #: The fields to show, in order.
    listed: list[fields.Field] = field(default_factory=list)
    #: None unless the caller may read the record.
    name: Name | None = None
    #: The records that it extends through `_inherits`.
    parents: list[RecordKey] = field(default_factory=list)
    old: dict[str, Shown] = field(default_factory=dict)
    new: dict[str, Shown] = field(default_factory=dict)
    #: What was asked for, in the fields where Odoo stores something else.
    wanted: dict[str, str] = field(default_factory=dict)

    @property
    def is_idle(self) -> bool:
        return self.effect is None and self.old == self.new and self.old.keys() >= self.asked.keys()


#: By model and id. A new record that was not tried has a negative number for an id.
Entries = dict[tuple[str, int | None], Entry]
