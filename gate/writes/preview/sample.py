"""The rows of an import that its preview shows. There may be thousands, so the rest are counted."""

from collections import Counter
from collections.abc import Collection, Sequence

from odoo import models

from ....language import translator
from ...access.read_access import ReadAccess
from ...verdict import Operation
from ..request import WriteRequest
from ..sandbox.effects import Effect

Target = tuple[WriteRequest, models.BaseModel]
#: Of each kind: new records, changed ones, those where Odoo stores something else, and side effects.
SHOWN = 10
#: A row's column holds these as they were asked for.
PLAIN = ("char", "text", "integer", "float", "monetary", "selection", "many2one", "date")


def sample(
    access: ReadAccess, targets: Sequence[Target], effects: Collection[Effect]
) -> tuple[list[Target], list[Effect], list[str]]:
    """The rows and the effects to show, and notes on the others."""
    _, by_record = translator(access.env), {(each.model, each.id): each for each in effects}
    rows = [(target, by_record.pop((target[0].model, target[1].id), None)) for target in targets]
    changed = [(target, effect) for target, effect in rows if effect]
    altered = [(target, effect) for target, effect in changed if _is_altered(access, target, effect)]
    created, updated = ([row for row in changed if bool(row[0][0].ids) is exists] for exists in (False, True))
    chosen = {id(target) for kind in (created, updated, altered, rows[: not changed]) for target, _one in kind[:SHOWN]}
    # What Odoo makes for each new record, such as a product's variant, is only counted.
    others = [each for each in by_record.values() if each.operation is not Operation.CREATE][:SHOWN]
    rest = Counter(each.model for each in by_record.values()) - Counter(each.model for each in others)

    notes = []
    if idle := len(rows) - len(changed):
        notes.append(_("Rows that change nothing: %s.", idle))
    if len(altered) > SHOWN:
        notes.append(_("In %s rows, Odoo stores another value than the file has.", len(altered)))
    if rest:
        counts = ", ".join(f"{access.model_label(access.env[model])} ({count})" for model, count in rest.items())
        notes.append(_("Odoo also creates or changes: %s.", counts))
    shown = [(target, effect) for target, effect in rows if id(target) in chosen]
    return [target for target, _one in shown], [*(effect for _one, effect in shown if effect), *others], notes


def _is_altered(access: ReadAccess, target: Target, effect: Effect) -> bool:
    request, record = target
    for name, (_old, stored) in effect.changes.items():
        if name in request.values and (stored or False) != (request.values[name] or False):
            field = record._fields[name]
            if field.type in PLAIN and not isinstance(stored, dict) and access.sees_whole(record, field):
                return True
    return False
