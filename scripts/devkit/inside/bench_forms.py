"""Runs in Odoo's shell: the whole comparison with Odoo's `Form` helper."""

from typing import Any

# pylint: disable-next=odoo-addons-relative-import  # This script is not part of the addon.
from odoo.addons.ai_gate.tests.support.form_comparison import FormComparison


def main(env: Any) -> Any:
    comparison = FormComparison(env)
    reports = [comparison.compare(*case) for case in comparison.cases()]
    env.cr.rollback()
    return reports
