"""Providers, and their wire formats."""
