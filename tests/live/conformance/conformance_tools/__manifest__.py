{
    "name": "Tools for the MCP Conformance Runner",
    "summary": "The tools that its scenarios call by name",
    "version": "17.0.1.0.0",
    "author": "The ai_gate contributors",
    "license": "LGPL-3",
    "depends": ["ai_gate"],
}
