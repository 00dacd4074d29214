from . import ai_gate_scenarios, ai_gate_worker
