"""The `ir.cron` records that execute runs.

Odoo runs a cron job in only one worker at a time, and each host needs two jobs. So more are made as hosts join.
"""

from typing import Any

from odoo import api

CODE = "model._cron_execute()"
PER_HOST = 2


def find(env: api.Environment) -> Any:
    """All of these cron jobs, archived ones included."""
    # sudo: the addon's own scheduled actions, which hold no business data.
    crons = env["ir.cron"].sudo().with_context(active_test=False)
    return crons.search([("model_id", "=", env["ir.model"]._get_id("ai.run")), ("code", "=", CODE)], order="id")


def wake(env: api.Environment) -> None:
    """Trigger all of them, so that they start as soon as this transaction commits."""
    for cron in find(env):
        cron._trigger()


def call_for_help(env: api.Environment, hosts: int) -> None:
    """Make sure that there are cron jobs for one more host than the `hosts` that are busy, and trigger them all."""
    crons = find(env)
    for number in range(len(crons) + 1, PER_HOST * (hosts + 1) + 1) if crons else ():
        crons[0].copy({"name": f"AI: Execute Runs ({number})", "active": True})
    wake(env)
