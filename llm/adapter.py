"""What a wire format must provide."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from .errors import ProviderError
from .messages import Endpoint, Prompt, Reply
from .transport import Request

MAX_TOKEN_COUNT = 10_000_000


class Adapter(ABC):
    """One instance serves one model call, its retries included."""

    #: The vendor's own address, offered in the provider's form.
    usual_url = ""
    #: Whether `request` sends a `UserMessage`'s images. If not, the model and the user are told that they are not seen.
    sends_images = False

    def __init__(self, endpoint: Endpoint) -> None:
        self.endpoint = endpoint

    @abstractmethod
    def request(self, prompt: Prompt) -> Request:
        """The HTTP request for this prompt."""

    @abstractmethod
    def assemble(self, events: Iterable[dict[str, Any]], on_text: Callable[[str], None]) -> Reply:
        """Build the reply from the events, passing on each piece of text as it comes."""

    @abstractmethod
    def adapt(self, rejection: ProviderError) -> bool:
        """Change the next request to avoid this rejection. True if something changed, which must not repeat."""

    def models_request(self) -> Request | None:
        """The GET request that lists the provider's models, as `{"data": [{"id": ...}]}`, if there is one."""
        return None

    def embeddings_request(self, texts: Sequence[str]) -> Request | None:
        """The request for the texts' vectors, answered as `{"data": [{"embedding": ...}]}`, if there is one."""
        return None


def arguments_text(value: Any) -> str:
    """Arguments come as JSON text from most servers, and as an object from some."""
    if value is None:
        return ""
    return value if isinstance(value, str) else json.dumps(value)


def token_count(usage: dict[str, Any], *names: str) -> int:
    counts = (usage.get(name) for name in names)
    return sum(count for count in counts if isinstance(count, int) and 0 < count < MAX_TOKEN_COUNT)
