"""Runs in Odoo's shell: make the everyday requests into scenarios, or run some of those."""

from typing import Any

# pylint: disable-next=odoo-addons-relative-import  # This script is not part of the addon.
from odoo.addons.ai_gate.tests.everyday.exam import Exam


def main(env: Any, scenario_ids: list[int] | None = None) -> list[dict[str, Any]]:
    exam = Exam(env)
    if scenario_ids is None:
        return [entry for entry, _request in exam.prepare()]
    return [exam.report(id_) for id_ in scenario_ids]
