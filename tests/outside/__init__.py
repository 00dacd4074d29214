"""The web, files, the shell and MCP."""
