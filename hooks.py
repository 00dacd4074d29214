"""What Odoo calls when the addon is removed."""

from odoo import api

from .settings import PREFIX, REVISION


def uninstall_hook(env: api.Environment) -> None:
    """Remove the settings, which no data file owns."""
    own = [("key", "=like", PREFIX.replace("_", r"\_") + "%"), ("key", "!=", REVISION)]
    env["ir.config_parameter"].search(own).unlink()
