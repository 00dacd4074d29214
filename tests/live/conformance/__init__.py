"""The official MCP conformance runner, against the endpoint and the client of a running Odoo."""
