"""Changing Odoo itself: views, fields and models, and installing apps."""
