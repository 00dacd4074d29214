"""The loop of a run, and the pool that executes runs."""
