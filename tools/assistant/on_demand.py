"""`describe_tools` and `use_tool`: how a model reaches the tools that its prompt only names."""

from odoo import _lt

from ...api import Arguments, Invalid, ReadAccess, Result, Tool, schemas
from ...gate import limits, paging
from ...gate.admission import offered
from ...gate.origin import INSIDE_ODOO, Place
from ...util.suggest import quote
from ...util.words import folded

MOST_TOOLS = 10
#: A program and an MCP client have the whole list.
IN_RUNS = INSIDE_ODOO - {Place.PROGRAM}


def describe_tools(access: ReadAccess, arguments: Arguments) -> Result:
    tools = [tool for tool in offered(access.context) if tool.name not in ON_DEMAND]
    found = {tool.name: tool for wanted in arguments["names"] for tool in _matching(access, tools, wanted)}
    described: list[Result] = []
    for tool in found.values():
        entry = {"name": tool.name, "description": tool.description, "arguments": tool.listing()["schema"]}
        if described and (len(described) == MOST_TOOLS or paging.size([*described, entry]) > limits.MODEL_RESULT_CHARS):
            access.note(f"{len(found) - len(described)} more match. Ask for fewer at once, or add a word.")
            break
        described.append(entry)
    return {"tools": described}


def _matching(access: ReadAccess, tools: list[Tool], wanted: str) -> list[Tool]:
    """The tool of that name, or else those whose name or description has all those words."""
    words = folded(wanted).split()
    found = [tool for tool in tools if tool.name == wanted.strip()] or [
        tool for tool in tools if all(word in folded(f"{tool.name} {tool.description}") for word in words)
    ]
    if not found:
        access.note(f"You have no tool {quote(wanted)}.")
    return found


def use_tool(_access: ReadAccess, _arguments: Arguments) -> Result:
    """A run reads a sound call as one of the tool that it names, so only one that names this tool gets here."""
    raise Invalid("`name` must be that of the tool to call.")


DESCRIBE_TOOLS = Tool(
    name="describe_tools",
    label=_lt("Look up tools"),
    description="Learn what other tools do and take, by their names or by a word.",
    schema={**schemas.arguments({"names": {**schemas.NAMES, "minItems": 1}}), "x-aliases": {"name": "names"}},
    capabilities=(),
    handler=describe_tools,
    category="knowledge",
    tags=("schema",),
    places=IN_RUNS,
    public=True,
)
USE_TOOL = Tool(
    name="use_tool",
    label=_lt("Use a tool"),
    description="Call another tool, once describe_tools has told you its arguments.",
    schema=schemas.arguments({"name": schemas.TEXT}, {"arguments": {"type": "object"}}),
    capabilities=(),
    handler=use_tool,
    category="knowledge",
    tags=("schema",),
    places=IN_RUNS,
    public=True,
)
#: They do nothing by themselves, so they are listed only beside tools that need them.
ON_DEMAND = (DESCRIBE_TOOLS.name, USE_TOOL.name)
