"""OpenAI's Chat Completions format, which most other servers speak too."""

import re
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass, field
from typing import Any

from .adapter import arguments_text
from .errors import Fault, ProviderError, from_event
from .messages import AssistantMessage, Endpoint, Finish, Message, Prompt, Reply, ToolCall, ToolResult, UserMessage
from .openai import OpenAi, old_arguments, token_counts
from .presets import CHAT_REJECTIONS, quirks_after
from .transport import DONE, Request

FINISHES = {"length": Finish.LENGTH, "content_filter": Finish.FILTERED}
KNOWN_IN_MESSAGE = {"role", "content", "refusal", "tool_calls", "function_call", "annotations", "index"}
KNOWN_IN_CALL = {"index", "id", "type", "function"}
#: The fields that hold a model's thinking as text. A server that sends both repeats itself.
REASONING = ("reasoning_content", "reasoning")
#: The kinds of `reasoning_details` that are streamed in fragments, each with the field that grows.
FRAGMENTED = {"reasoning.text": "text", "reasoning.summary": "summary"}


class OpenAiChat(OpenAi):
    def __init__(self, endpoint: Endpoint) -> None:
        super().__init__(endpoint)
        self._quirks = endpoint.quirks
        self._echo = True
        self._echo_signatures = True
        self._echoed: set[str] = set()

    def request(self, prompt: Prompt) -> Request:
        body: dict[str, Any] = {
            "messages": [{"role": "system", "content": prompt.system}, *map(self._message, prompt.messages)],
            self._quirks.limit_name: self.endpoint.max_tokens,
        }
        if effort := self.endpoint.effort:
            body |= {"reasoning": {"effort": effort}} if self._quirks.nested_effort else {"reasoning_effort": effort}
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
            images = [{"type": "image_url", "image_url": {"url": image.url}} for image in message.images]
            parts = [{"type": "text", "text": message.text}, *images]
            return {"role": "user", "content": parts if images else message.text}
        if isinstance(message, ToolResult):
            return {"role": "tool", "tool_call_id": message.call_id, "content": message.text}
        extra = {}
        if self._echo:
            defaults = self._quirks.message_defaults
            extra = {**message.native, **{name: message.native.get(name) or defaults[name] for name in defaults}}
        self._echoed.update(extra)
        if not message.calls:
            return {**extra, "role": "assistant", "content": message.text}
        calls = [
            {
                **(call.extra if self._echo_signatures else {}),
                "id": call.id,
                "type": "function",
                "function": {"name": call.wire_name, "arguments": old_arguments(call)},
            }
            for call in message.calls
        ]
        calls[0] = {**self._quirks.call_defaults, **calls[0]}
        return {**extra, "role": "assistant", "content": message.text or None, "tool_calls": calls}

    def adapt(self, rejection: ProviderError) -> bool:
        quirks = quirks_after(self._quirks, rejection.detail, CHAT_REJECTIONS)
        if quirks != self._quirks:
            self._quirks = quirks
        elif self._echo_signatures and "signature" in rejection.detail.lower():
            self._echo = self._echo_signatures = False
        elif self._echo and any(re.search(rf"\b{re.escape(name)}\b", rejection.detail) for name in self._echoed):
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
        return reading.reply(self._quirks.message_defaults)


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
            if choice.get("error"):
                raise from_event(choice["error"])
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

    def reply(self, always_wanted: Container[str]) -> Reply:
        """Of a message without calls, only the fields that are `always_wanted` are kept to be sent back."""
        if self.finish is None:
            raise ProviderError(Fault.MALFORMED if self.foreign else Fault.BROKEN)
        calls = tuple(ToolCall(call.id, call.name, call.arguments.strip() or "{}", call.extra) for call in self.calls)
        native = {name: value for name, value in self.extra.items() if calls or name in always_wanted}
        if isinstance(native.get("reasoning_details"), list):
            native["reasoning_details"] = _joined(native["reasoning_details"])
        return Reply(
            AssistantMessage(self.text, calls, native),
            self.finish,
            *token_counts(self.usage, "prompt_tokens", "completion_tokens"),
            thinking_length=max(len(str(self.extra.get(name, ""))) for name in REASONING),
        )


def _joined(fragments: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Whole blocks of reasoning: a signature comes in the last fragment, and is for the text of them all."""
    blocks: list[dict[str, Any]] = []
    for fragment in fragments:
        last = blocks[-1] if blocks else {}
        growing = FRAGMENTED.get(fragment.get("type", ""))
        is_same = all(last.get(name) == fragment.get(name) for name in ("type", "index"))
        if growing and is_same and not last.get("signature"):
            text = (last.get(growing) or "") + (fragment.get(growing) or "")
            last.update({name: value for name, value in fragment.items() if value}, **{growing: text})
        else:
            blocks.append(dict(fragment))
    return blocks


def _merge(whole: dict[str, Any], delta: dict[str, Any], known: set[str]) -> None:
    """Gather the fields that this format does not define, such as reasoning and its signature, to send them back."""
    for name, value in delta.items():
        if name in known or value is None:
            continue
        if isinstance(value, str | list) and isinstance(whole.get(name), type(value)):
            whole[name] += value
        else:
            whole[name] = value
