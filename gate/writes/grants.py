"""What kind of change a write is, and which of its agent's grants it keeps within."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from odoo import fields, models
from odoo.exceptions import AccessError

from ..call import GateCall
from ..policy.rules import Unevaluable
from ..verdict import Operation
from .change import Change
from .checks import conditions
from .request import WriteRequest


@dataclass(frozen=True)
class ChangeKind:
    """What an agent's track record is counted by, and what a grant is for. It holds no business data."""

    tool: str
    model: str
    operation: Operation
    #: The fields that were asked for, those of lines as `order_line.price_unit`. Or an action, with what it was given.
    names: frozenset[str]

    @classmethod
    def of(cls, tool: str, change: Change) -> "ChangeKind":
        request = change.request
        return cls(tool, request.model, request.operation, frozenset([*change.names, *_names(request)]))


@dataclass(frozen=True)
class Grant:
    """As much of one as a dry run needs."""

    id: int
    condition: str | None
    amount_field: str | None
    currency_id: int


@dataclass(frozen=True)
class GrantUse:
    """What a change would take of a grant's daily bounds."""

    grant_id: int
    records: int
    amount: float


class GrantCheck:
    """Looks at the records before the write and after it, with the caller's rights."""

    def __init__(self, call: GateCall, kind: ChangeKind) -> None:
        self.operation = kind.operation
        #: For each grant whose condition has held so far: the greatest amount that each record has had.
        self._amounts: dict[Grant, dict[int, float]] = {
            grant: {} for grant in call.context.journal.grants._for_change(call.context.origin, kind)
        }

    def before(self, records: models.BaseModel) -> None:
        self._look(records, with_conditions=True)

    def after(self, records: models.BaseModel) -> None:
        """An action is there to move its records on, so its condition is about how it finds them."""
        if self._amounts:
            self._look(records.exists(), with_conditions=self.operation is not Operation.ACTION)

    def uses(self) -> tuple[GrantUse, ...]:
        return tuple(
            GrantUse(grant.id, max(len(amounts), 1), sum(amounts.values())) for grant, amounts in self._amounts.items()
        )

    def _look(self, records: models.BaseModel, with_conditions: bool) -> None:
        earlier, self._amounts = self._amounts, {}
        for grant, amounts in earlier.items():
            # What cannot be measured is outside the grant.
            with suppress(AccessError, Unevaluable):
                is_asked = with_conditions and records and grant.condition
                if not is_asked or conditions.matching(records, grant.condition or "[]") == set(records.ids):
                    now = {each.id: max(_amount(grant, each), amounts.get(each.id, 0)) for each in records}
                    self._amounts[grant] = amounts | now


def _amount(grant: Grant, record: models.BaseModel) -> float:
    """Without its sign, so that a refund does not make room for an invoice."""
    if not grant.amount_field:
        return 0
    field, amount = record._fields[grant.amount_field], abs(record[grant.amount_field])
    if field.type == "monetary" and (currency := record[field.get_currency_field(record)]):
        wanted, today = currency.browse(grant.currency_id), fields.Date.context_today(record)
        return float(currency._convert(amount, wanted, record.env.company, today))
    return float(amount)


def _names(request: WriteRequest, prefix: str = "") -> Iterator[str]:
    if request.copy_of:
        yield "(copy)"
    if "lang" in request.context:
        yield "(translation)"
    for row in request.rows:
        yield from _names(row)
    for name in request.values:
        lines = [line for line in request.nested(name) if line.is_asked]
        if name not in request.filled and not lines:
            yield prefix + name
        for line in lines:
            yield f"{prefix}{name}({line.operation.value})"
            yield from _names(line, f"{prefix}{name}.")
