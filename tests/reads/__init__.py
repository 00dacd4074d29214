"""The tools that read, and those of the assistant."""
