"""HTTP, event streams and the address guard. Nothing here imports Odoo."""
