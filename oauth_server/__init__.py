"""The OAuth server of the MCP endpoint. Only `authorizing.py` and `issuing.py` need the extra library, `oauthlib`."""
