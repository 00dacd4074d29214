"""The administrator's tools."""
