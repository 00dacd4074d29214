"""Answers from the company's knowledge, filled fields, and help where people write."""
