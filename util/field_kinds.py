"""What a field means to people, as far as its definition tells."""

import re

from odoo import fields, models

#: What people look at first, in the order they would.
TELLING_FIELDS = (
    *(
        "partner_id",
        "state",
        "stage_id",
        "move_type",
        "payment_state",
        "date_order",
        "invoice_date",
        "invoice_date_due",
    ),
    *("amount_total", "amount_residual", "expected_revenue", "email", "work_email", "phone", "work_phone", "function"),
    *("job_title", "city", "country_id", "default_code", "list_price", "order_id", "product_id", "product_uom_qty"),
    *("product_qty", "quantity", "price_unit", "price_subtotal", "currency_id", "user_id", "date_deadline"),
    *("scheduled_date", "project_id", "department_id", "categ_id", "location_id", "date", "code"),
)
#: With the telling fields, these explain a total.
PRICING_FIELDS = ("amount_untaxed", "amount_tax", "discount", "tax_id", "tax_ids", "taxes_id")
#: Whom or what a record is about.
SUBJECT_FIELDS = ("product_id", "partner_id", "employee_id")
#: Where a record stands in its life.
STATUS_FIELDS = ("state", "stage_id", "payment_state")
#: The amounts by which people know a document or a line.
HEADLINE_FIELDS = (
    "amount_total",
    "amount",
    "price_subtotal",
    "price_unit",
    "product_uom_qty",
    "product_qty",
    "quantity",
)
AMOUNT_NAME = re.compile("amount|price|cost|total|qty|quantity|revenue|discount|hours")


def is_amount(field: fields.Field) -> bool:
    """Money or a quantity. Other numbers, such as a lead's probability, drift by themselves."""
    if field.type == "float":
        return isinstance(field._digits, str) or bool(AMOUNT_NAME.search(field.name))
    return bool(field.type == "monetary")


def is_telling(field: fields.Field) -> bool:
    return field.name in TELLING_FIELDS or field.name in PRICING_FIELDS or (is_amount(field) and "total" in field.name)


def is_status(field: fields.Field) -> bool:
    return field.name in STATUS_FIELDS


def is_headline(field: fields.Field) -> bool:
    return field.name in HEADLINE_FIELDS


def drifts(field: fields.Field) -> bool:
    """Whether the clock alone can change what Odoo puts in it."""
    return field.type == "datetime" or (field.type == "float" and not is_amount(field))


def is_by_company(model: models.BaseModel, field: fields.Field) -> bool:
    """Whether each company has its own value, in the field itself or in one that it is written through."""
    base = field.base_field
    return bool(base.company_dependent or (base.inverse and "company" in model.pool.field_depends_context[base]))
