"""The rules that everyday work on a kind of record needs. Models and fields that are not installed are left out."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Preset:
    #: Opened for create and write. The preset is on offer where the first is installed.
    models: tuple[str, ...]
    #: The fields that may change a second model, by model.
    fields: dict[str, tuple[str, ...]]


PRESETS = {
    "contacts": Preset(("res.partner",), {"res.partner": ("child_ids",)}),
    # A lead's e-mail and phone are kept in step with its customer's.
    "leads": Preset(("crm.lead",), {"crm.lead": ("email_from", "phone")}),
    "quotations": Preset(("sale.order", "sale.order.line"), {"sale.order": ("order_line",)}),
    "invoices": Preset(
        ("account.move", "account.move.line"),
        {
            "account.move": (
                *("invoice_line_ids", "partner_id", "invoice_date", "invoice_date_due", "invoice_payment_term_id"),
                *("payment_reference", "ref"),
            ),
        },
    ),
    "products": Preset(
        ("product.template", "product.product"),
        {"product.template": ("default_code", "barcode", "weight", "volume", "standard_price")},
    ),
}
