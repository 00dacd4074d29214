"""The `ir.cron` records that execute runs.

Odoo runs a cron job in only one worker at a time, and each host needs two jobs. So more are made as hosts join.
"""

from typing import Any

from odoo import api

from ...customize import pause
from .. import leases, queue

CODE = "model._cron_execute()"
PER_HOST = 2


def find(env: api.Environment) -> Any:
    """All of these cron jobs, archived ones included."""
    # sudo: the addon's own scheduled actions, which hold no business data.
    crons = env["ir.cron"].sudo().with_context(active_test=False)
    return crons.search([("model_id", "=", env["ir.model"]._get_id("ai.run")), ("code", "=", CODE)], order="id")


def are_active(env: api.Environment) -> bool:
    return any(find(env).mapped("active"))


def wake(env: api.Environment) -> None:
    """Trigger all of them, so that they start as soon as this transaction commits."""
    for cron in find(env):
        cron._trigger()


def wake_if_work(env: api.Environment) -> None:
    """Wake the workers if there are runs to execute.

    A host calls this only after it has stopped claiming. A job that is triggered before that claims nothing, and
    relies on the one that is claiming to check the queue afterwards.
    """
    if queue.any_work(env) and not pause.is_paused(env):
        env["ai.run"]._wake_workers()


def others_are_waiting(env: api.Environment) -> bool:
    """Whether any other scheduled action is due and has no cron worker. One that has a worker is locked by it."""
    due = {job["id"] for job in env["ir.cron"]._get_all_ready_jobs(env.cr)} - set(find(env).ids)
    unlocked = "SELECT id FROM ir_cron WHERE id = ANY(%s) LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED"
    return bool(due and leases.query(env, unlocked, list(due)))


def call_for_help(env: api.Environment, hosts: int) -> None:
    """Make sure that there are cron jobs for one more host than the `hosts` that are busy, and trigger them all."""
    crons = find(env)
    for number in range(len(crons) + 1, PER_HOST * (hosts + 1) + 1) if crons else ():
        crons[0].copy({"name": f"AI: Execute Runs ({number})", "active": crons[0].active})
    wake(env)
