"""All that a model is sent: the system prompt, the history, and results as text."""
