"""Asking a provider for the vectors of texts, in OpenAI's format."""

import math
import time
from collections.abc import Sequence
from contextlib import closing

from ..net.interrupt import Interrupt
from .adapter import Adapter
from .errors import Fault, ProviderError
from .transport import post


def embed(adapter: Adapter, texts: Sequence[str], seconds: float, interrupt: Interrupt) -> list[list[float]]:
    """One for each text, of length 1, so that their product is their cosine. Tried once. Raises `ProviderError`."""
    if not (request := adapter.embeddings_request(texts)):
        raise ProviderError(Fault.MALFORMED)
    try:
        with closing(post(request, seconds, time.monotonic() + seconds, interrupt)) as answers:
            rows = sorted(next(answers)["data"], key=lambda row: row.get("index", 0))
        vectors = [_unit(row["embedding"]) for row in rows]
    except ProviderError as error:
        raise error.without(adapter.endpoint.key) from None
    except (StopIteration, AttributeError, LookupError, TypeError, ArithmeticError):
        raise ProviderError(Fault.MALFORMED) from None
    if len(vectors) != len(texts) or len(set(map(len, vectors))) != 1:
        raise ProviderError(Fault.MALFORMED)
    return vectors


def _unit(vector: list[float]) -> list[float]:
    length = math.hypot(*vector)
    if not 0 < length < math.inf:
        raise ProviderError(Fault.MALFORMED)
    # PostgreSQL refuses a number that is too close to 0 for a `real`.
    return [round(number / length, 7) for number in vector]
