"""The services that most people use, and how each differs from the format that it speaks."""

from dataclasses import dataclass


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


PLAIN = Quirks()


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
    "gemini": Preset("Gemini", "openai_chat", "https://generativelanguage.googleapis.com/v1beta/openai"),
    "azure": Preset(
        "Azure OpenAI",
        "openai_responses",
        f"https://{OWN_PART}.openai.azure.com/openai/v1",
        Quirks(key_header="api-key", limit_name="max_completion_tokens", cache_key=True),
    ),
    "openrouter": Preset("OpenRouter", "openai_chat", "https://openrouter.ai/api/v1", Quirks(cache_control=True)),
    "ollama": Preset("Ollama", "openai_chat", "http://localhost:11434/v1", timeout=600, max_unattended=1),
}


def quirks_for(preset: str | None, url: str) -> Quirks:
    """Without a preset, a known service is told by its address."""
    known = PRESETS.get(preset or "") or next((each for each in PRESETS.values() if each.url == url.rstrip("/")), None)
    return known.quirks if known else PLAIN
