"""Asking a provider which models it has."""

from typing import Any

from . import transport
from .adapter import Adapter
from .errors import Fault, ProviderError
from .presets import NOT_FOR_CHAT

#: Someone is waiting at the form.
SECONDS = 15
MAX_NAME_LENGTH = 200


def model_names(adapter: Adapter) -> list[str] | None:
    """The models that could serve, in order, or None if the provider has no such list. Raises ProviderError."""
    quirks, request = adapter.endpoint.quirks, adapter.models_request()
    if not request or not quirks.lists_models:
        return None
    try:
        answer = transport.get(request, SECONDS)
    except ProviderError as error:
        raise error.without(adapter.endpoint.key) from None
    # Ollama says null when it has no model, and Together sends the bare list.
    models = answer.get("data", False) if isinstance(answer, dict) else answer
    if not isinstance(models, list | None):
        raise ProviderError(Fault.MALFORMED)
    return sorted({model["id"].removeprefix(quirks.model_prefix) for model in models or () if _could_serve(model)})


def _could_serve(model: Any) -> bool:
    name = model.get("id") if isinstance(model, dict) else None
    if not (isinstance(name, str) and name.isprintable() and 0 < len(name) <= MAX_NAME_LENGTH):
        return False
    supported = model.get("supported_parameters")
    return "tools" in supported if isinstance(supported, list) else not NOT_FOR_CHAT.search(name)
