"""What is said to a model and what it says back, in no provider's format."""

import json
import re
from dataclasses import dataclass, field
from enum import Enum
from typing import Any

from .presets import PLAIN, Quirks

MAX_CALLS_PER_REPLY = 50


@dataclass(frozen=True)
class Endpoint:
    base_url: str
    model: str
    key: str = field(default="", repr=False)
    #: Seconds of silence after which the provider counts as stalled.
    timeout: float = 120
    max_tokens: int = 4096
    quirks: Quirks = PLAIN
    #: How hard the model is to think. Empty leaves that to the model.
    effort: str = ""


@dataclass(frozen=True)
class ToolSpec:
    name: str
    description: str
    schema: dict[str, Any]


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    #: As the model wrote them, so not always JSON.
    arguments: str
    #: Fields that the provider added to the call and wants back.
    extra: dict[str, Any] = field(default_factory=dict)

    def parsed(self) -> dict[str, Any] | None:
        """The arguments, or None if they are not a JSON object."""
        try:
            value = json.loads(self.arguments)
            json.dumps(value, allow_nan=False)
        except (ValueError, RecursionError):
            return None
        return value if isinstance(value, dict) else None

    @property
    def wire_name(self) -> str:
        """A name that providers accept in a history, even if the model made up a bad one."""
        return re.sub(r"[^A-Za-z0-9_-]", "_", self.name)[:64] or "unnamed"


@dataclass(frozen=True)
class Image:
    """A picture, or a scanned page of a file."""

    attachment_id: int
    page: int
    name: str = field(compare=False)
    #: In base64. It is filled in just before a model is called.
    jpeg: str = field(default="", compare=False, repr=False)

    @property
    def url(self) -> str:
        return f"data:image/jpeg;base64,{self.jpeg}"


@dataclass(frozen=True)
class UserMessage:
    text: str
    images: tuple[Image, ...] = ()


@dataclass(frozen=True)
class AssistantMessage:
    text: str
    calls: tuple[ToolCall, ...] = ()
    #: What the adapter that read this message needs to send it back whole, such as signed thinking.
    native: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class ToolResult:
    call_id: str
    text: str
    is_error: bool = False


Message = UserMessage | AssistantMessage | ToolResult


@dataclass(frozen=True)
class Prompt:
    system: str
    messages: tuple[Message, ...]
    tools: tuple[ToolSpec, ...] = ()
    #: False asks for an answer in words. Each adapter knows how its provider is told so.
    may_call: bool = True


class Finish(Enum):
    COMPLETE = "complete"
    PAUSED = "paused"
    LENGTH = "length"
    FILTERED = "filtered"


@dataclass(frozen=True)
class Reply:
    message: AssistantMessage
    finish: Finish
    input_tokens: int = 0
    output_tokens: int = 0
    #: Those of the input tokens that the provider had cached.
    cached_tokens: int = 0
    #: Those of the input tokens that it wrote to its cache.
    cache_write_tokens: int = 0
    #: Characters of thinking that were streamed, for an estimate where the provider counts no tokens.
    thinking_length: int = 0
