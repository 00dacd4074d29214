"""The Model Context Protocol over Streamable HTTP: the stateless revision, and those with a handshake."""
