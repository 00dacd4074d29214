"""`ask_supervisor`, `wait` and `hand_over`. Each only checks its call. The run then waits, as an `ai.wait`."""

from datetime import timedelta
from typing import Any

from odoo import _lt, api, fields

from ...api import Arguments, Dates, Invalid, Kind, ReadAccess, Refused, Result, Tool, schemas, translator
from ...gate.inputs import scalars
from ...gate.origin import UNATTENDED
from ...util.suggest import quote

MOST_WAITS = 10
#: A run may hand over, and so may the run that it has handed over to.
MOST_DEPTH = 2
LONGEST_WAIT = timedelta(days=30)
#: A run is woken up to 5 minutes late, and then needs time to work.
BEFORE_DEADLINE = timedelta(minutes=15)
TEXT = {**schemas.TEXT, "maxLength": 4_000}


def ask_supervisor(access: ReadAccess, arguments: Arguments) -> Result:
    _run(access)
    return {"question": _words(arguments, "question")}


def wait(access: ReadAccess, arguments: Arguments) -> Result:
    run, zone, now = _run(access), access.context.zone, fields.Datetime.now()
    until = fields.Datetime.to_datetime(scalars.stored(Dates(access).moment(arguments["until"])))
    latest = min(now + LONGEST_WAIT, run.deadline - BEFORE_DEADLINE) if run.deadline else now + LONGEST_WAIT
    if until <= now:
        raise Invalid(f"`until` has passed. It is now {scalars.shown(now, zone)}.")
    if until > latest:
        raise Invalid(f"This run can wait until {scalars.shown(latest, zone)} at most. Say so in your report.")
    if ("model" in arguments) != ("id" in arguments):
        raise Invalid("A record is given by both `model` and `id`.")
    if "model" not in arguments:
        return {"until_utc": str(until)}
    if "read" not in access.context.held:
        raise Refused("capability", "Naming a record needs the capability 'read'.")
    model = access.model(arguments["model"])
    if "message_follower_ids" not in model._fields:
        raise Invalid(f"{model._name} records have no chatter, so no reply can come.")
    return {"until_utc": str(until), "model": model._name, "id": access.records(model, [arguments["id"]]).id}


def hand_over(access: ReadAccess, arguments: Arguments) -> Result:
    run, wanted = _run(access), arguments["agent"].strip().casefold()
    if len(run._line()) > MOST_DEPTH:
        raise Refused("limit", "This sub-task cannot be handed over again. Do it yourself, or report that you cannot.")
    listed = run._performer().delegate_ids
    found = listed.filtered(lambda agent: agent.name.casefold() == wanted)
    if len(found) != 1:
        names = ", ".join(map(quote, listed.mapped("name"))) or "none"
        raise Invalid(f"`agent` must name exactly one of the agents that you may hand over to: {names}.")
    return {"agent": [found.id, found.name], "instruction": _words(arguments, "instruction")}


def _run(access: ReadAccess) -> Any:
    # sudo: the run that makes this call, for its limits.
    run = access.env["ai.run"].sudo().browse(access.context.origin.run_id)
    if len(run.wait_ids) >= MOST_WAITS:
        raise Refused("limit", f"A run can ask, wait or hand over {MOST_WAITS} times. Report how far you got.")
    return run


def _words(arguments: Arguments, name: str) -> str:
    if not (text := arguments[name].strip()):
        raise Invalid(f"`{name}` must not be empty.")
    return str(text)


def _nobody_listed(env: api.Environment) -> str:
    _ = translator(env)
    listed = env["ai.agent"].search_count([("user_id", "=", env.uid), ("delegate_ids", "!=", False)])
    return "" if listed else _("No agent is listed that this one can hand over to.")


SHARED: dict[str, Any] = {
    "capabilities": ("ask",),
    "category": "tasks",
    "tags": ("ask", "task"),
    "kind": Kind.QUESTION,
    "places": UNATTENDED,
}
ASK_SUPERVISOR = Tool(
    name="ask_supervisor",
    label=_lt("Ask the supervisor"),
    subject="question",
    description="Ask your supervisor what only they can tell you, and wait for the answer. It can take hours.",
    schema=schemas.arguments({"question": TEXT}),
    handler=ask_supervisor,
    public=True,
    **SHARED,
)
WAIT = Tool(
    name="wait",
    label=_lt("Wait"),
    subject="until",
    description="Sleep until a date or time. With a record, wake as soon as somebody writes in its chatter.",
    schema=schemas.arguments({"until": schemas.TEXT}, {"model": schemas.MODEL, "id": schemas.ID}),
    handler=wait,
    **SHARED,
)
HAND_OVER = Tool(
    name="hand_over",
    label=_lt("Hand over"),
    subject="agent",
    description="Have another agent do part of the work, and get its report. It knows only what the instruction says.",
    schema=schemas.arguments({"agent": schemas.TEXT, "instruction": TEXT}),
    handler=hand_over,
    unready=_nobody_listed,
    **SHARED,
)
