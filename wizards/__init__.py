from . import ai_agent_account, ai_call_trial, ai_pilot_wizard
