"""Conversations, and how a run executes."""
