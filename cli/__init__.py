from . import ai_gate_worker
