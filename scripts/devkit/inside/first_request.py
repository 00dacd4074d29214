"""Runs in Odoo's shell: what the pilot's first question would send, for a slow local model to read ahead of time."""

# pylint: disable=odoo-addons-relative-import  # This script is not part of the addon.
from typing import Any

from odoo.addons.ai_gate.gate.environment import rebuilt
from odoo.addons.ai_gate.gate.origin import Origin, Place
from odoo.addons.ai_gate.llm.messages import UserMessage
from odoo.addons.ai_gate.prompting.prompt import build_prompt
from odoo.exceptions import UserError


def first_request(env: Any) -> Any:
    """The body of the request that opens this user's conversations."""
    env = rebuilt(env)
    agent = env["ai.agent"]._for_chat()
    origin = Origin(agent.id, None, env["ai.gate"]._ceiling(agent), place=Place.CHAT)
    prompt = build_prompt(env, agent, origin, (UserMessage("Hello"),))
    return env["ai.provider"]._for_agent(agent)._adapter().request(prompt).body


def main(env: Any) -> Any:
    """None if an admin has removed the pilot, or taken the assistant from them."""
    pilot = env["res.users"].search([("login", "=", "pilot")])
    try:
        return first_request(env(user=pilot)) if pilot else None
    except UserError:
        return None
