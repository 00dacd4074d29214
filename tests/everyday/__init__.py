"""Forty everyday requests on the demo data, for `scripts/bench eval`."""
