"""A task that starts again leaves alone what its earlier runs have proposed, or both could be confirmed."""

import json
from typing import Any

from ...language import translator
from ..call import GateCall
from ..executor import Preview
from ..origin import Place
from ..verdict import Refused
from .request import RecordKey


def check_overlap(call: GateCall, preview: Preview) -> None:
    origin = call.context.origin
    if not (origin.unattended and origin.run_id and preview.is_change):
        return
    # sudo: the run that makes the call, and the proposals of its task. Only a refusal comes of it.
    proposals = call.context.journal.proposals.sudo()
    run = call.context.journal.runs.sudo().browse(origin.run_id)._line()[0]
    if not run.task_id:
        return
    asked, same_call = _asked(preview.shown), (call.tool.name, json.dumps(call.arguments))
    for waiting in proposals.search(
        [("state", "=", "pending"), ("is_change", "=", True), ("run_id", "any", _rivals(run))]
    ):
        is_for_the_same_record = run.place == waiting.run_id._line()[0].place == Place.ITEM
        if is_for_the_same_record or (waiting.tool, waiting.arguments) == same_call or asked & _asked(waiting.preview):
            _ = translator(call.env)
            message = _("Another run of this task has proposed a change to this, which still waits for the supervisor.")
            raise Refused("limit", message)


def _rivals(run: Any) -> list[Any]:
    """A domain for the task's other runs, except those that share out one job with this one."""
    others = [
        ("task_id", "=", run.task_id.id),
        ("id", "not in", (run | run.parent_id)._with_subtasks().ids),
        ("parent_id", "!=", run.id),
    ]
    if run.place != Place.ITEM:
        return others
    item = run.item_id or run.rehearsal_result_ids
    same_record = [("res_model", "=", item.res_model), ("res_id", "=", item.res_id)]
    about_it = ["|", ("item_id", "any", same_record), ("rehearsal_result_ids", "any", same_record)]
    return [
        *others,
        "|",
        "&",
        ("item_id", "=", False),
        ("rehearsal_result_ids", "not any", [("res_id", ">", 0)]),
        *about_it,
    ]


def _asked(shown: dict[str, Any]) -> set[RecordKey]:
    return {(each["model"], each["id"]) for each in shown["records"] if each["asked"] and each["id"]}
