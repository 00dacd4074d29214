"""A transcript as people see it: in the chat, and on a run's form."""

import json
from typing import Any

from markupsafe import Markup

from odoo import api

from ..gate.tool import Tool
from ..language import translated
from ..llm.messages import ToolCall
from ..prompting.transcript import Transcript, Turn
from ..util.text import storable

MAX_SHOWN_LENGTH = 20_000


def items(env: api.Environment, transcript: Transcript, active: bool) -> list[dict[str, Any]]:
    """The texts and tool steps in order. Proposals are read with the rights of `env`."""
    write_ids = [result.write_id for turn in transcript.turns for result in turn.results.values() if result.write_id]
    proposals = env["ai.pending.write"].search([("id", "in", write_ids)]) if write_ids else ()
    by_id = {proposal.id: proposal for proposal in proposals}
    has_calls = any(turn.message.calls for turn in transcript.turns)
    tools = {tool.name: tool for tool in env["ai.gate"]._get_tools()} if has_calls else {}
    shown: list[dict[str, Any]] = []
    for turn in transcript.turns:
        if turn.shown:
            shown.append({"kind": "text", "text": turn.shown})
        for call in turn.message.calls:
            if active or call.id in turn.results:
                shown.append(_tool_item(turn, call, by_id) | _heading(env, call, tools.get(call.name)))
    return shown


def _heading(env: api.Environment, call: ToolCall, tool: Tool | None) -> dict[str, Any]:
    subject = (call.parsed() or {}).get(tool.subject) if tool and tool.subject else None
    label = translated(env, tool.label) if tool else ""
    return {"label": label or call.name, "subject": subject if isinstance(subject, str) else None}


def _tool_item(turn: Turn, call: ToolCall, proposals: dict[int, Any]) -> dict[str, Any]:
    result = turn.results.get(call.id)
    outcome = result.outcome.as_json() if result else None
    proposal = proposals.get(result.write_id or 0) if result else None
    if result and result.pending and proposal and proposal.state != "pending":
        outcome = proposal._outcome()
    parsed = call.parsed()
    return {
        "kind": "tool",
        "id": call.id,
        "name": call.name,
        "arguments": call.arguments if parsed is None else parsed,
        "status": outcome["status"] if outcome else "running",
        "outcome": outcome,
        "card": proposal._card() if proposal else None,
    }


def page(env: api.Environment, transcript: Transcript) -> Markup:
    def pretty(text: str) -> str:
        try:
            text = json.dumps(json.loads(text), indent=2, ensure_ascii=False)
        except (ValueError, RecursionError):
            text = text.strip()
        return storable(text if len(text) <= MAX_SHOWN_LENGTH else text[:MAX_SHOWN_LENGTH] + " …")

    values = {"transcript": transcript, "pretty": pretty}
    return Markup(env["ir.qweb"]._render("ai_gate.run_transcript", values, minimal_qcontext=True))
