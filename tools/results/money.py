"""Which currency an amount is in, so that no result mixes or mislabels them."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from odoo import fields, models

from ...gate.access.read_access import ReadAccess
from ...gate.access.search import in_column


def _is_money(field: fields.Field) -> bool:
    # Unit prices, and the amounts of reports, are plain numbers beside a currency.
    named = re.search("price|amount|cost|revenue|total|_value", field.name)
    return bool(field.type == "monetary" or (field.type == "float" and named))


def _is_converted(access: ReadAccess, model: models.BaseModel, field: fields.Field) -> bool:
    if model._name not in access.context.conventions.converting_reports or field.name.endswith("_currency"):
        return False
    # The invoice report converts its total only where it has a second one.
    return (model._name, field.name) != (
        "account.invoice.report",
        "price_total",
    ) or "price_total_currency" in model._fields


def currency_field(access: ReadAccess, model: models.BaseModel, field: fields.Field) -> fields.Field | None:
    """The field that tells each record's currency for this amount. None if it is no money, or is all in one."""
    if not _is_money(field):
        return None
    if _is_converted(access, model, field):
        access.note(f"{field.name} is in {access.env.company.currency_id.name}: this report converts it.")
        return None
    return model._fields.get(field.get_currency_field(model) if field.type == "monetary" else "currency_id")


def is_multi_currency(access: ReadAccess) -> bool:
    return bool(access.env["res.currency"].search_count([], limit=2) > 1)


def splitting_field(access: ReadAccess, model: models.BaseModel, field: fields.Field) -> fields.Field | None:
    """What to group by, so that each group of this amount has one currency."""
    currency, company = currency_field(access, model, field), model._fields.get("company_id")
    if currency is None or (in_column(currency) and access.sees_whole(model, currency)):
        return currency
    if "company" in f"{currency.name} {currency.related}" and company and in_column(company):
        return access.field(model, company.name) if len(access.env.companies.currency_id) > 1 else None
    if is_multi_currency(access):
        access.note(f"{field.name} may mix currencies: they cannot be told apart on this model.")
    return None


def with_currencies(access: ReadAccess, model: models.BaseModel, shown: Sequence[fields.Field]) -> list[fields.Field]:
    """These fields and, where there are several currencies, those that tell which one each amount is in."""
    currencies = dict.fromkeys(filter(None, (currency_field(access, model, field) for field in shown)))
    lacking = [field for field in currencies if field not in shown and access.sees_whole(model, field)]
    return [*shown, *lacking] if lacking and is_multi_currency(access) else list(shown)


def warn_of_ranking(
    access: ReadAccess, model: models.BaseModel, ranked: Iterable[fields.Field], domain: list[Any]
) -> None:
    for field in ranked:
        split = splitting_field(access, model, field)
        if split and len(model._read_group(domain, [split.name], limit=2)) > 1:
            access.note(f"The order by {field.name} compares amounts in different currencies, so is no ranking.")
