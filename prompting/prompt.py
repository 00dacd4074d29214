"""What the model is told besides the conversation."""

from datetime import datetime, timezone
from typing import Any

import pytz

from odoo import api

from ..gate.access.read_access import ReadAccess
from ..gate.admission import offered
from ..gate.origin import Origin, Place
from ..llm.messages import Message, Prompt
from ..tools.assistant.on_demand import ON_DEMAND
from ..tools.assistant.waiting import HAND_OVER
from . import tool_list
from .guidance import guidance
from .result_text import quoted

INTRODUCTION = "You are an assistant inside Odoo. Answer briefly, in Markdown, in the language that the user writes in."
AT_WORK = (
    "You are an agent inside Odoo, and work unattended: nobody reads your words until you have ended. "
    "End with a short report of what you did, and of what you could not do."
)
INTRODUCTIONS = {
    Place.TASK: AT_WORK,
    Place.ITEM: AT_WORK,
    Place.SUBTASK: AT_WORK,
    Place.INBOX: (
        "You are an agent inside Odoo. A colleague has asked you something, and your last message is posted as the "
        "answer. Keep it brief, in plain text, in the colleague's language. A supervisor approves your changes."
    ),
}


def build_prompt(
    env: api.Environment,
    agent: Any,
    origin: Origin,
    messages: tuple[Message, ...],
    may_call: bool = True,
    instructions: str = "",
) -> Prompt:
    """The system text names no user, time or page: providers cache it, and sign their thinking over it."""
    call_context = env["ai.gate"]._call_context(origin)
    tools = [tool for tool in offered(call_context) if tool.name not in ON_DEMAND]
    introduction = INTRODUCTIONS.get(origin.place, INTRODUCTION)
    names = [tool.name for tool in tools]
    others = f"You can hand over to: {quoted(agent.delegate_ids.mapped('name'))}." if HAND_OVER.name in names else ""
    own = "\n\n".join(filter(None, (introduction, guidance(ReadAccess(call_context), names), others)))
    system = "\n\n".join(filter(None, (own, (instructions or agent.instructions or "").strip())))
    return Prompt(system, messages, tool_list.listed(tools, own), may_call)


def describe_setting(env: api.Environment, origin: Origin, page: str = "") -> str:
    """The line that goes before a request."""
    zone = env.context["tz"]
    now = datetime.now(timezone.utc).astimezone(pytz.timezone(zone))
    who = f"{'You are user' if origin.unattended else 'User:'} {env.user.name} (id {env.uid})."
    who += f" Company: {env.company.name}."
    if requester := env["res.users"].browse(origin.requester_id):
        who += f" Asked by user {quoted(requester.name)} (id {requester.id})."
    own = [("user_id", "=", env.uid), ("requester_id", "=", origin.requester_id or False)]
    if "ask" in (origin.ceiling or ()) and (count := env["ai.memory"].search_count(own)):
        who += f" Saved memories, for memory_search: {count}."
    return f"[Now: {now:%A %Y-%m-%d %H:%M} {zone}. {who} {page}".strip() + "]"
