"""Runs in Odoo's shell: the whole sweep."""

from typing import Any

# pylint: disable-next=odoo-addons-relative-import  # This script is not part of the addon.
from odoo.addons.ai_gate.tests.support.sweep import Sweep, findings


def main(env: Any) -> Any:
    sweep = Sweep(env)
    found = findings([sweep.check(*write) for write in sweep.writes()])
    env.cr.rollback()
    return found
