# pylint: disable=odoo-addons-relative-import  # This is another addon, although it lies in ai_gate's folder.
"""Tools that change records, in the manner of `tools/chatter.py`."""

from odoo.addons.ai_gate.gate.dates import Dates
from odoo.addons.ai_gate.gate.names import Names
from odoo.addons.ai_gate.gate.protected import USERS
from odoo.addons.ai_gate.gate.reach import Reach
from odoo.addons.ai_gate.gate.tool import Arguments, Tool
from odoo.addons.ai_gate.gate.verdict import Operation
from odoo.addons.ai_gate.gate.writes.change import Ask, Change, Done
from odoo.addons.ai_gate.gate.writes.rich_text import to_html
from odoo.addons.ai_gate.gate.writes.values import Values
from odoo.addons.ai_gate.tools import schemas


def _ask(reach: Reach, arguments: Arguments, changes: dict) -> tuple[Ask, str]:
    values = Values(reach)
    model = values.target(arguments["model"], Operation.WRITE)
    return values.ask(Operation.WRITE, model, arguments["ids"], changes), reach.model_label(model)


def move(reach: Reach, arguments: Arguments) -> Change:
    ask, label = _ask(reach, arguments, {"city": arguments["city"]})
    return Change(ask, f"Move: {label}")


def follow_up(reach: Reach, arguments: Arguments) -> Change:
    """Its method writes a second model, `mail.activity`, which no rule opens."""
    env = reach.env
    ask, label = _ask(reach, arguments, {})
    due = Dates(reach.scope).day(arguments["date"])
    values = {
        "activity_type_id": env.ref("mail.mail_activity_data_todo").id,
        "user_id": Names(reach).one(env[USERS], arguments.get("who") or env.uid),
        "note": to_html(arguments["note"]),
        "date_deadline": due,
        "res_model_id": env["ir.model"]._get_id(ask.model),
    }

    def schedule(records) -> Done:
        activities = env["mail.activity"].create([{**values, "res_id": id_} for id_ in records.ids])
        return Done(records, {"ids": records.ids, "activity_ids": activities.ids})

    return Change(ask, f"Follow up: {label}", schedule, (("Due", due.isoformat()),), adds=True)


RECORDS = {"model": schemas.MODEL, "ids": schemas.IDS}
MOVE = Tool(
    name="move",
    description="Move records to another city.",
    schema=schemas.arguments({**RECORDS, "city": schemas.TEXT}),
    capabilities=("write",),
    handler=move,
    writes=True,
)
FOLLOW_UP = Tool(
    name="follow_up",
    description="Have somebody follow records up.",
    schema=schemas.arguments({**RECORDS, "date": schemas.TEXT, "note": schemas.TEXT}, {"who": schemas.NAME_OR_ID}),
    capabilities=("write",),
    handler=follow_up,
    category="chatter",
    tags=("write", "chatter"),
    writes=True,
)
