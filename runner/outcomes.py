"""What came of a run. Its state is `done` once the model has answered, even if none of its changes was made."""

from typing import Any

from .states import DONE, LABELS, WAITING

PARTLY = "partly"
#: By the state of the proposal.
UNAPPLIED = {"rejected": "rejected", "stale": "stale", "expired": "expired", "failed": "unapplied", "undone": "undone"}
OUTCOMES = [
    *LABELS,
    (PARTLY, "Partly Applied"),
    ("rejected", "Rejected"),
    ("stale", "Out of Date"),
    ("expired", "Expired"),
    ("unapplied", "Not Applied"),
    ("undone", "Undone"),
]


def outcome_of(run: Any) -> str:
    """`run` is in sudo. Of a call that was proposed more than once, the last proposal counts."""
    if run.state != DONE:
        return str(run.state)
    standing = run._with_subtasks().proposal_ids.filtered(lambda each: not each.replacement_ids).sorted("id")
    last = {(each.tool, each.arguments or each.id): each for each in standing}.values()
    if any(each.state in ("pending", "approved") for each in last):
        return WAITING
    unapplied = [UNAPPLIED[each.state] for each in last if each.state in UNAPPLIED]
    if unapplied and any(each.state == "applied" and each.is_change for each in last):
        return PARTLY
    return unapplied[-1] if unapplied else DONE
