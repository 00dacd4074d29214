"""Which tools a prompt describes in full. It only names the others, and the model looks them up when it needs one.

The choice depends on nothing but what is offered, so the list is the same in every call, and providers can cache it.
"""

import json
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from ..gate import paging
from ..gate.inputs.arguments import prepare
from ..gate.tool import Tool
from ..gate.verdict import Denial
from ..llm.messages import ToolCall, ToolSpec
from ..tools.assistant.on_demand import DESCRIBE_TOOLS, USE_TOOL
from ..tools.catalog import TOOLS

#: For the tools and the addon's own system text together.
PROMPT_BYTES = 8_000
#: What a provider's format puts around one tool.
WRAPPER_BYTES = 90
#: For the names of the tools that are not described. The rest are found by a word.
NAMES_BYTES = 700
#: Described even if they do not fit.
ALWAYS = ("search", "read", "read_group", "get_fields", "create_record", "update_record")
#: Described before the addon's other tools.
USUAL = ("call_action", "search_knowledge", "use_skill", "queue_work_items", "present_choices", "navigate")
SHIPPED = frozenset(tool.name for tool in TOOLS)


def listed(tools: Sequence[Tool], system_text: str) -> tuple[ToolSpec, ...]:
    specs = {tool.name: _spec(tool) for tool in tools}
    sizes = {name: _size(spec) for name, spec in specs.items()}
    room = PROMPT_BYTES - _bytes(system_text)
    if sum(sizes.values()) <= room:
        return tuple(specs.values())
    others = [tool.name for tool in sorted(tools, key=_rank) if tool.name not in ALWAYS]
    room -= sum(sizes.get(name, 0) for name in ALWAYS) + sum(map(_size, _on_demand([], len(others))))
    named = _named(others, min(room, NAMES_BYTES))
    room -= len(", ".join(named))
    for name in list(others):
        if sizes[name] <= room:
            room -= sizes[name]
            others.remove(name)
    named = [name for name in named if name in others]
    return (*(spec for name, spec in specs.items() if name not in others), *_on_demand(named, len(others) - len(named)))


def unwrapped(call: ToolCall) -> ToolCall:
    """The call that a `use_tool` stands for. One that is unsound stays as it is, and the gate says what is wrong."""
    if call.name != USE_TOOL.name:
        return call
    given = call.parsed()
    try:
        # Well-formed JSON goes on as it is, so that a fault in it is told as the named tool's.
        if not given or given.keys() - {"name", "arguments"}:
            given = prepare(call.arguments, USE_TOOL.validator)
    except Denial:
        return call
    name, arguments = given.get("name"), given.get("arguments") or {}
    if not isinstance(name, str):
        return call
    return replace(call, name=name, arguments=arguments if isinstance(arguments, str) else json.dumps(arguments))


def _rank(tool: Tool) -> tuple[int, int]:
    """What someone has added to this database was added to be used. An MCP server may bring dozens, though."""
    if tool.name not in SHIPPED:
        return (2, 0) if tool.kind.is_external else (0, 0)
    return (1, USUAL.index(tool.name)) if tool.name in USUAL else (3, 0)


def _named(names: Sequence[str], room: int) -> list[str]:
    """All of the addon's own, and as many of the others as fit."""
    ordered = sorted(names, key=lambda name: name not in SHIPPED)
    used = accumulate(len(name) + len(", ") for name in ordered)
    return [name for name, size in zip(ordered, used, strict=True) if size <= room or name in SHIPPED]


def _on_demand(named: Sequence[str], unnamed: int) -> tuple[ToolSpec, ToolSpec]:
    more = f" describe_tools finds {unnamed} more by a word." if unnamed else ""
    description = f"{USE_TOOL.description} They are: {', '.join(named)}.{more}"
    return _spec(DESCRIBE_TOOLS), replace(_spec(USE_TOOL), description=description)


def _spec(tool: Tool) -> ToolSpec:
    return ToolSpec(tool.name, tool.description, tool.listing()["schema"])


def _size(spec: ToolSpec) -> int:
    return len(spec.name) + _bytes(spec.description) + paging.size(spec.schema) + WRAPPER_BYTES


def _bytes(text: str) -> int:
    return len(json.dumps(text))
