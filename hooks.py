"""What Odoo calls when the addon is removed."""

from odoo import api
from odoo.tools import escape_psql

from .runner.workers import jobs
from .settings import PREFIX, REVISION
from .tools.documents.files import HOLDERS


def uninstall_hook(env: api.Environment) -> None:
    """Remove what no data file owns: settings, files, aliases, and the scheduled actions of further hosts."""
    # This archives the agents' users, whom nothing would keep from logging in afterwards.
    agents = env["ai.agent"].with_context(active_test=False)
    agents.search([("user_id", "!=", False)]).user_id = False
    # Dropping a table leaves the aliases that lead to it, and the files of its rows.
    with_alias = agents.search([("alias_id", "!=", False)])
    aliases, with_alias.alias_id = with_alias.alias_id, False
    aliases.unlink()
    env["ir.attachment"].search([("res_model", "in", HOLDERS)]).unlink()
    crons = jobs.find(env)
    owned = crons.get_external_id()
    crons.filtered(lambda cron: not owned[cron.id]).unlink()
    own = [("key", "=like", escape_psql(PREFIX) + "%"), ("key", "!=", REVISION)]
    env["ir.config_parameter"].search(own).unlink()
