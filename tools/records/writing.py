"""`create_record`, `update_record` and `delete_record`."""

from typing import Any

from odoo import _

from ...gate.access.read_access import Reach
from ...gate.inputs import schemas
from ...gate.tool import Arguments, Tool
from ...gate.verdict import Operation
from ...gate.writes.change import Change
from ...gate.writes.values import Values

VALUES: dict[str, Any] = {
    "type": "object",
    "description": "Field names and their new values. A link takes an id or a name; lines, a list of objects",
    "minProperties": 1,
}


class Writing:
    def __init__(self, reach: Reach, arguments: Arguments) -> None:
        self.reach = reach
        self.env = reach.env
        self.arguments = arguments

    def change(self, operation: Operation) -> Change:
        values = Values(self.reach)
        model = values.target(self.arguments["model"], operation)
        ask = values.ask(operation, model, self.arguments.get("ids", []), self.arguments.get("values", {}))
        what = self.reach.model_label(model)
        if len(ask.ids) > 1:
            what = _("%(model)s (%(count)s records)", model=what, count=len(ask.ids))
        if operation is Operation.CREATE:
            return Change(ask, _("Create %s", what))
        return Change(ask, _("Update %s", what) if operation is Operation.WRITE else _("Delete %s", what))


CREATE_RECORD = Tool(
    name="create_record",
    description="Create one record.",
    schema=schemas.arguments({"model": schemas.MODEL, "values": VALUES}),
    capabilities=("write",),
    handler=lambda reach, arguments: Writing(reach, arguments).change(Operation.CREATE),
    tags=("write",),
    writes=True,
)
UPDATE_RECORD = Tool(
    name="update_record",
    description='Change records. To add or remove tags, give {"add": [...]} or {"remove": [...]}.',
    schema=schemas.arguments({"model": schemas.MODEL, "ids": schemas.IDS, "values": VALUES}),
    capabilities=("write",),
    handler=lambda reach, arguments: Writing(reach, arguments).change(Operation.WRITE),
    tags=("write",),
    writes=True,
)
DELETE_RECORD = Tool(
    name="delete_record",
    description="Delete records for good.",
    schema=schemas.arguments({"model": schemas.MODEL, "ids": schemas.IDS}),
    capabilities=("delete",),
    handler=lambda reach, arguments: Writing(reach, arguments).change(Operation.DELETE),
    tags=("write",),
    writes=True,
)
