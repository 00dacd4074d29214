"""Signing in to another MCP server by OAuth."""
