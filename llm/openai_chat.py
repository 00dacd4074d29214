"""OpenAI's Chat Completions format, which most other servers speak too."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from .adapter import arguments_text, token_count
from .errors import Fault, ProviderError
from .messages import AssistantMessage, Endpoint, Finish, Message, Prompt, Reply, ToolCall, ToolResult, UserMessage
from .openai import OpenAi, old_arguments
from .transport import DONE, Request

FINISHES = {"length": Finish.LENGTH, "content_filter": Finish.FILTERED}
KNOWN_IN_MESSAGE = {"role", "content", "refusal", "tool_calls", "function_call", "annotations", "index"}
KNOWN_IN_CALL = {"index", "id", "type", "function"}


class OpenAiChat(OpenAi):
    def __init__(self, endpoint: Endpoint) -> None:
        super().__init__(endpoint)
        self._limit_name = endpoint.quirks.limit_name
        self._echo = True
        self._echoed: set[str] = set()

    def request(self, prompt: Prompt) -> Request:
        body: dict[str, Any] = {
            "messages": [{"role": "system", "content": prompt.system}, *map(self._message, prompt.messages)],
            self._limit_name: self.endpoint.max_tokens,
        }
        # Ollama takes no `tool_choice`, so the way to forbid calls is to offer no tool.
        if prompt.tools and prompt.may_call:
            body["tools"] = [
                {
                    "type": "function",
                    "function": {
                        "name": tool.name,
                        "description": tool.description,
                        "parameters": tool.schema,
                        "strict": False,
                    },
                }
                for tool in prompt.tools
            ]
        return self._request("/chat/completions", prompt, body, {"stream_options": {"include_usage": True}})

    def _message(self, message: Message) -> dict[str, Any]:
        if isinstance(message, UserMessage):
            return {"role": "user", "content": message.text}
        if isinstance(message, ToolResult):
            return {"role": "tool", "tool_call_id": message.call_id, "content": message.text}
        if not message.calls:
            return {"role": "assistant", "content": message.text}
        extra = message.native if self._echo else {}
        self._echoed.update(extra)
        calls = [
            {
                **call.extra,
                "id": call.id,
                "type": "function",
                "function": {"name": call.wire_name, "arguments": old_arguments(call)},
            }
            for call in message.calls
        ]
        return {**extra, "role": "assistant", "content": message.text or None, "tool_calls": calls}

    def adapt(self, rejection: ProviderError) -> bool:
        if self._limit_name == "max_tokens" and "max_completion_tokens" in rejection.detail:
            self._limit_name = "max_completion_tokens"
        elif self._echo and any(name in rejection.detail for name in self._echoed):
            self._echo = False
        else:
            return super().adapt(rejection)
        return True

    def assemble(self, events: Iterable[dict[str, Any]], on_text: Callable[[str], None]) -> Reply:
        reading = _Reading(on_text)
        for event in events:
            if event is DONE:
                reading.finish = reading.finish or Finish.COMPLETE
                break
            reading.add(event)
        return reading.reply()


@dataclass
class _Call:
    index: Any
    id: str = ""
    name: str = ""
    arguments: str = ""
    extra: dict[str, Any] = field(default_factory=dict)


class _Reading:
    def __init__(self, on_text: Callable[[str], None]) -> None:
        self.on_text = on_text
        self.text = ""
        self.calls: list[_Call] = []
        self.extra: dict[str, Any] = {}
        self.usage: dict[str, Any] = {}
        self.finish: Finish | None = None
        self.foreign = False

    def add(self, event: dict[str, Any]) -> None:
        self.foreign = "choices" not in event
        self.usage = event.get("usage") or self.usage
        for choice in (event.get("choices") or [])[:1]:
            delta = choice.get("delta") or choice.get("message") or {}
            text = delta.get("content") or delta.get("refusal") or ""
            if isinstance(text, list):
                text = "".join(part.get("text") or "" for part in text)
            if text:
                self.text += text
                self.on_text(text)
            for piece in delta.get("tool_calls") or []:
                self._add_call(piece)
            _merge(self.extra, delta, KNOWN_IN_MESSAGE)
            if choice.get("finish_reason") == "error":
                raise ProviderError(Fault.BROKEN)
            # Calls count whatever the reason says: Gemini ends them with "stop".
            if choice.get("finish_reason") or (choice.get("message") and "delta" not in choice):
                self.finish = FINISHES.get(choice.get("finish_reason"), Finish.COMPLETE)

    def _add_call(self, piece: dict[str, Any]) -> None:
        function = piece.get("function") or {}
        index, call_id, name = piece.get("index"), str(piece.get("id") or ""), str(function.get("name") or "")
        call = next((call for call in reversed(self.calls) if call.index == index), None)
        # Some servers give all calls one index, or none. There, a name after whole arguments starts the next call.
        if call and name and call.name and not (call_id and call_id == call.id):
            whole = ToolCall("", "", call.arguments).parsed() is not None
            if call_id or name != call.name or (whole and function.get("arguments")):
                call = None
        if call is None:
            call = _Call(index)
            self.calls.append(call)
        call.id = call.id or call_id
        call.name = call.name or name
        call.arguments += arguments_text(function.get("arguments"))
        _merge(call.extra, piece, KNOWN_IN_CALL)

    def reply(self) -> Reply:
        if self.finish is None:
            raise ProviderError(Fault.MALFORMED if self.foreign else Fault.BROKEN)
        calls = tuple(ToolCall(call.id, call.name, call.arguments.strip() or "{}", call.extra) for call in self.calls)
        return Reply(
            AssistantMessage(self.text, calls, self.extra if calls else {}),
            self.finish,
            token_count(self.usage, "prompt_tokens"),
            token_count(self.usage, "completion_tokens"),
            token_count(self.usage.get("prompt_tokens_details") or {}, "cached_tokens"),
        )


def _merge(whole: dict[str, Any], delta: dict[str, Any], known: set[str]) -> None:
    """Gather the fields that this format does not define, such as reasoning and its signature, to send them back."""
    for name, value in delta.items():
        if name in known or value is None:
            continue
        if isinstance(value, str | list) and isinstance(whole.get(name), type(value)):
            whole[name] += value
        else:
            whole[name] = value
