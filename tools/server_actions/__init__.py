"""Odoo's server actions, offered as tools."""
