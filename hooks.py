"""What Odoo calls when the addon is removed."""

from odoo import api
from odoo.tools import escape_psql

from .runner.workers import jobs
from .settings import PREFIX, REVISION


def uninstall_hook(env: api.Environment) -> None:
    """Remove what no data file owns: the settings, and the scheduled actions of further hosts."""
    # This archives the agents' users, whom nothing would keep from logging in afterwards.
    env["ai.agent"].with_context(active_test=False).search([("user_id", "!=", False)]).user_id = False
    crons = jobs.find(env)
    owned = crons.get_external_id()
    crons.filtered(lambda cron: not owned[cron.id]).unlink()
    own = [("key", "=like", escape_psql(PREFIX) + "%"), ("key", "!=", REVISION)]
    env["ir.config_parameter"].search(own).unlink()
