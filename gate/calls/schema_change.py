"""A change to Odoo's own models, views or modules. No rollback takes one back, so it is described and not tried."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from odoo import api

from ..call import GateCall
from ..executor import CUSTOMIZATION, INSTALL, Applied, Approval, Executor, Preview
from ..outcome import Outcome
from ..tool import Result
from .card import Card

if TYPE_CHECKING:
    from ..writes.proposal import Proposal


@dataclass(frozen=True)
class SchemaChange:
    card: Card
    #: Gets the user's environment and the proposal. None stands for an install, which cannot be part of a transaction.
    apply: Callable[[api.Environment, Any], Result] | None
    #: What later schema changes of the same run are previewed on top of.
    planned: list[Any] = field(default_factory=list)


class SchemaChangeExecutor(Executor[SchemaChange]):
    returns = SchemaChange

    @classmethod
    @contextmanager
    def check(cls, call: GateCall, earlier: Sequence["Proposal"] = ()) -> Iterator[Executor[SchemaChange]]:
        planned = tuple(step for each in earlier if each.kind == CUSTOMIZATION for step in each.planned)
        with super().check(replace(call, context=replace(call.context, planned=planned))) as executor:
            yield executor

    def preview(self) -> Preview:
        card = self.asked.card
        return Preview(
            CUSTOMIZATION if self.asked.apply else INSTALL,
            card.title,
            card.preview(self.call.context.cautions()),
            {"card": card.fingerprint, "planned": list(self.asked.planned)},
            waits=True,
            is_change=card.is_change,
        )

    def apply(self, approval: Approval | None) -> Applied:
        """An install is not applied here, since it commits as it goes. See `customize/installer.py`."""
        assert approval and self.asked.apply
        self.asked.card.compare(approval.fingerprint["card"], self.env)
        return Applied(Outcome.of_result(self.asked.apply(self.env, approval.proposal)))
