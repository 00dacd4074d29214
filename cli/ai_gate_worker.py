from odoo.cli import Command


class AiGateWorker(Command):
    """Execute AI Gate's runs, without a cron worker"""

    name = "ai_gate_worker"

    def run(self, args: list[str]) -> None:
        # Odoo 19 loads this file by its path, outside the addon's package.
        from odoo.addons.ai_gate.runner.workers import command  # pylint: disable=odoo-addons-relative-import

        command.main(args)
