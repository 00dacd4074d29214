"""Ending unattended work that cannot go on. A row that a worker is changing is left to it, or to the next sweep."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from psycopg2.extensions import TransactionRollbackError

from odoo import api, fields

from .obstacles import DEADLINE
from .states import ACTIVE, FAILED, QUEUED

#: The code with which the gate refuses an agent that may not work.
ACCOUNT = "account"
#: So many work items are ended in about a tenth of a second.
ITEMS_AT_ONCE = 2_000


def sweep_task(task: Any, may_take_long: bool = False) -> bool:
    """End what has been stopped or is too late, and tell whether work items may be left. `task` is in sudo.

    A sweep that ends a run never takes long, since nobody sees that the run has ended until the transaction commits.
    """
    env, own = task.env, [("task_id", "=", task.id), ("state", "in", ACTIVE)]
    over = ["|", ("stops", "<", task.stops), ("deadline", "<=", fields.Datetime.now())]
    runs = env["ai.run"].search([*own, *over])
    for run in runs:
        with unless_changing(env):
            if _locked(run).stops < task.stops:
                run._cancel()
            else:
                run._as_owner()._fail(DEADLINE, task._too_late())
    limit = None if may_take_long and not runs else ITEMS_AT_ONCE
    items = env["ai.work.item"].search([*own, *over, ("run_id", "=", False)], limit=limit)
    with unless_changing(env):
        items._drop()
    return len(items) == limit


def sweep_agent(agent: Any, fault: str) -> None:
    """Fail all the work of an agent that may not work, since nobody could finish or confirm it. `agent` is in sudo."""
    env, unattended = agent.env, [("agent_id", "=", agent.id), ("supervisor_id", "!=", False)]
    for run in env["ai.run"].search([*unattended, ("state", "in", ACTIVE)]):
        with unless_changing(env):
            _locked(run)._as_owner()._fail(ACCOUNT, fault)
    with unless_changing(env):
        unstarted = [("agent_id", "=", agent.id), ("state", "=", QUEUED), ("run_id", "=", False)]
        env["ai.work.item"].search(unstarted).write({"state": FAILED, "cause": fault})
    with unless_changing(env):
        # One that was previewed again can outlast its run.
        env["ai.pending.write"].search([*unattended, ("state", "=", "pending")])._close("withdrawn")


@contextmanager
def unless_changing(env: api.Environment) -> Iterator[None]:
    with suppress(TransactionRollbackError), env.cr.savepoint():
        yield


def _locked(run: Any) -> Any:
    run.env.cr.execute("SELECT FROM ai_run WHERE id = %s FOR NO KEY UPDATE", [run.id], log_exceptions=False)
    return run
