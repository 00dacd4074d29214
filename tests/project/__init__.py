"""The project's own parts: the demo, the evaluation, the translations and this suite."""
