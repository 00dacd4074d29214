from . import ai_call_trial, ai_pilot_wizard
