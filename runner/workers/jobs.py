"""The scheduled actions that execute runs. Each host needs two, so there are more as hosts join."""

from typing import Any

from odoo import api

CODE = "model._cron_execute()"
PER_HOST = 2


def find(env: api.Environment) -> Any:
    # sudo: the addon's own scheduled actions, which hold no business data.
    crons = env["ir.cron"].sudo().with_context(active_test=False)
    return crons.search([("model_id", "=", env["ir.model"]._get_id("ai.run")), ("code", "=", CODE)], order="id")


def wake(env: api.Environment) -> None:
    for cron in find(env):
        cron._trigger()


def call_for_help(env: api.Environment, hosts: int) -> None:
    """Wake the workers of any host that is not yet among the `hosts` at work."""
    crons = find(env)
    for number in range(len(crons) + 1, PER_HOST * (hosts + 1) + 1) if crons else ():
        crons[0].copy({"name": f"AI: Execute Runs ({number})", "active": True})
    wake(env)
