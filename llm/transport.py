"""One HTTP request to a provider, read as a series of JSON objects."""

import json
import math
import time
from collections.abc import Generator, Iterator, Mapping
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from typing import Any

from ..net import http
from ..net.errors import CertificateError, OutsideError, SilenceError
from ..net.interrupt import Interrupt
from ..net.sse import read_events
from .errors import Fault, ProviderError, from_event, from_status

MAX_RESPONSE_BYTES = 16 * 1024 * 1024
MAX_ERROR_BYTES = 64 * 1024
#: Stands for the `[DONE]` that ends an OpenAI stream.
DONE: dict[str, Any] = {"done": True}
#: By the code of the `OutsideError` that reading a body raised.
BODY_FAULTS = {"broken": Fault.BROKEN, "too_large": Fault.TOO_LARGE, "unreadable": Fault.MALFORMED}


@dataclass(frozen=True)
class Request:
    url: str
    headers: dict[str, str] = field(repr=False)
    body: dict[str, Any] = field(default_factory=dict)


def post(
    request: Request, timeout: float, deadline: float, interrupt: Interrupt
) -> Generator[dict[str, Any], None, None]:
    """Yield the stream's events, or the one object of a server that does not stream. `deadline` is monotonic."""
    silence = min(timeout, deadline - time.monotonic())
    if silence <= 0:
        raise ProviderError(Fault.OUT_OF_TIME)
    headers = {"Content-Type": "application/json", "Accept-Encoding": "identity", **request.headers}
    body = json.dumps(request.body, separators=(",", ":")).encode()
    answered = False
    try:
        with http.exchange("POST", request.url, interrupt, headers, body, silence=silence) as response:
            answered = True
            yield from _objects(response, deadline)
    except SilenceError:
        raise ProviderError(Fault.OUT_OF_TIME if silence < timeout else Fault.STALLED) from None
    except CertificateError:
        raise ProviderError(Fault.CERTIFICATE) from None
    except OutsideError as error:
        raise ProviderError(BODY_FAULTS[error.code] if answered else Fault.UNREACHABLE) from None


def get(request: Request, seconds: float) -> Any:
    """The JSON that the provider answers with."""
    deadline = time.monotonic() + seconds
    try:
        with (
            http.within(seconds, Interrupt()) as interrupt,
            http.exchange("GET", request.url, interrupt, request.headers) as response,
        ):
            _check_status(response, deadline)
            return json.loads(response.read(MAX_RESPONSE_BYTES))
    except (ValueError, RecursionError):
        raise ProviderError(Fault.MALFORMED) from None
    except CertificateError:
        raise ProviderError(Fault.CERTIFICATE) from None
    except OutsideError as error:
        faults = {**BODY_FAULTS, "timeout": Fault.OUT_OF_TIME}
        raise ProviderError(faults.get(error.code, Fault.UNREACHABLE)) from None


def _check_status(response: http.Response, deadline: float) -> None:
    if response.status != 200:
        try:
            body = json.loads(b"".join(_chunks(response, deadline, MAX_ERROR_BYTES)))
        except (ValueError, RecursionError, OutsideError, ProviderError):
            body = None
        raise from_status(response.status, body, retry_after(response.headers))


def _objects(response: http.Response, deadline: float) -> Iterator[dict[str, Any]]:
    _check_status(response, deadline)
    is_whole = "json" in response.media_type
    chunks = _chunks(response, deadline, MAX_RESPONSE_BYTES, eager=not is_whole)
    if is_whole:
        yield _object(b"".join(chunks), Fault.MALFORMED)
    elif "html" in response.media_type:
        raise ProviderError(Fault.MALFORMED)
    else:
        for data in filter(None, map(str.strip, read_events(chunks))):
            yield DONE if data == "[DONE]" else _object(data, Fault.BROKEN)


def _object(data: str | bytes, fault: Fault) -> dict[str, Any]:
    try:
        value = json.loads(data)
    except (ValueError, RecursionError):
        raise ProviderError(fault) from None
    if not isinstance(value, dict):
        raise ProviderError(Fault.MALFORMED)
    if value.get("error"):
        raise from_event(value["error"])
    return value


def _chunks(response: http.Response, deadline: float, limit: int, eager: bool = True) -> Iterator[bytes]:
    for chunk in response.chunks(limit, eager):
        if time.monotonic() > deadline:
            raise ProviderError(Fault.OUT_OF_TIME)
        yield chunk


def retry_after(headers: Mapping[str, str]) -> float | None:
    """The seconds that the provider asks us to wait, if it says."""
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        try:
            seconds = float(headers.get(name, "")) * unit
        except ValueError:
            continue
        # Azure sends a 0 in one header, and the real wait in the other.
        if 0 < seconds < math.inf:
            return seconds
    try:
        return max(parsedate_to_datetime(headers.get("retry-after", "")).timestamp() - time.time(), 0) or None
    except (ValueError, OverflowError):
        return None
