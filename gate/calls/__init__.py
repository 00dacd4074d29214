"""Calls that cannot be tried first: those that leave Odoo, and those that change its schema."""
