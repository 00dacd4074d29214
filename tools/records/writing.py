"""`create_record`, `update_record` and `delete_record`."""

from dataclasses import replace
from typing import Any

from odoo import _lt

from ...api import (
    Arguments,
    Change,
    Invalid,
    Kind,
    Operation,
    ReadAccess,
    Tool,
    Values,
    WriteRequest,
    limits,
    schemas,
    translator,
)
from ...gate.inputs.arguments import decode
from ...gate.inputs.languages import language_code

VALUES: dict[str, Any] = {
    "type": "object",
    "description": "Field names and their new values. A link takes an id or a name; lines, a list of objects",
    "minProperties": 1,
}
#: A single object is taken too, and then makes a single record.
VALUES_OR_LIST: dict[str, Any] = {
    "x-as": {**VALUES, "description": VALUES["description"] + ". For many records, a list"}
}
ROWS: dict[str, Any] = {
    "type": "array",
    "description": "For other values on each record",
    "maxItems": limits.IDS,
    "items": schemas.arguments({"id": schemas.ID, "values": {"type": "object", "minProperties": 1}}),
}


def create_record(access: ReadAccess, arguments: Arguments) -> Change:
    _, values = translator(access.env), Values(access)
    model = values.target(arguments["model"], Operation.CREATE)
    given = arguments.get("values") or {}
    given = decode(given, "`values`") if isinstance(given, str) else given
    rows = given if isinstance(given, list) else [given]
    if not all(isinstance(row, dict) and (row or "copy_of" in arguments) for row in rows) or not rows:
        raise Invalid("`values` must be an object with at least one field, or a list of such objects.")
    if "copy_of" in arguments:
        if len(rows) > 1:
            raise Invalid("`copy_of` makes one copy, so `values` must be one object.")
        request = values.duplicate(model, arguments["copy_of"], rows[0])
        return Change(request, _("Duplicate %s", access.model_label(model)))
    if isinstance(given, list):
        request = values.batch(Operation.CREATE, model, [([], row) for row in rows])
    else:
        request = values.request(Operation.CREATE, model, [], given)
    return Change(request, _("Create %s", _what(access, request)))


def update_record(access: ReadAccess, arguments: Arguments) -> Change:
    _, values = translator(access.env), Values(access)
    model = values.target(arguments["model"], Operation.WRITE)
    # Models that fill in every argument send an empty `rows` beside `ids`.
    given = {key for key in ("ids", "values", "rows") if arguments.get(key)}
    if given == {"rows"}:
        request = values.batch(Operation.WRITE, model, [([row["id"]], row["values"]) for row in arguments["rows"]])
    elif given == {"ids", "values"}:
        request = values.request(Operation.WRITE, model, arguments["ids"], arguments["values"])
    else:
        raise Invalid("Give both `ids` and `values`, or else `rows` alone.")
    if "lang" not in arguments:
        return Change(request, _("Update %s", _what(access, request)))
    if fixed := [
        name for model_name, name in request.field_keys() if not access.env[model_name]._fields[name].translate
    ]:
        raise Invalid(f"{', '.join(fixed)} is the same in every language. Write it in a call without `lang`.")
    for row in request.walk():
        for name, value in row.values.items():
            # Odoo translates rich text term by term, and keeps an empty value for all languages at once.
            if not value or callable(access.env[row.model]._fields[name].translate):
                raise Invalid(
                    f"{name} would change in every language. Only plain text that is not empty is translated."
                )
    code = language_code(access.env, arguments["lang"])
    language = dict(access.env["res.lang"].get_installed())[code]
    title = _("Translate %(what)s into %(language)s", what=_what(access, request), language=language)
    return Change(replace(request, context={**request.context, "lang": code}), title)


def delete_record(access: ReadAccess, arguments: Arguments) -> Change:
    _, values = translator(access.env), Values(access)
    request = values.request(
        Operation.DELETE, values.target(arguments["model"], Operation.DELETE), arguments["ids"], {}
    )
    return Change(request, _("Delete %s", _what(access, request)))


def _what(access: ReadAccess, request: WriteRequest) -> str:
    _, label, count = (
        translator(access.env),
        access.model_label(access.env[request.model]),
        len(request.rows or request.ids),
    )
    return _("%(model)s (%(count)s records)", model=label, count=count) if count > 1 else label


CREATE_RECORD = Tool(
    name="create_record",
    label=_lt("Create"),
    description="Create records, as the form would. To duplicate one, give its id as copy_of.",
    schema=schemas.arguments({"model": schemas.MODEL}, {"values": VALUES_OR_LIST, "copy_of": schemas.ID}),
    capabilities=("write",),
    handler=create_record,
    takes_corrections=True,
    tags=("write",),
    kind=Kind.WRITE,
)
UPDATE_RECORD = Tool(
    name="update_record",
    label=_lt("Update"),
    description=(
        'Change records, by ids and values. For tags, give {"add": [...]} or {"remove": [...]}. '
        'A number may be {"percent": 4} or {"add": -2}. With lang, it writes a translation.'
    ),
    schema=schemas.arguments(
        {"model": schemas.MODEL}, {"ids": schemas.IDS, "values": VALUES, "rows": ROWS, "lang": schemas.TEXT}
    ),
    capabilities=("write",),
    handler=update_record,
    takes_corrections=True,
    tags=("write",),
    kind=Kind.WRITE,
)
DELETE_RECORD = Tool(
    name="delete_record",
    label=_lt("Delete"),
    description="Delete records for good.",
    schema=schemas.arguments({"model": schemas.MODEL, "ids": schemas.IDS}),
    capabilities=("delete",),
    handler=delete_record,
    tags=("write",),
    kind=Kind.WRITE,
)
