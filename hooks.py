"""What Odoo calls when the addon is removed."""

from odoo import api

from .settings import PREFIX


def uninstall_hook(env: api.Environment) -> None:
    """Remove the settings, which no data file owns."""
    env["ir.config_parameter"].search([("key", "=like", PREFIX.replace("_", r"\_") + "%")]).unlink()
