import sys

from odoo.cli import Command


class AiGateScenarios(Command):
    """Run a suite of AI Gate's scenarios, and report on it"""

    name = "ai_gate_scenarios"

    def run(self, args: list[str]) -> None:
        # Odoo 19 loads this file by its path, outside the addon's package.
        from odoo.addons.ai_gate.runner.workers import scenario_command  # pylint: disable=odoo-addons-relative-import

        sys.exit(scenario_command.main(args))
