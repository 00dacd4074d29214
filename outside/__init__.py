"""What lies outside Odoo: the web, MCP, files and the shell. Nothing here imports Odoo."""
