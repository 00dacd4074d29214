"""Tools that leave Odoo: the web, files, the shell and MCP servers."""
