"""Programs that run in another interpreter: Odoo's shell, or a venv."""
