"""The conditions of rules and allowed actions: domains that a record must match."""

from typing import Any

from odoo import api, fields, models
from odoo.tools import safe_eval

from .... import compat
from ....db import is_collision
from ...policy.rules import Unevaluable


def cleaned(condition: str | None) -> str | None:
    """None for a condition that says nothing, as the domain editor leaves one."""
    return condition if condition and "".join(condition.split()) not in ("", "[]") else None


def check(model: models.BaseModel, condition: str) -> None:
    """Raises `Unevaluable` unless the condition can be evaluated."""
    # sudo: whoever writes a condition need not be able to read its model. No record has this id, so none is read.
    matching(model.sudo().browse([-1]), condition)


def matching(records: models.BaseModel, condition: str) -> set[int]:
    """The ids of those `records` that meet the condition, with their user's rights. Raises `Unevaluable`."""
    try:
        with records.env.cr.savepoint():
            domain = as_domain(records.env, condition)
            _check_searchable(records, domain)
            model = records.browse().with_context(active_test=False)
            return set(model.search([("id", "in", records.ids), *domain]).ids)
    except Exception as error:
        if is_collision(error):
            raise
        raise Unevaluable(str(error)) from error


def as_domain(env: api.Environment, condition: str) -> list[Any]:
    return safe_eval.safe_eval(condition, _names(env))


def _names(env: api.Environment) -> dict[str, Any]:
    # No records: through one, whoever writes a condition could call any method as the user it is evaluated for.
    return {
        "uid": env.uid,
        "context_today": lambda: fields.Date.context_today(env.user),
        "datetime": safe_eval.datetime,
        "relativedelta": safe_eval.dateutil.relativedelta.relativedelta,
    }


def _check_searchable(model: models.BaseModel, domain: Any) -> None:
    """Odoo 17 takes a condition on a field that cannot be searched as true."""
    if not isinstance(domain, list):
        raise TypeError("a condition is a list")
    for leaf in domain:
        if isinstance(leaf, str) or not isinstance(leaf[0], str):
            continue
        owner = model
        for name in leaf[0].split("."):
            field = owner._fields.get(name)
            if field is None or not (field.store or field.search):
                raise ValueError(f"{owner._name} has no field {name} that can be searched")
            if not owner.env.su and not (
                compat.has_model_access(owner, "read") and compat.has_field_access(owner, field)
            ):
                raise ValueError(f"{owner._name}.{name} is closed to this user")
            owner = owner.env[field.comodel_name] if field.relational else owner
        if leaf[1] in ("any", "not any"):
            _check_searchable(owner, leaf[2])
