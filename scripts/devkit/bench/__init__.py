"""Measurements, which tests never make."""
