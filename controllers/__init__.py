from . import mcp, table
