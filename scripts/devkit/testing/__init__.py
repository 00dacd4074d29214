"""`scripts/test`."""
