"""Trying a write so that it can be taken back, and observing what it does."""
