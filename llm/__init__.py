"""Provider wire formats. Plain Python: nothing here imports Odoo."""
