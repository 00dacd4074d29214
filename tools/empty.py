"""Why a search found nothing. Models take "no rows" for "there is none", even when a condition was their mistake."""

from odoo import models

from ..gate import domain
from ..gate.names import Names, listing
from ..gate.reach import Reach
from ..gate.search import Search

MOST_CONDITIONS = 5
#: Counting stops here: the point is only that there are some.
ENOUGH = 100


def explain(reach: Reach, model: models.BaseModel, tree: domain.Junction) -> None:
    if not _blame_a_condition(reach, model, tree):
        _suggest_names(reach, model, tree)


def _blame_a_condition(reach: Reach, model: models.BaseModel, tree: domain.Junction) -> bool:
    """If a record has the name that was asked for, say which other condition left it out."""
    if not 1 < len(tree.parts) <= MOST_CONDITIONS or not any(_is_by_name(model, part) for part in tree.parts):
        return False
    for part in tree.parts:
        if isinstance(part, domain.Condition) and not _is_by_name(model, part):
            rest = domain.Junction("&", tuple(other for other in tree.parts if other is not part))
            if count := model.search_count(Search(reach).domain(model, rest), limit=ENOUGH):
                found = f"{count} or more" if count == ENOUGH else count
                reach.scope.note(
                    f"Without the condition on {part.path}, {found} would match. To read it, use `fields`."
                )
                return True
    return False


def _is_by_name(model: models.BaseModel, node: domain.Node) -> bool:
    return (
        isinstance(node, domain.Condition)
        and node.path in (model._rec_name, "display_name")
        and node.operator in ("=", "ilike", "like", "=ilike")
        and isinstance(node.value, str)
    )


def _suggest_names(reach: Reach, model: models.BaseModel, tree: domain.Junction) -> None:
    """For the record's own name, and for that of a record it links to."""
    for condition in tree.parts:
        if not isinstance(condition, domain.Condition) or not isinstance(condition.value, str):
            continue
        first, _dot, rest = condition.path.partition(".")
        field, owner = model._fields[first], model
        if field.relational and (rest or condition.operator == "ilike"):
            owner = reach.env[field.comodel_name]
            condition = domain.Condition(rest or "display_name", condition.operator, condition.value)
        names = Names(reach)
        near = names.near(owner, condition.value) if _is_by_name(owner, condition) else None
        if near and (owner is model or not names.matching(owner, condition.value)[0]):
            reach.scope.note(f"Nothing matches. {owner._name} named like {condition.value[:80]!r}: {listing(near)}.")
