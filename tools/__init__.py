"""The tools, by family. `ai.gate._get_tools` lists them; only the gate runs them."""
