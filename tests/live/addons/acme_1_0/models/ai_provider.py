# pylint: disable=odoo-addons-relative-import  # This is another addon, although it lies in ai_gate's folder.
from odoo import fields, models
from odoo.addons.ai_gate.llm.adapter import Adapter, arguments_text, token_count
from odoo.addons.ai_gate.llm.messages import AssistantMessage, Finish, Reply, ToolCall, ToolResult, UserMessage
from odoo.addons.ai_gate.llm.transport import Request


def _message(message):
    if isinstance(message, UserMessage):
        return {"role": "user", "content": message.text}
    if isinstance(message, ToolResult):
        return {"role": "tool", "content": message.text, "tool_call_id": message.call_id}
    calls = [{"id": call.id, "function": {"name": call.name, "arguments": call.arguments}} for call in message.calls]
    return {"role": "assistant", "content": message.text or None, "tool_calls": calls}


class AcmeAdapter(Adapter):
    """Acme is asked much as OpenAI is, and answers with events of its own: `say`, `use` and `spent`."""

    def request(self, prompt):
        body = {
            "model": self.endpoint.model,
            "messages": [{"role": "system", "content": prompt.system}, *map(_message, prompt.messages)],
            "tools": [{"name": tool.name, "schema": tool.schema} for tool in prompt.tools if prompt.may_call],
        }
        return Request(f"{self.endpoint.base_url}/acme", {"X-Acme-Key": self.endpoint.key}, body)

    def assemble(self, events, on_text):
        text, calls, spent = "", [], {}
        for event in events:
            if "say" in event:
                text += event["say"]
                on_text(event["say"])
            if "use" in event:
                calls.append(ToolCall(event["id"], event["use"], arguments_text(event["with"])))
            spent = event.get("spent", spent)
        tokens = token_count(spent, "in"), token_count(spent, "out")
        return Reply(AssistantMessage(text, tuple(calls)), Finish.COMPLETE, *tokens)

    def adapt(self, rejection):
        return False


class AiProvider(models.Model):
    _inherit = "ai.provider"

    kind = fields.Selection(selection_add=[("acme", "Acme")], ondelete={"acme": "cascade"})

    def _get_adapters(self):
        return {**super()._get_adapters(), "acme": AcmeAdapter}
