"""Anthropic's Messages format."""

from collections.abc import Callable, Iterable
from typing import Any

from .adapter import Adapter, arguments_text, token_count
from .errors import Fault, ProviderError
from .messages import AssistantMessage, Endpoint, Finish, Message, Prompt, Reply, ToolCall, ToolResult, UserMessage
from .presets import ANTHROPIC_REJECTIONS, THINKING_BUDGETS, quirks_after
from .transport import Request

VERSION = "2023-06-01"
#: The most that one page of the list of models may have.
MAX_LISTED = 1000
LEAST_BUDGET = 1024
THINKING = ("thinking", "redacted_thinking")
FINISHES = {
    "pause_turn": Finish.PAUSED,
    "max_tokens": Finish.LENGTH,
    "model_context_window_exceeded": Finish.LENGTH,
    "refusal": Finish.FILTERED,
}
#: The field that each kind of delta adds to, in the delta and in its block.
GROWING = {
    "text_delta": "text",
    "thinking_delta": "thinking",
    "signature_delta": "signature",
    "input_json_delta": "partial_json",
}

Block = dict[str, Any]


class Anthropic(Adapter):
    usual_url = "https://api.anthropic.com"
    sends_images = True

    def __init__(self, endpoint: Endpoint) -> None:
        super().__init__(endpoint)
        self._quirks = endpoint.quirks
        self._echo_thinking = True
        self._cache = True

    def request(self, prompt: Prompt) -> Request:
        messages: list[dict[str, Any]] = []
        for message in prompt.messages:
            role = "assistant" if isinstance(message, AssistantMessage) else "user"
            # All results of one turn must share one user message.
            if messages and messages[-1]["role"] == role:
                messages[-1]["content"] += self._blocks(message)
            else:
                messages.append({"role": role, "content": self._blocks(message)})
        system: list[Block] = [{"type": "text", "text": prompt.system}]
        if self._cache:
            # One mark ends what all conversations share, the tools included, and one ends this conversation so far.
            for blocks in (system, messages[-1]["content"]) if messages[-1]["role"] == "user" else (system,):
                blocks[-1] = {**blocks[-1], "cache_control": {"type": "ephemeral"}}
        body: dict[str, Any] = {
            "model": self.endpoint.model,
            "max_tokens": self.endpoint.max_tokens,
            "system": system,
            "messages": messages,
            "stream": True,
            **self._effort(),
        }
        if prompt.tools:
            # The tools stay even when calls are forbidden, since earlier thinking is bound to them.
            body["tools"] = [
                {"name": tool.name, "description": tool.description, "input_schema": tool.schema}
                for tool in prompt.tools
            ]
            if not prompt.may_call:
                body["tool_choice"] = {"type": "none"}
        return self._addressed("/messages", body)

    def models_request(self) -> Request:
        return self._addressed(f"/models?limit={MAX_LISTED}", {})

    def _addressed(self, path: str, body: dict[str, Any]) -> Request:
        headers = {"anthropic-version": VERSION}
        if self.endpoint.key:
            headers["x-api-key"] = self.endpoint.key
        root = self.endpoint.base_url.rstrip("/").removesuffix("/messages").removesuffix("/v1")
        return Request(f"{root}/v1{path}", headers, body)

    def _effort(self) -> dict[str, Any]:
        effort = self.endpoint.effort
        if not effort:
            return {}
        if effort == "none":
            return {"thinking": {"type": "disabled"}}
        if not self._quirks.thinking_budget:
            level = "low" if effort == "minimal" else effort
            return {"thinking": {"type": "adaptive"}, "output_config": {"effort": level}}
        if not self._echo_thinking:
            # With a budget, a turn that is under way must start with thinking, and that was refused.
            return {}
        # Half of the reply is kept for the answer.
        budget = max(min(THINKING_BUDGETS[effort], self.endpoint.max_tokens // 2), LEAST_BUDGET)
        return {"thinking": {"type": "enabled", "budget_tokens": budget}}

    def _blocks(self, message: Message) -> list[Block]:
        if isinstance(message, UserMessage):
            sources = ({"type": "base64", "media_type": "image/jpeg", "data": image.jpeg} for image in message.images)
            return [*({"type": "image", "source": each} for each in sources), {"type": "text", "text": message.text}]
        if isinstance(message, ToolResult):
            result = {"tool_use_id": message.call_id, "content": message.text, "is_error": message.is_error}
            return [{"type": "tool_result", **result}]
        plain = [{"type": "text", "text": message.text}, *({"type": "tool_use"} for _call in message.calls)]
        calls = iter(message.calls)
        blocks = []
        for block in message.native.get("content") or plain:
            if block["type"] == "tool_use":
                call = next(calls)
                blocks.append({**block, "id": call.id, "name": call.wire_name, "input": call.parsed() or {}})
            elif block["type"] == "text":
                # The API writes blank text blocks, and refuses to read them.
                if block.get("text", "").strip():
                    blocks.append(block)
            elif self._echo_thinking or block["type"] not in THINKING:
                blocks.append(block)
        return blocks or [{"type": "text", "text": "..."}]

    def adapt(self, rejection: ProviderError) -> bool:
        if (quirks := quirks_after(self._quirks, rejection.detail, ANTHROPIC_REJECTIONS)) != self._quirks:
            self._quirks = quirks
            return True
        # Thinking is signed over the system prompt and the tools, which an administrator may change at any time.
        if self._echo_thinking and ("thinking" in rejection.detail or "signature" in rejection.detail):
            self._echo_thinking = False
            return True
        if self._cache and "cache_control" in rejection.detail:
            self._cache = False
            return True
        return False

    def assemble(self, events: Iterable[dict[str, Any]], on_text: Callable[[str], None]) -> Reply:
        blocks: dict[int, Block] = {}
        usage: dict[str, Any] = {}
        reason = ""
        for event in events:
            kind = event["type"]
            if kind == "message":
                return _reply(event["content"], event.get("stop_reason") or "", event.get("usage") or {})
            if kind == "message_start":
                usage.update(event["message"].get("usage") or {})
            elif kind == "content_block_start":
                blocks[event["index"]] = event["content_block"]
            elif kind == "content_block_delta" and (name := GROWING.get(event["delta"]["type"])):
                block, piece = blocks[event["index"]], event["delta"][name]
                block[name] = (block.get(name) or "") + piece
                if name == "text":
                    on_text(piece)
            elif kind == "message_delta":
                reason = event["delta"].get("stop_reason") or reason
                usage.update({name: count for name, count in (event.get("usage") or {}).items() if count})
            elif kind == "message_stop":
                return _reply(list(blocks.values()), reason, usage)
        raise ProviderError(Fault.BROKEN)


def _reply(blocks: list[Block], reason: str, usage: dict[str, Any]) -> Reply:
    calls = []
    for block in blocks:
        streamed = block.pop("partial_json", "")
        if block["type"] == "tool_use":
            arguments = streamed.strip() or arguments_text(block.get("input")) or "{}"
            calls.append(ToolCall(str(block.get("id") or ""), str(block.get("name") or ""), arguments))
    text = "".join(block.get("text", "") for block in blocks if block["type"] == "text")
    return Reply(
        AssistantMessage(text, tuple(calls), {"content": blocks}),
        FINISHES.get(reason, Finish.COMPLETE),
        token_count(usage, "input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens"),
        token_count(usage, "output_tokens"),
        token_count(usage, "cache_read_input_tokens"),
        token_count(usage, "cache_creation_input_tokens"),
    )
