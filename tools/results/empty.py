"""Why a search found nothing. Models take "no rows" for "there is none", even when a condition was their mistake."""

import json
from collections.abc import Sequence

from odoo import fields, models

from ...gate.access.read_access import ReadAccess
from ...gate.access.search import Search
from ...gate.inputs import domain
from ...gate.inputs.names import Names, listing
from .rows import rows

MOST_CONDITIONS = 5
MOST_SHOWN = 3


def explain(
    access: ReadAccess, model: models.BaseModel, tree: domain.Junction, shown: Sequence[fields.Field] = ()
) -> None:
    if not _name_a_condition(access, model, tree, shown or [model._fields["display_name"]]):
        _suggest_names(access, model, tree)


def _name_a_condition(
    access: ReadAccess, model: models.BaseModel, tree: domain.Junction, shown: Sequence[fields.Field]
) -> bool:
    """If a record has the name that was asked for, show it, and say which other condition left it out."""
    if not 1 < len(tree.parts) <= MOST_CONDITIONS or not any(_is_by_name(model, part) for part in tree.parts):
        return False
    for part in tree.parts:
        if isinstance(part, domain.Condition) and not _is_by_name(model, part):
            rest = domain.Junction("&", tuple(other for other in tree.parts if other is not part))
            if found := model.search(Search(access).domain(model, rest, shown), limit=MOST_SHOWN + 1, order="id"):
                listed = json.dumps(rows(access, found[:MOST_SHOWN], shown, brief=True), ensure_ascii=False)
                more = ", and more" if len(found) > MOST_SHOWN else ""
                access.note(f"Without the condition on {part.path}, these would match: {listed}{more}.")
                return True
    return False


def _is_by_name(model: models.BaseModel, node: domain.Node) -> bool:
    return (
        isinstance(node, domain.Condition)
        and node.path in (model._rec_name, "display_name")
        and node.operator in ("=", "ilike", "like", "=ilike")
        and isinstance(node.value, str)
    )


def _suggest_names(access: ReadAccess, model: models.BaseModel, tree: domain.Junction) -> None:
    """For the record's own name, and for that of a record it links to."""
    for condition in tree.parts:
        if not isinstance(condition, domain.Condition) or not isinstance(condition.value, str):
            continue
        first, _dot, rest = condition.path.partition(".")
        field, owner = model._fields[first], model
        if field.relational and (rest or condition.operator == "ilike"):
            owner = access.env[field.comodel_name]
            condition = domain.Condition(rest or "display_name", condition.operator, condition.value)
        names = Names(access)
        near = names.near(owner, condition.value) if _is_by_name(owner, condition) else None
        if near and (owner is model or not names.matching(owner, condition.value)[0]):
            access.note(f"Nothing matches. {owner._name} named like {condition.value[:80]!r}: {listing(near)}.")
