"""Filling the index of the company's knowledge, in the background."""
