"""What OpenAI's two formats share."""

import hashlib
from collections.abc import Sequence
from typing import Any

from .adapter import Adapter, token_count
from .errors import ProviderError
from .messages import Endpoint, Prompt, ToolCall
from .transport import Request

PATHS = ("/chat/completions", "/responses")


class OpenAi(Adapter):
    sends_images = True

    def __init__(self, endpoint: Endpoint) -> None:
        super().__init__(endpoint)
        #: The optional parts of the last request, and those that the server has refused.
        self._optional: set[str] = set()
        self._refused: set[str] = set()

    def _request(self, path: str, prompt: Prompt, body: dict[str, Any], optional: dict[str, Any]) -> Request:
        endpoint, quirks = self.endpoint, self.endpoint.quirks
        if quirks.cache_key:
            start = "\n".join([prompt.system, *(tool.name for tool in prompt.tools)])
            optional["prompt_cache_key"] = hashlib.sha256(start.encode(errors="replace")).hexdigest()[:32]
        if quirks.cache_control:
            optional["cache_control"] = {"type": "ephemeral"}
        self._optional = optional.keys() - self._refused
        body = {
            "model": endpoint.model,
            "stream": True,
            **body,
            **{name: optional[name] for name in sorted(self._optional)},
        }
        return self._addressed(path, body)

    def models_request(self) -> Request:
        return self._addressed("/models", {})

    def embeddings_request(self, texts: Sequence[str]) -> Request:
        return self._addressed("/embeddings", {"model": self.endpoint.model, "input": list(texts)})

    def _addressed(self, path: str, body: dict[str, Any]) -> Request:
        endpoint, quirks = self.endpoint, self.endpoint.quirks
        key = {quirks.key_header: endpoint.key} if quirks.key_header else {"Authorization": f"Bearer {endpoint.key}"}
        root = endpoint.base_url.rstrip("/").removesuffix(PATHS[0]).removesuffix(PATHS[1])
        return Request(root + path, key if endpoint.key else {}, body)

    def adapt(self, rejection: ProviderError) -> bool:
        named = {name for name in self._optional if name in rejection.detail}
        self._refused |= named
        return bool(named)


def token_counts(usage: dict[str, Any], input_name: str, output_name: str) -> tuple[int, int, int, int]:
    """Input, output, cached and written to the cache, in the order of `Reply`."""
    read, written = token_count(usage, input_name), token_count(usage, output_name)
    thought = token_count(usage.get(f"{output_name}_details") or {}, "reasoning_tokens")
    # Gemini and xAI leave thinking out of the output. It is billed as output, and shows in the total.
    beyond_input = token_count(usage, "total_tokens") - read if read else 0
    written = max(written + thought if thought > written else written, beyond_input)
    cache = usage.get(f"{input_name}_details") or {}
    return read, written, token_count(cache, "cached_tokens"), token_count(cache, "cache_write_tokens")


def old_arguments(call: ToolCall) -> str:
    """Servers that fill a chat template parse the arguments of earlier calls, and fail on broken ones."""
    return call.arguments if call.parsed() else "{}"
