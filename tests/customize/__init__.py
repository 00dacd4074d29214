"""Customizing Odoo, and installing apps."""
