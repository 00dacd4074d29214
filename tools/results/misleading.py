"""Sums that are right as arithmetic and wrong as an answer: they count what was cancelled, or ignore signs."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

from ... import compat
from ...gate.access import paths
from ...gate.access.conventions import entry_for
from ...gate.access.search import Domain, in_column
from ...gate.inputs import domain
from .columns import Column
from .links import names_of
from .totals import Totals

SIGNED = "_signed"


def explain(totals: Totals, tree: domain.Junction, conditions: Domain) -> None:
    """Name each trap that is in the matching records, and give the figure without them."""
    measures = [measure for measure in totals.measures if measure.how in ("sum", "avg")]
    if not measures:
        return
    standing = _without_cancelled(totals, measures, tree, conditions)
    for measure in measures:
        negative = _negative(totals, measure, [*conditions, *standing])
        ways = ["without the cancelled"] * bool(standing) + ["with signs"] * bool(negative)
        if ways and (measure.how == "sum" or not negative):
            figure = _figure(totals, measure, [*conditions, *standing], negative)
            totals.access.note(f"Over all matching records, {' and '.join(ways)}, {measure.key} is {figure}.")


def _without_cancelled(totals: Totals, measures: list[Column], tree: domain.Junction, conditions: Domain) -> Domain:
    """The condition that leaves them out. Empty if none counts, or if the caller chose them or set them apart."""
    access, model = totals.access, totals.model
    chosen = {each.path for each in domain.conditions(tree) if each.operator in ("=", "in")}
    chosen |= {group.path for group in totals.groups}
    standing: Domain = []
    for field in (each for each in model._fields.values() if each.type == "selection"):
        values = entry_for(access.context.conventions.cancelled, model._name, field.name)
        if not values or chosen & {field.name, field.related} or not (field.store or field.search):
            continue
        keys = [key for key in field.get_values(access.env) if key in values]
        if not keys or not access.sees_whole(model, field):
            continue
        counting = _not_zero(measures) if all(measure.how == "sum" for measure in measures) else []
        if count := model.search_count([*conditions, *standing, (field.name, "in", keys), *counting]):
            way = " and ".join(f'{field.name} != "{key}"' for key in keys)
            access.note(f"The figures include {count} cancelled record(s). To leave them out, filter on {way}.")
            standing.append((field.name, "not in", keys))
    return standing


def _negative(totals: Totals, measure: Column, conditions: Domain) -> Domain:
    """The condition for the records that count as negative. Empty unless they are mixed with others."""
    access, model, name = totals.access, totals.model, measure.field.name
    sign = entry_for(access.context.conventions.signs, model._name, name)
    twin = model._fields.get(name + SIGNED)
    twin = twin if twin and in_column(twin) and access.sees_whole(model, twin) else None
    negative: Domain
    others: Domain
    if sign:
        path = paths.declared(model, sign.path)
        if not paths.is_open(access, path) or any(group.field is path[-1] for group in totals.groups):
            return []
        negative, others = [(sign.path, "in", list(sign.negative))], [(sign.path, "not in", list(sign.negative))]
        way = f"Group by {sign.path}" + (f", or use {twin.name}:{measure.how}" if twin else "")
    elif twin:
        negative, others = [(twin.name, "<", 0), (name, ">", 0)], [(twin.name, ">", 0)]
        way = f"Use {twin.name}:{measure.how}"
    else:
        return []
    if not all(model.search_count([*conditions, *side, *_not_zero([measure])], limit=1) for side in (negative, others)):
        return []
    access.note(f"{name} has no sign, so {measure.key} adds what should be subtracted, such as refunds. {way}.")
    return negative


def _not_zero(measures: list[Column]) -> Domain:
    return compat.joined("|", [[(measure.field.name, "!=", 0)] for measure in measures])


def _figure(totals: Totals, measure: Column, conditions: Domain, negative: Domain) -> str:
    """The measure over all groups, for each of its currencies or units."""
    unit = totals.units.get(measure)
    conversions = {column: each for column, each in totals.conversions.items() if column == unit}
    whole = replace(totals, groups=[unit] if unit else [], measures=[measure], conversions=conversions)
    figures: dict[Any, float] = defaultdict(float)
    # The whole has the negative records once too often, and lacks them once.
    for times, side in [(1, []), (-2, negative)] if negative else [(1, [])]:
        for row in whole.rows([*conditions, *side]):
            figures[row[unit] if unit else None] += times * (row[measure] or 0)
    texts = (
        f"{round(figure, 6):.15g} {names_of(key).get(key.id, '') if key else ''}" for key, figure in figures.items()
    )
    return " and ".join(map(str.strip, texts)) or "0"
