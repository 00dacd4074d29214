"""Runs in Odoo's shell: the generated hostile calls."""

from contextlib import ExitStack
from typing import Any

# pylint: disable-next=odoo-addons-relative-import  # This script is not part of the addon.
from odoo.addons.ai_gate.tests.hostile.attempts import Attempts, summary


def main(env: Any, seed: int, count: int) -> Any:
    with ExitStack() as stack:
        found = summary(list(Attempts(env, stack, seed).run(count)))
    env.cr.rollback()
    return found
