"""Runs in Odoo's shell: what the pilot's first question would send to the model."""

from typing import Any

from odoo.exceptions import UserError


def main(env: Any) -> Any:
    """None if an admin has removed the pilot, or taken the assistant from them."""
    pilot = env["res.users"].search([("login", "=", "pilot")])
    try:
        return env["ai.conversation"].with_user(pilot)._first_request().body if pilot else None
    except UserError:
        return None
