from odoo import _, api, fields, models
from odoo.exceptions import ValidationError

from ..settings import MAX_NUMBER, PREFIX, Settings

WRITE_MODES = [
    ("confirm", "Confirm every change"),
    ("hybrid", "Create at once, confirm the rest"),
    ("auto", "Apply at once"),
]
NUMBERS = ("proposal_hours", "max_steps", "run_seconds", "messages_per_minute", "calls_per_minute", "query_seconds")


def _number(name: str, label: str) -> fields.Integer:
    return fields.Integer(label, config_parameter=PREFIX + name, default=getattr(Settings, name))


class ResConfigSettings(models.TransientModel):
    _inherit = "res.config.settings"

    ai_gate_stopped = fields.Boolean("Stop All AI", config_parameter=PREFIX + "stopped")
    ai_gate_write_mode = fields.Selection(
        WRITE_MODES, "Write Mode", config_parameter=PREFIX + "write_mode", default=Settings.write_mode
    )
    ai_gate_proposal_hours = _number("proposal_hours", "Proposals Expire After")
    ai_gate_max_steps = _number("max_steps", "Steps of a Run")
    ai_gate_run_seconds = _number("run_seconds", "Time of a Run")
    ai_gate_messages_per_minute = _number("messages_per_minute", "Messages")
    ai_gate_calls_per_minute = _number("calls_per_minute", "Tool Calls")
    ai_gate_query_seconds = _number("query_seconds", "Time of a Query")

    @api.constrains(*(f"ai_gate_{name}" for name in NUMBERS))
    def _check_ai_gate_numbers(self) -> None:
        if any(not 0 < settings[f"ai_gate_{name}"] <= MAX_NUMBER for settings in self for name in NUMBERS):
            raise ValidationError(_("Each AI limit must be between 1 and %s.", MAX_NUMBER))
