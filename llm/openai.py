"""What OpenAI's two formats share."""

import hashlib
from typing import Any

from .adapter import Adapter
from .errors import ProviderError
from .messages import Endpoint, Prompt, ToolCall
from .transport import Request

PATHS = ("/chat/completions", "/responses")


class OpenAi(Adapter):
    usual_url = "https://api.openai.com/v1"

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
        key = {quirks.key_header: endpoint.key} if quirks.key_header else {"Authorization": f"Bearer {endpoint.key}"}
        root = endpoint.base_url.rstrip("/").removesuffix(PATHS[0]).removesuffix(PATHS[1])
        return Request(root + path, key if endpoint.key else {}, body)

    def adapt(self, rejection: ProviderError) -> bool:
        named = {name for name in self._optional if name in rejection.detail}
        self._refused |= named
        return bool(named)


def old_arguments(call: ToolCall) -> str:
    """Servers that fill a chat template parse the arguments of earlier calls, and fail on broken ones."""
    return call.arguments if call.parsed() else "{}"
