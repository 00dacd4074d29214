"""The rules that `ai.pilot.wizard` gives for a kind of record. Fields that this Odoo lacks are left out."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Opening:
    """A model, opened for create and write."""

    model: str
    #: Those that may change a second model.
    fields: tuple[str, ...] = ()
    condition: str | None = None


#: A preset is on offer where its first model is installed.
PRESETS = {
    "contacts": (Opening("res.partner", ("child_ids",)),),
    # Odoo keeps a lead's e-mail and phone in step with its customer's. Winning or losing one updates lead scoring.
    "leads": (Opening("crm.lead", ("email_from", "phone", "stage_id", "active", "probability")),),
    "quotations": (
        Opening("sale.order", ("order_line",), "[('state', 'in', ['draft', 'sent'])]"),
        Opening("sale.order.line", (), "[('state', 'in', ['draft', 'sent'])]"),
    ),
    # These fields rewrite the invoice's own journal items.
    "invoices": (
        Opening(
            "account.move",
            (
                *("invoice_line_ids", "partner_id", "invoice_date", "invoice_date_due", "invoice_payment_term_id"),
                *("payment_reference", "ref"),
            ),
            "[('state', '=', 'draft'), ('move_type', '!=', 'entry')]",
        ),
        Opening("account.move.line", (), "[('parent_state', '=', 'draft'), ('move_id.move_type', '!=', 'entry')]"),
    ),
    # These are kept on the product's variant. A cost can also revalue the stock.
    "products": (
        Opening("product.template", ("default_code", "barcode", "weight", "volume", "standard_price")),
        Opening("product.product", ("standard_price",)),
    ),
}
