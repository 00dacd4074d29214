"""Tools that customize Odoo and install apps."""
