"""OpenAI's Responses format. Nothing is stored with the provider, so its reasoning is sent back with each call."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from .adapter import arguments_text
from .errors import Fault, ProviderError, from_event
from .messages import AssistantMessage, Endpoint, Finish, Message, Prompt, Reply, ToolCall, ToolResult, UserMessage
from .openai import OpenAi, old_arguments, token_counts
from .transport import Request

ENDINGS = ("response.completed", "response.incomplete", "response.failed")
TEXT_DELTAS = ("response.output_text.delta", "response.refusal.delta")

Item = dict[str, Any]


class OpenAiResponses(OpenAi):
    usual_url = "https://api.openai.com/v1"

    def __init__(self, endpoint: Endpoint) -> None:
        super().__init__(endpoint)
        self._echo = True

    def request(self, prompt: Prompt) -> Request:
        body: dict[str, Any] = {
            "instructions": prompt.system,
            "input": [item for message in prompt.messages for item in self._items(message)],
            "store": False,
            "max_output_tokens": self.endpoint.max_tokens,
        }
        if self.endpoint.effort:
            body["reasoning"] = {"effort": self.endpoint.effort}
        if prompt.tools:
            # The tools stay even when calls are forbidden, so that the cached start of the request still fits.
            body["tools"] = [
                {
                    "type": "function",
                    "name": tool.name,
                    "description": tool.description,
                    "parameters": tool.schema,
                    "strict": False,
                }
                for tool in prompt.tools
            ]
            if not prompt.may_call:
                body["tool_choice"] = "none"
        return self._request(
            "/responses", prompt, body, {"include": ["reasoning.encrypted_content"]} if self._echo else {}
        )

    def _items(self, message: Message) -> Iterator[Item]:
        if isinstance(message, UserMessage):
            images = [{"type": "input_image", "image_url": image.url, "detail": "auto"} for image in message.images]
            parts = [{"type": "input_text", "text": message.text}, *images]
            yield {"role": "user", "content": parts if images else message.text}
            return
        if isinstance(message, ToolResult):
            yield {"type": "function_call_output", "call_id": message.call_id, "output": message.text}
            return
        said = [{"role": "assistant", "content": message.text}] if message.text.strip() else []
        plain = [*said, *({"type": "function_call"} for _call in message.calls)]
        native = message.native.get("output") if self._echo else None
        # Reasoning without its content would be looked for at the provider, and the items after it refer to it.
        is_whole = native and all(item.get("encrypted_content") for item in native if item["type"] == "reasoning")
        calls = iter(message.calls)
        for item in native if native and is_whole else plain:
            if item.get("type") == "function_call":
                call = next(calls)
                item = {**item, "call_id": call.id, "name": call.wire_name, "arguments": old_arguments(call)}
            yield item

    def adapt(self, rejection: ProviderError) -> bool:
        if self._echo and any(word in rejection.detail.lower() for word in ("encrypted", "reasoning")):
            self._echo = False
            return True
        return super().adapt(rejection)

    def assemble(self, events: Iterable[dict[str, Any]], on_text: Callable[[str], None]) -> Reply:
        finished: list[Item] = []
        is_commentary = False
        for event in events:
            if event.get("object") == "response":
                return _reply(event, [])
            kind = event["type"]
            if kind == "response.output_item.added":
                is_commentary = _is_commentary(event["item"])
            elif kind in TEXT_DELTAS and not is_commentary:
                on_text(event["delta"])
            elif kind == "response.output_item.done":
                finished.append(event["item"])
            elif kind == "error":
                raise from_event(event)
            elif kind in ENDINGS:
                return _reply(event["response"], finished)
        raise ProviderError(Fault.BROKEN)


def _is_commentary(item: Item) -> bool:
    """Whether the model says here what it is about to do. That is no part of its answer."""
    return item.get("phase") == "commentary"


def _text(output: list[Item], has_calls: bool) -> str:
    messages = (item for item in output if item["type"] == "message" and (has_calls or not _is_commentary(item)))
    texts = ("".join(part.get("text") or part.get("refusal") or "" for part in item["content"]) for item in messages)
    return "\n\n".join(filter(None, texts))


def _reply(response: dict[str, Any], finished: list[Item]) -> Reply:
    if response.get("status") not in ("completed", "incomplete"):
        raise from_event(response.get("error"))
    output = response.get("output") or finished
    calls = tuple(
        ToolCall(
            str(item.get("call_id") or ""),
            str(item.get("name") or ""),
            arguments_text(item.get("arguments")).strip() or "{}",
        )
        for item in output
        if item["type"] == "function_call"
    )
    finish, usage = Finish.COMPLETE, response.get("usage") or {}
    if response["status"] == "incomplete":
        is_filtered = (response.get("incomplete_details") or {}).get("reason") == "content_filter"
        finish = Finish.FILTERED if is_filtered else Finish.LENGTH
    message = AssistantMessage(_text(output, bool(calls)), calls, {"output": output})
    return Reply(message, finish, *token_counts(usage, "input_tokens", "output_tokens"))
