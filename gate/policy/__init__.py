"""Rules, capabilities and what is protected. Nothing here imports Odoo."""
