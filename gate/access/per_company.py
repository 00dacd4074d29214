"""Fields that hold a value for each company. The one that counts is that of the record's own company."""

from typing import Any

from odoo import fields, models

from ... import compat
from .copies import steps
from .read_access import ReadAccess, company_field


def follows_company(model: models.BaseModel, field: fields.Field) -> bool:
    return "company" in model.pool.field_depends_context[field]


def is_per_company(model: models.BaseModel, field: fields.Field) -> bool:
    """Whether it is company-dependent, or is computed from a field that is, as a product template's cost is."""
    if not follows_company(model, field) or field.name == "display_name":
        return False
    inputs = (step for path in model.pool.field_depends[field] for step in steps(model, path))
    return bool(field.company_dependent or any(step.company_dependent for step in inputs))


def in_own_company(access: ReadAccess, model: models.BaseModel, domain: list[Any]) -> list[Any]:
    """A condition on such a field, as one that tests each record in its own company."""
    others = access.context.companies[1:]
    if not others or company_field(model) != "company_id":
        return domain
    everything = model.with_context(active_test=False)
    theirs = [
        [("id", "in", everything.with_company(company)._search([("company_id", "=", company), *domain]))]
        for company in others
    ]
    rest = ["&", "|", ("company_id", "=", False), ("company_id", "not in", others), *domain]
    return compat.joined("|", [rest, *theirs])


def note_company(access: ReadAccess, field: fields.Field, where: str) -> None:
    """Say that the active company's value was taken, unless there is no other company."""
    # sudo: only whether the database has a second company.
    if len(access.context.companies) > 1 or access.env["res.company"].sudo().search_count([], limit=2) > 1:
        access.note(f"{field.name} differs by company. {where}, it is that of {access.env.company.name}.")
