"""What the apps mean by their data, where no field's definition says it. An entry applies where its app is installed.

Shell patterns match `model:field`. Another addon extends all of this in `ai.gate._get_conventions`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from ..policy.protected import matches

Value = TypeVar("Value")


@dataclass(frozen=True)
class Sign:
    """Which records count as negative, though their amount is stored without a sign."""

    #: A selection field, or the path to one.
    path: str
    negative: tuple[str, ...]


@dataclass(frozen=True)
class Sending:
    """What a model's Send button adds to a mail template."""

    #: That in which the message is posted. It has a quotation marked as sent.
    context: Mapping[str, bool] = field(default_factory=dict)
    #: The XML ids of the mail's layout, and of the report to attach if the template has none.
    layout: str = ""
    report: str = ""


WITH_BUTTON = "mail.mail_notification_layout_with_responsible_signature"
SENDING = {
    "sale.order": Sending({"mark_so_as_sent": True}, WITH_BUTTON),
    "purchase.order": Sending({"mark_rfq_as_sent": True}, WITH_BUTTON),
    "account.move": Sending({}, WITH_BUTTON, "account.account_invoices"),
}
CANCELLED = ("cancel", "cancelled", "canceled")
MONEY_GOING_OUT = ("out_refund", "in_invoice", "in_receipt")
SIGNS = {
    **{f"account.move:amount_{name}": Sign("move_type", MONEY_GOING_OUT) for name in ("total", "untaxed", "tax")},
    "account.move:amount_residual": Sign("move_type", MONEY_GOING_OUT),
    "account.move.line:price_*total": Sign("move_id.move_type", MONEY_GOING_OUT),
    "account.move.line:quantity": Sign("move_id.move_type", MONEY_GOING_OUT),
    "account.payment:amount": Sign("payment_type", ("outbound",)),
}
OWN_UNIT = ("product_uom", "product_uom_id", "uom_id", "product_id.uom_id")
PRODUCT_UNIT = ("product_id.uom_id",)
UNITS = {
    "*:*qty*": OWN_UNIT,
    "*:*quantity*": OWN_UNIT,
    "account.analytic.line:unit_amount": OWN_UNIT,
    "*:*packag*": (),
    "*:quantity_product_uom": PRODUCT_UNIT,
    "purchase.order.line:product_uom_qty": PRODUCT_UNIT,
    "stock.move:product_qty": PRODUCT_UNIT,
}


@dataclass(frozen=True)
class Conventions:
    #: Reports that convert their amounts into the active company's currency, though each row may name another.
    converting_reports: tuple[str, ...] = ("account.invoice.report", "sale.report", "purchase.report")
    #: By selection field: the values that mean that a record was called off.
    cancelled: Mapping[str, tuple[str, ...]] = field(
        default_factory=lambda: {"*:state": CANCELLED, "*:parent_state": CANCELLED}
    )
    #: By amount. One with a stored twin whose name ends in `_signed` needs no entry.
    signs: Mapping[str, Sign] = field(default_factory=SIGNS.copy)
    #: By quantity: the paths that may lead to its unit of measure. The first that the model has is taken.
    units: Mapping[str, tuple[str, ...]] = field(default_factory=UNITS.copy)
    #: Fields that are set as a record is archived, so that whoever asks by one means the archived records too.
    archive_reasons: tuple[str, ...] = (
        "crm.lead:lost_reason_id",
        "hr.applicant:refuse_reason_id",
        "hr.employee:departure_reason_id",
        "hr.employee:departure_date",
    )
    #: By JSON field that maps ids, joined with commas, to percentages: the model of those ids.
    distributions: Mapping[str, str] = field(
        default_factory=lambda: {"*:analytic_distribution": "account.analytic.account"}
    )
    #: By model.
    sending: Mapping[str, Sending] = field(default_factory=SENDING.copy)

    def is_archive_reason(self, model: str, name: str) -> bool:
        return matches(self.archive_reasons, f"{model}:{name}")


def entry_for(entries: Mapping[str, Value], model: str, name: str) -> Value | None:
    """The last entry whose pattern matches the field, so that one which an addon adds wins."""
    fitting = [value for pattern, value in entries.items() if matches((pattern,), f"{model}:{name}")]
    return fitting[-1] if fitting else None


CONVENTIONS = Conventions()
