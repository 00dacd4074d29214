"""`queue_work_items`."""

from odoo import _lt

from ...api import Arguments, Kind, Place, ReadAccess, Result, Tool, schemas


def queue_work_items(access: ReadAccess, arguments: Arguments) -> Result:
    records = access.records(access.model(arguments["model"]), arguments["ids"])
    if access.context.origin.is_rehearsal:
        # The rehearsal takes its sample from these, once this run is done. The model is not sent `display`.
        return {"queued": len(records), "display": {"model": records._name, "ids": records.ids}}
    # sudo: the run that makes this call, for its task and its limits.
    run = access.env["ai.run"].sudo().browse(access.context.origin.run_id)
    queued = access.env["ai.work.item"]._queue(run.task_id, records._name, records.ids, run)
    if skipped := [id_ for id_ in records.ids if id_ not in queued]:
        access.note(f"These were queued already, and are not queued again: {skipped}.")
    return {"queued": len(queued)}


QUEUE_WORK_ITEMS = Tool(
    name="queue_work_items",
    label=_lt("Queue work items"),
    description=(
        "Have this task done for each of these records, in a separate run for each. "
        "Use it when the task is to go through records one by one: search for the ids, queue them, and end."
    ),
    schema=schemas.arguments({"model": schemas.MODEL, "ids": schemas.IDS}),
    capabilities=("write",),
    handler=queue_work_items,
    category="tasks",
    tags=("write", "task"),
    kind=Kind.STORE,
    places=frozenset({Place.TASK}),
)
