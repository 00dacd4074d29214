"""The decision: whether a tool call may run, and what a write may do."""
