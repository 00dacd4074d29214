"""A person's corrections to a proposal, made in the arguments of its call. The result is a new call."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from odoo import api

from ...language import translator
from ...util.text import cut
from .. import limits
from ..inputs.arguments import decode
from ..tool import Arguments
from ..verdict import Invalid

Values = dict[str, Any]


@dataclass(frozen=True)
class Amendment:
    """A *part* is as a preview's records name it: "2" for the third row, or "order_line/0" for the first such line."""

    #: For every record that the call names.
    values: Values
    #: By part.
    parts: dict[str, Values]
    without: list[str]

    def applied_to(self, env: api.Environment, arguments: Arguments, preview: Values, takes_values: bool) -> Arguments:
        _ = translator(env)
        well_formed = isinstance(self.values, dict) and isinstance(self.parts, dict) and isinstance(self.without, list)
        if not well_formed or not all(isinstance(each, dict) for each in self.parts.values()):
            raise Invalid("`values` is an object, `parts` an object of such objects, and `without` a list.")
        if not (self.values or any(self.parts.values()) or self.without):
            raise Invalid(_("Nothing was corrected."))
        if (self.values or self.parts) and not takes_values:
            raise Invalid(_("This proposal has no values that can be corrected. Reject it, and say why."))
        try:
            rows = _rows(deepcopy(arguments))
            shown = {each["part"]: each["id"] for each in preview["records"] if "part" in each}
            for row in rows:
                row["values"] |= self.values
            # All are found first, since leaving one out moves the others up.
            dropped = [_find(rows, part, shown[part]) for part in dict.fromkeys(self.without)]
            for part, values in self.parts.items():
                _siblings, found = _find(rows, part, shown[part])
                (found if "/" in part else found["values"]).update(values)
        except (LookupError, TypeError, ValueError, AttributeError):
            raise Invalid(_("That part of this proposal cannot be corrected. Reject it, and say why.")) from None
        for siblings, found in dropped:
            siblings[:] = [each for each in siblings if each is not found]
        # An empty list would tell Odoo to remove all the lines that the record already has.
        names = {part.rpartition("/")[0] for part in self.without}
        emptied = [name for name in names if name and rows and not rows[0]["values"][name]]
        for name in emptied:
            del rows[0]["values"][name]
        if not rows or (emptied and not rows[0]["values"]):
            raise Invalid(_("Nothing would be left. Reject the proposal instead."))
        return _as_arguments(arguments, rows)

    def typed(self) -> Iterator[tuple[str, Any]]:
        for values in (self.values, *self.parts.values()):
            yield from values.items()

    def sentences(self, env: api.Environment, who: str) -> Iterator[str]:
        _ = translator(env)
        if what := cut("; ".join(f"{name} = {value}" for name, value in self.typed()), limits.TEXT_CHARS):
            yield _("%(who)s has corrected this: %(what)s.", who=who, what=what)
        if count := len(self.without):
            yield _("%(who)s has left out %(count)s of its rows or lines, on purpose.", who=who, count=count)


def _rows(arguments: Arguments) -> list[dict[str, Any]]:
    """Whichever way the call names its records: as one row for each."""
    if arguments.get("rows"):
        return list(arguments["rows"])
    values = arguments.get("values") or {}
    values = decode(values, "`values`") if isinstance(values, str) else values
    if "ids" in arguments:
        return [{"id": id_, "values": deepcopy(values)} for id_ in dict.fromkeys(arguments["ids"])]
    return [{"values": each} for each in (values if isinstance(values, list) else [values])]


def _find(rows: list[dict[str, Any]], part: str, shown_id: int | None) -> tuple[list[Any], dict[str, Any]]:
    """The part, and the list that holds it. Raises unless it is surely the record that the preview has shown."""
    name, _slash, place = part.rpartition("/")
    siblings = rows[0]["values"][name] if name else rows
    # A preview counts the lines that are made or changed, which an id or one of Odoo's commands need not be.
    is_counted = not name or all(isinstance(each, dict) and each.keys() - {"id"} for each in siblings)
    found = siblings[int(place)]
    if not is_counted or str(found.get("id") or "") != str(shown_id or ""):
        raise ValueError(part)
    return siblings, found


def _as_arguments(original: Arguments, rows: list[dict[str, Any]]) -> Arguments:
    rest = {key: value for key, value in original.items() if key not in ("ids", "values", "rows")}
    first = rows[0]["values"]
    if "id" not in rows[0]:
        is_batch = len(rows) > 1 or isinstance(original.get("values"), list)
        return {**rest, "values": [row["values"] for row in rows] if is_batch else first}
    if "rows" in original or any(row["values"] != first for row in rows):
        return {**rest, "rows": rows}
    return {**rest, "ids": [row["id"] for row in rows], **({"values": first} if first else {})}
