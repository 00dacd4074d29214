from . import (
    ai_agent_account,
    ai_call_trial,
    ai_customization_import,
    ai_customization_undo,
    ai_mcp_key,
    ai_overview,
    ai_pilot_wizard,
    ai_tool_catalogue,
    ai_tool_catalogue_line,
)
