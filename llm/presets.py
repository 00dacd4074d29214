"""The services that most people use, and how each differs from the format that it speaks."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

#: Tokens in one reply. Thinking counts towards them.
USUAL_REPLY_LIMIT = 16_384
#: Every model allows replies of this many tokens.
SAFE_REPLY_LIMIT = 4_096


@dataclass(frozen=True)
class Quirks:
    #: Where OpenAI's formats carry the key, if not as a bearer token.
    key_header: str = ""
    #: Reasoning models refuse `max_tokens`, and Ollama knows no other.
    limit_name: str = "max_tokens"
    #: Requests that start alike name one cache.
    cache_key: bool = False
    #: Caching has to be asked for, in Anthropic's way.
    cache_control: bool = False
    #: Chat Completions takes the effort as `reasoning.effort`, not as `reasoning_effort`.
    nested_effort: bool = False
    #: Anthropic's older models take a number of tokens to think for, and no effort.
    thinking_budget: bool = False
    #: Reasoning goes back even after the history before it was shortened.
    keeps_reasoning: bool = False
    #: Fields that every message of the model must have, each with what to send where it has none.
    message_defaults: dict[str, Any] = field(default_factory=dict)
    #: The same for the first tool call of each message.
    call_defaults: dict[str, Any] = field(default_factory=dict)
    #: Its list of models holds the names that a request takes. Azure wants the name of a deployment instead.
    lists_models: bool = True
    #: What that list puts before each name.
    model_prefix: str = ""


PLAIN = Quirks()
#: Some of DeepSeek's models refuse an empty text.
NO_REASONING = {"reasoning_content": " "}
#: Google documents this value for calls that Gemini did not sign.
NO_SIGNATURE = {"extra_content": {"google": {"thought_signature": "skip_thought_signature_validator"}}}
#: Wordings of a rejection, each with the quirks that it shows. For gateways, and models, that no preset covers.
Rejections = dict[str, dict[str, Any]]
CHAT_REJECTIONS: Rejections = {
    r"max_completion_tokens": {"limit_name": "max_completion_tokens"},
    r"missing .?reasoning_content|reasoning.content.{0,40}(must be passed back|is missing)": {
        "message_defaults": NO_REASONING
    },
    r"missing a .?thought_signature": {"call_defaults": NO_SIGNATURE},
}
ANTHROPIC_REJECTIONS: Rejections = {
    r"adaptive|not support the effort parameter|output_config: extra": {"thinking_budget": True},
}
#: By reasoning effort, for `thinking_budget`.
THINKING_BUDGETS = {"minimal": 1_024, "low": 2_048, "medium": 8_192, "high": 16_384, "xhigh": 32_768}
#: The tags in which models think aloud, where their server does not take the thinking out of the text.
THINKING_TAGS = ("think", "thinking", "thought")
#: Models that providers list, and that cannot hold a conversation.
NOT_FOR_CHAT = re.compile(r"embed|rerank|moderation|whisper|transcribe|\b(tts|dall-e|gpt-image|imagen|sora|veo)\b")


@dataclass(frozen=True)
class Preset:
    label: str
    kind: str
    url: str
    quirks: Quirks = PLAIN
    #: Seconds of silence. A local model may read a prompt for minutes.
    timeout: int = 120
    #: A local server answers one call at a time.
    max_unattended: int = 8


#: Stands in an address for the part that only the administrator knows.
OWN_PART = "YOUR-RESOURCE"
PRESETS = {
    "openai": Preset(
        "OpenAI",
        "openai_responses",
        "https://api.openai.com/v1",
        Quirks(limit_name="max_completion_tokens", cache_key=True),
    ),
    "anthropic": Preset("Anthropic", "anthropic", "https://api.anthropic.com"),
    "gemini": Preset(
        "Gemini",
        "openai_chat",
        "https://generativelanguage.googleapis.com/v1beta/openai",
        Quirks(keeps_reasoning=True, call_defaults=NO_SIGNATURE, model_prefix="models/"),
    ),
    "azure": Preset(
        "Azure OpenAI",
        "openai_responses",
        f"https://{OWN_PART}.openai.azure.com/openai/v1",
        Quirks(key_header="api-key", limit_name="max_completion_tokens", cache_key=True, lists_models=False),
    ),
    "deepseek": Preset(
        "DeepSeek",
        "openai_chat",
        "https://api.deepseek.com",
        Quirks(keeps_reasoning=True, message_defaults=NO_REASONING),
    ),
    "openrouter": Preset(
        "OpenRouter",
        "openai_chat",
        "https://openrouter.ai/api/v1",
        Quirks(cache_control=True, nested_effort=True, keeps_reasoning=True),
    ),
    "ollama": Preset("Ollama", "openai_chat", "http://localhost:11434/v1", timeout=600, max_unattended=1),
}


def quirks_for(preset: str | None, url: str) -> Quirks:
    """Without a preset, a known service is told by its address."""
    by_address = (each for each in PRESETS.values() if _root(each.url) == _root(url))
    known = PRESETS.get(preset or "") or next(by_address, None)
    return known.quirks if known else PLAIN


def quirks_after(quirks: Quirks, rejection: str, known: Rejections) -> Quirks:
    """These quirks, and those that the words of a rejection show."""
    for wording, shown in known.items():
        if re.search(wording, rejection, re.IGNORECASE):
            quirks = replace(quirks, **shown)
    return quirks


def _root(url: str) -> str:
    return url.rstrip("/").removesuffix("/v1")
