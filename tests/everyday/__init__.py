"""Model-written requests on the demo data, which `scripts/bench eval` runs as scenarios."""
