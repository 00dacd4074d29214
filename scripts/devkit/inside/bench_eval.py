"""Runs in Odoo's shell: some of the everyday requests, put to the configured model."""

from typing import Any

# pylint: disable-next=odoo-addons-relative-import  # This script is not part of the addon.
from odoo.addons.ai_gate.tests.everyday.exam import Exam


def main(env: Any, half: int, start: int, count: int) -> list[dict[str, Any]]:
    exam = Exam(env)
    reports = [exam.put(pair[half]) for pair in exam.pairs[start : start + count]]
    env.cr.rollback()
    return reports
