"""One HTTP request to a provider, read as a series of JSON objects."""

import ipaddress
import json
import math
import time
from collections.abc import Generator, Iterator, Mapping
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from typing import Any
from urllib.parse import urlsplit

import requests
from requests.adapters import HTTPAdapter
from urllib3.exceptions import HTTPError, ReadTimeoutError

from ..net.interrupt import Interrupt
from ..net.sse import read_events
from .errors import Fault, ProviderError, from_event, from_status

CONNECT_SECONDS = 10
MAX_RESPONSE_BYTES = 16 * 1024 * 1024
MAX_ERROR_BYTES = 64 * 1024
CHUNK_BYTES = 8192
#: Stands for the `[DONE]` that ends an OpenAI stream.
DONE: dict[str, Any] = {"done": True}


@dataclass(frozen=True)
class Request:
    url: str
    headers: dict[str, str] = field(repr=False)
    body: dict[str, Any]


class NoRedirects(requests.Session):
    def get_redirect_target(self, resp: requests.Response) -> None:
        """Follow no redirect: the key goes to the configured address and nowhere else."""


class _Connector(HTTPAdapter):
    """Gives up early on a host that does not accept, and hands the connection to the interrupt."""

    def __init__(self, silence: float, interrupt: Interrupt) -> None:
        super().__init__()
        self._timeouts = (min(CONNECT_SECONDS, silence), silence)
        self._interrupt = interrupt

    def send(self, request: requests.PreparedRequest, *args: Any, **kwargs: Any) -> requests.Response:
        return super().send(request, *args, **{**kwargs, "timeout": self._timeouts})

    def cert_verify(self, conn: Any, url: Any, verify: Any, cert: Any) -> None:
        # The one hook that gets the connection pool in every version of requests.
        plain, interrupt = conn.ConnectionCls, self._interrupt

        def connect(connection: Any) -> None:
            plain.connect(connection)
            interrupt.watch(connection.sock.fileno())

        conn.ConnectionCls = type(plain.__name__, (plain,), {"connect": connect})
        return super().cert_verify(conn, url, verify, cert)  # type: ignore[no-untyped-call,unused-ignore]


def post(
    request: Request, timeout: float, deadline: float, interrupt: Interrupt
) -> Generator[dict[str, Any], None, None]:
    """Yield the stream's events, or the one object of a server that does not stream. `deadline` is monotonic."""
    silence = min(timeout, deadline - time.monotonic())
    if silence <= 0:
        raise ProviderError(Fault.OUT_OF_TIME)
    answered = False
    try:
        with NoRedirects() as session, _send(session, request, silence, interrupt) as response:
            answered = True
            yield from _objects(response, deadline)
    except (OSError, HTTPError) as error:
        # The cause is dropped: it holds the request, and so the key.
        raise ProviderError(_fault(error, answered, cut_short=silence < timeout)) from None
    finally:
        interrupt.forget()


def _send(session: requests.Session, request: Request, silence: float, interrupt: Interrupt) -> requests.Response:
    address = urlsplit(request.url)
    session.mount(f"{address.scheme}://", _Connector(silence, interrupt))
    return session.post(
        request.url,
        data=json.dumps(request.body).encode(),
        headers={"Content-Type": "application/json", "Accept-Encoding": "identity", **request.headers},
        # Without this, a .netrc entry for the host would replace the key.
        auth=lambda prepared: prepared,
        proxies=proxies_for(address.hostname or ""),
        stream=True,
        timeout=silence,
    )


def proxies_for(host: str) -> dict[str, str] | None:
    """Those of the environment, except that loopback is reached directly."""
    return dict.fromkeys(("http", "https", "all"), "") if _is_loopback(host) else None


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _fault(error: Exception, answered: bool, cut_short: bool) -> Fault:
    if isinstance(error, requests.ReadTimeout) or any(isinstance(cause, ReadTimeoutError) for cause in error.args):
        return Fault.OUT_OF_TIME if cut_short else Fault.STALLED
    if answered:
        return Fault.BROKEN
    return Fault.CERTIFICATE if isinstance(error, requests.exceptions.SSLError) else Fault.UNREACHABLE


def _objects(response: requests.Response, deadline: float) -> Iterator[dict[str, Any]]:
    if response.status_code != 200:
        try:
            body = json.loads(b"".join(_chunks(response, deadline, MAX_ERROR_BYTES)))
        except (ValueError, RecursionError, OSError, ProviderError):
            body = None
        raise from_status(response.status_code, body, retry_after(response.headers))
    chunks = _chunks(response, deadline, MAX_RESPONSE_BYTES)
    content_type = response.headers.get("Content-Type", "").lower()
    if "json" in content_type:
        yield _object(b"".join(chunks), Fault.MALFORMED)
    elif "html" in content_type:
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


def _chunks(response: requests.Response, deadline: float, limit: int) -> Iterator[bytes]:
    # A read of a body that is neither chunked nor sized waits until its buffer is full.
    framed = response.raw.chunked or "Content-Length" in response.headers
    size = 0
    for chunk in response.iter_content(CHUNK_BYTES if framed else 1):
        size += len(chunk)
        if size > limit:
            raise ProviderError(Fault.TOO_LARGE)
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
        if math.isfinite(seconds):
            return max(seconds, 0)
    try:
        return max(parsedate_to_datetime(headers.get("retry-after", "")).timestamp() - time.time(), 0)
    except (ValueError, OverflowError):
        return None
