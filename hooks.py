"""What Odoo calls when the addon is removed."""

from odoo import api

from .runner import jobs
from .settings import PREFIX, REVISION


def uninstall_hook(env: api.Environment) -> None:
    """Remove what no data file owns: the settings, and the scheduled actions of further hosts."""
    crons = jobs.find(env)
    owned = crons.get_external_id()
    crons.filtered(lambda cron: not owned[cron.id]).unlink()
    own = [("key", "=like", PREFIX.replace("_", r"\_") + "%"), ("key", "!=", REVISION)]
    env["ir.config_parameter"].search(own).unlink()
