from odoo import _, api, fields, models
from odoo.exceptions import ValidationError

from ..settings import MAX_NUMBER, PREFIX, WRITE_MODES, Settings

NUMBERS = (
    "proposal_hours",
    "grant_threshold",
    "max_steps",
    "run_seconds",
    "messages_per_minute",
    "calls_per_minute",
    "query_seconds",
    "searches_per_day",
    "fetches_per_day",
)
CAPS = ("user_daily_tokens", "user_daily_cost", "daily_tokens", "daily_cost")

PERIODS = ("log_days", "transcript_days", "preview_days")


def _number(name: str, label: str) -> fields.Integer:
    return fields.Integer(label, config_parameter=PREFIX + name, default=getattr(Settings, name))


class ResConfigSettings(models.TransientModel):
    _inherit = "res.config.settings"

    ai_gate_stopped = fields.Boolean("Stop All AI", config_parameter=PREFIX + "stopped")
    ai_gate_reading_needs_allow = fields.Boolean(
        "Read Only What Rules Allow", config_parameter=PREFIX + "reading_needs_allow"
    )
    ai_gate_write_mode = fields.Selection(
        list(WRITE_MODES.items()), "Write Mode", config_parameter=PREFIX + "write_mode", default=Settings.write_mode
    )
    ai_gate_proposal_hours = _number("proposal_hours", "Proposals Expire After")
    ai_gate_grant_threshold = _number("grant_threshold", "Suggest a Grant After")
    ai_gate_max_steps = _number("max_steps", "Steps of a Run")
    ai_gate_run_seconds = _number("run_seconds", "Time of a Run")
    ai_gate_messages_per_minute = _number("messages_per_minute", "Messages")
    ai_gate_calls_per_minute = _number("calls_per_minute", "Tool Calls")
    ai_gate_query_seconds = _number("query_seconds", "Time of a Query")
    ai_gate_web_domains = fields.Char("Allowed Domains", config_parameter=PREFIX + "web_domains")
    ai_gate_searches_per_day = _number("searches_per_day", "Searches")
    ai_gate_fetches_per_day = _number("fetches_per_day", "Fetches")
    ai_gate_mcp_server = fields.Boolean("MCP Endpoint", config_parameter=PREFIX + "mcp_server")
    ai_gate_user_daily_tokens = fields.Integer("Tokens for Each Person", config_parameter=PREFIX + "user_daily_tokens")
    ai_gate_user_daily_cost = fields.Float("Cost for Each Person", config_parameter=PREFIX + "user_daily_cost")
    ai_gate_daily_tokens = fields.Integer("Tokens for Everyone", config_parameter=PREFIX + "daily_tokens")
    ai_gate_daily_cost = fields.Float("Cost for Everyone", config_parameter=PREFIX + "daily_cost")
    ai_gate_log_days = fields.Integer("Keep the Log", config_parameter=PREFIX + "log_days")
    ai_gate_transcript_days = fields.Integer("Keep Transcripts", config_parameter=PREFIX + "transcript_days")
    ai_gate_preview_days = fields.Integer("Keep Previews", config_parameter=PREFIX + "preview_days")

    @api.constrains(*(f"ai_gate_{name}" for name in NUMBERS))
    def _check_ai_gate_numbers(self) -> None:
        if any(not 0 < settings[f"ai_gate_{name}"] <= MAX_NUMBER for settings in self for name in NUMBERS):
            raise ValidationError(_("Each AI limit must be between 1 and %s.", MAX_NUMBER))

    @api.constrains(*(f"ai_gate_{name}" for name in CAPS))
    def _check_ai_gate_caps(self) -> None:
        if any(settings[f"ai_gate_{name}"] < 0 for settings in self for name in CAPS):
            raise ValidationError(_("A daily cap cannot be negative. 0 means no cap."))

    @api.constrains(*(f"ai_gate_{name}" for name in PERIODS))
    def _check_ai_gate_periods(self) -> None:
        if any(settings[f"ai_gate_{name}"] < 0 for settings in self for name in PERIODS):
            raise ValidationError(_("A number of days cannot be negative. 0 keeps everything."))
