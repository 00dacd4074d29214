"""`scripts/demo`."""
