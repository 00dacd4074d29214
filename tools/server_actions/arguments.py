"""The arguments of an action tool: their schema, and each value as the action's code gets it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from odoo import models
from odoo.tools import format_date

from ...api import USERS, Arguments, Dates, Invalid, Names, ReadAccess, schemas, translator
from ...gate.inputs import scalars
from ...util.suggest import quote
from ...util.words import folded

#: By type: what a language model is told of it. Any form with one meaning is taken.
ADVERTISED: dict[str, schemas.Schema] = {
    "text": {"type": "string"},
    "number": {"type": "number"},
    "integer": {"type": "integer"},
    "boolean": {"type": "boolean"},
    "date": {"type": "string", "description": "A date, as YYYY-MM-DD."},
    "selection": {"type": "string"},
    "link": {"type": "string"},
}


@dataclass(frozen=True)
class Argument:
    name: str
    type: str
    description: str
    required: bool
    choices: tuple[str, ...]
    #: The model of a link.
    model: str

    def advertised(self) -> schemas.Schema:
        shown = ADVERTISED[self.type]
        form = f"The whole name or the id of a {self.model}." if self.type == "link" else shown.get("description")
        described = " ".join(filter(None, (self.description, form)))
        return {**shown, "description": described} | ({"enum": list(self.choices)} if self.type == "selection" else {})


def schema(declared: Sequence[Argument], is_advertised: bool) -> schemas.Schema:
    """The gate's own leaves the types to `resolve`, which reads them as it reads a field's value."""
    own = {each.name: each.advertised() if is_advertised else {} for each in declared}
    ids = {"type": "array", "items": {"type": "integer"}} if is_advertised else schemas.IDS
    required = ["ids", *(each.name for each in declared if each.required)]
    whole = {"type": "object", "properties": {"ids": ids, **own}, "required": required}
    return whole if is_advertised else whole | {"x-aliases": {"id": "ids"}}


def resolve(access: ReadAccess, declared: Sequence[Argument], given: Arguments) -> dict[str, Any]:
    """Every declared name has a value. One that was not given is None, or for a link no record."""
    values = {}
    for each in declared:
        value = given.get(each.name)
        try:
            if value is not None and not (isinstance(value, str) and not value.strip()):
                values[each.name] = _value(access, each, value)
            elif each.required:
                raise Invalid("It needs a value.")
            else:
                values[each.name] = access.env[each.model] if each.type == "link" else None
        except Invalid as error:
            raise Invalid(f"{each.name}: {error.message}") from None
    return values


def _value(access: ReadAccess, argument: Argument, value: Any) -> Any:
    match argument.type:
        case "number":
            return scalars.to_number(value)
        case "integer":
            return scalars.to_integer(value)
        case "boolean":
            return scalars.to_boolean(value)
        case "date":
            return Dates(access).day(value)
        case "link":
            model = access.env[USERS] if argument.model == USERS else access.model(argument.model)
            return model.browse(Names(access).one(model, value))
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise Invalid(f"Expected text, not {quote(value)}.")
    return _choice(argument, str(value)) if argument.type == "selection" else str(value)


def _choice(argument: Argument, text: str) -> str:
    found = [each for each in argument.choices if each == text]
    found = found or [each for each in argument.choices if folded(each) == folded(text.strip())]
    if len(found) != 1:
        raise Invalid(f"It cannot be {quote(text)}. Its values are: {', '.join(argument.choices)}.")
    return found[0]


def details(access: ReadAccess, values: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Those that were given, as the preview shows them."""
    _ = translator(access.env)
    for name, value in values.items():
        if isinstance(value, models.BaseModel):
            text = value.display_name or None
        elif isinstance(value, bool):
            text = _("Yes") if value else _("No")
        else:
            text = format_date(access.env, value) if isinstance(value, date) else value
        if text is not None:
            yield name.replace("_", " ").capitalize(), str(text)
