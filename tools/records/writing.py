"""`create_record`, `update_record` and `delete_record`."""

from functools import partial
from typing import Any

from odoo import _lt

from ...api import Arguments, Change, Kind, Operation, ReadAccess, Tool, Values, schemas, translator

VALUES: dict[str, Any] = {
    "type": "object",
    "description": "Field names and their new values. A link takes an id or a name; lines, a list of objects",
    "minProperties": 1,
}


def _change(operation: Operation, access: ReadAccess, arguments: Arguments) -> Change:
    _, values = translator(access.env), Values(access)
    model = values.target(arguments["model"], operation)
    request = values.request(operation, model, arguments.get("ids", []), arguments.get("values", {}))
    what = access.model_label(model)
    if len(request.ids) > 1:
        what = _("%(model)s (%(count)s records)", model=what, count=len(request.ids))
    if operation is Operation.CREATE:
        return Change(request, _("Create %s", what))
    return Change(request, _("Update %s", what) if operation is Operation.WRITE else _("Delete %s", what))


CREATE_RECORD = Tool(
    name="create_record",
    label=_lt("Create"),
    description="Create one record.",
    schema=schemas.arguments({"model": schemas.MODEL, "values": VALUES}),
    capabilities=("write",),
    handler=partial(_change, Operation.CREATE),
    tags=("write",),
    kind=Kind.WRITE,
)
UPDATE_RECORD = Tool(
    name="update_record",
    label=_lt("Update"),
    description='Change records. To add or remove tags, give {"add": [...]} or {"remove": [...]}.',
    schema=schemas.arguments({"model": schemas.MODEL, "ids": schemas.IDS, "values": VALUES}),
    capabilities=("write",),
    handler=partial(_change, Operation.WRITE),
    tags=("write",),
    kind=Kind.WRITE,
)
DELETE_RECORD = Tool(
    name="delete_record",
    label=_lt("Delete"),
    description="Delete records for good.",
    schema=schemas.arguments({"model": schemas.MODEL, "ids": schemas.IDS}),
    capabilities=("delete",),
    handler=partial(_change, Operation.DELETE),
    tags=("write",),
    kind=Kind.WRITE,
)
