"""Hostile tool calls, generated from a seed, and a judge that shares no code with the gate."""
