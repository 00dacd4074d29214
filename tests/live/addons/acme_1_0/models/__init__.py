from . import ai_gate, ai_provider, ai_search_engine
