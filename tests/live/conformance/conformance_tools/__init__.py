from . import ai_gate
