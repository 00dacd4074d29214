"""What the model is told besides the conversation."""

from datetime import datetime, timezone
from typing import Any

import pytz

from odoo import api

from ..gate.origin import Origin
from ..llm.messages import Message, Prompt, ToolSpec
from ..tools.guidance import guidance

INTRODUCTION = "You are an assistant inside Odoo. Answer briefly, in Markdown, in the language that the user writes in."


def build_prompt(
    env: api.Environment, agent: Any, origin: Origin, messages: tuple[Message, ...], may_call: bool = True
) -> Prompt:
    """The system text names no user, time or page: providers cache it, and sign their thinking over it."""
    listed = env["ai.gate"]._list_tools(origin)
    tools = tuple(ToolSpec(tool["name"], tool["description"], tool["schema"]) for tool in listed)
    parts = (INTRODUCTION, guidance(env, [tool.name for tool in tools]), agent.instructions)
    return Prompt("\n\n".join(part.strip() for part in parts if part), messages, tools, may_call)


def describe_setting(env: api.Environment, page: str, recalls: bool) -> str:
    """The line that goes before a user's message."""
    zone = env.context["tz"]
    now = datetime.now(timezone.utc).astimezone(pytz.timezone(zone))
    who = f"User: {env.user.name} (id {env.uid}). Company: {env.company.name}."
    if recalls and (count := env["ai.memory"].search_count([("user_id", "=", env.uid), ("requester_id", "=", False)])):
        who += f" Saved memories, for memory_search: {count}."
    return f"[Now: {now:%A %Y-%m-%d %H:%M} {zone}. {who} {page}".strip() + "]"
