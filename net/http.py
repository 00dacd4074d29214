"""The one HTTP transport, for model providers, the web tools and MCP servers."""

import ipaddress
import socket
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from email.message import Message
from typing import Any

import requests
from requests.adapters import HTTPAdapter
from urllib3.exceptions import HTTPError, ReadTimeoutError

from .addresses import host_of
from .errors import CertificateError, OutsideError, SilenceError
from .interrupt import Interrupt, Interrupted

USER_AGENT = "Mozilla/5.0 (compatible; ai_gate)"
CONNECT_SECONDS = 10
CHUNK_BYTES = 8192
#: For zlib: find the gzip or zlib header by itself.
ANY_HEADER = zlib.MAX_WBITS | 32


@contextmanager
def exchange(
    method: str,
    url: str,
    interrupt: Interrupt,
    headers: Mapping[str, str] | None = None,
    body: bytes | None = None,
    addresses: Sequence[str] = (),
    silence: float | None = None,
) -> Iterator["Response"]:
    """Send one request, and follow no redirect. A failure raises `OutsideError` or `Interrupted`.

    `addresses` are connected to in place of whatever the URL's host resolves to. `silence` is how many seconds the
    server may send nothing for. Without it, only `interrupt` ends the wait.
    """
    host = host_of(url)
    connector = _Connector(host, addresses, silence, interrupt)
    try:
        with _NoRedirects() as session, connector.translate_errors():
            session.mount("http://", connector)
            session.mount("https://", connector)
            with session.request(
                method,
                url,
                data=body,
                headers={"User-Agent": USER_AGENT, "Accept-Encoding": "gzip", **(headers or {})},
                # Without this, a .netrc entry for the host would be sent, in place of any key.
                auth=lambda prepared: prepared,
                proxies=dict.fromkeys(("http", "https", "all"), "") if _is_loopback(host) else None,
                stream=True,
            ) as response:
                yield Response(response, connector)
    finally:
        interrupt.forget()


@contextmanager
def within(seconds: float, interrupt: Interrupt) -> Iterator[Interrupt]:
    """An interrupt that also fires when the time is up, which then leaves the block as an `OutsideError`."""
    try:
        with interrupt.limited(seconds) as limited:
            yield limited
    except Interrupted:
        interrupt.check()
        raise OutsideError("timeout", f"There was no whole answer within {seconds:g} seconds.") from None


class Response:
    def __init__(self, response: requests.Response, connector: "_Connector") -> None:
        self.status = response.status_code
        self.headers = response.headers
        self.media_type = response.headers.get("Content-Type", "").partition(";")[0].strip().lower()
        self._raw = response.raw
        self._connector = connector

    @property
    def charset(self) -> str:
        # Not requests' `encoding`, which says Latin-1 where the header says nothing.
        parsed = Message()
        parsed["Content-Type"] = self.headers.get("Content-Type", "")
        return parsed.get_content_charset("")

    def read(self, limit: int) -> bytes:
        return b"".join(self.chunks(limit))

    def chunks(self, limit: int, eager: bool = False) -> Iterator[bytes]:
        """The body, unpacked, of at most `limit` bytes. With `eager`, a stream's bytes are given as they arrive."""
        packing = self.headers.get("Content-Encoding", "").strip().lower()
        if packing not in ("", "identity", "gzip", "x-gzip", "deflate"):
            raise OutsideError("unreadable", "The server packed its answer in a way that was not asked for.")
        # Not left to urllib3, which unpacks a chunk whole, however large that gets.
        unpacker = zlib.decompressobj(ANY_HEADER) if packing not in ("", "identity") else None
        # A read of a body that is neither chunked nor sized waits until its buffer is full.
        is_framed = self._raw.chunked or "Content-Length" in self.headers
        self._raw.enforce_content_length = True
        packed = size = 0
        with self._connector.translate_errors():
            for chunk in self._raw.stream(1 if eager and not is_framed else CHUNK_BYTES, decode_content=False):
                packed += len(chunk)
                chunk = unpacker.decompress(chunk, limit - size + 1) if unpacker else chunk
                size += len(chunk)
                if max(size, packed) > limit:
                    raise OutsideError("too_large", f"The answer is larger than the limit of {limit} bytes.")
                yield chunk
            # A connection that was shut looks like the end of a body without a length.
            self._connector.interrupt.check()
            if unpacker and packed and not unpacker.eof:
                raise zlib.error


class _NoRedirects(requests.Session):
    def get_redirect_target(self, resp: requests.Response) -> None:
        """With `allow_redirects=False`, requests would still read a redirect's whole body, without a limit."""


class _Connector(HTTPAdapter):
    """Opens the socket of one exchange, and hands it to the interrupt so that another thread can shut it."""

    def __init__(self, host: str, addresses: Sequence[str], silence: float | None, interrupt: Interrupt) -> None:
        super().__init__()
        self.interrupt = interrupt
        self._host = host
        self._addresses = addresses
        self._timeouts = (min(CONNECT_SECONDS, silence or CONNECT_SECONDS), silence)
        self._connected = False

    def send(self, request: requests.PreparedRequest, *args: Any, **kwargs: Any) -> requests.Response:
        # Set here, because Odoo's test cases wrap `Session.send` and cannot take a pair of timeouts.
        return super().send(request, *args, **{**kwargs, "timeout": self._timeouts})

    def cert_verify(self, conn: Any, url: Any, verify: Any, cert: Any) -> None:
        # The one hook that gets the connection pool in every version of requests.
        plain = conn.ConnectionCls

        def new_socket(connection: Any) -> socket.socket:
            # Behind a proxy, the connection's host is the proxy.
            is_pinned = self._addresses and connection.host.strip("[]") == self._host
            opened = self._connect(connection.port) if is_pinned else plain._new_conn(connection)
            self.interrupt.watch(opened.fileno())
            self._connected = True
            return opened

        conn.ConnectionCls = type(plain.__name__, (plain,), {"_new_conn": new_socket})
        return super().cert_verify(conn, url, verify, cert)  # type: ignore[no-untyped-call,unused-ignore]

    def _connect(self, port: int) -> socket.socket:
        for address in self._addresses[:-1]:
            try:
                return socket.create_connection((address, port), CONNECT_SECONDS)
            except OSError:
                self.interrupt.check()
        return socket.create_connection((self._addresses[-1], port), CONNECT_SECONDS)

    @contextmanager
    def translate_errors(self) -> Iterator[None]:
        """Raise our errors in place of the libraries', which hold the request and so any key."""
        try:
            yield
        except (OSError, HTTPError, zlib.error) as error:
            self.interrupt.check()
            if isinstance(error, requests.exceptions.SSLError):
                message = f"{self._host} has no certificate that is trusted here."
                raise CertificateError("unreachable", message) from None
            if not self._connected:
                raise OutsideError("unreachable", f"{self._host} could not be reached.") from None
            kind = SilenceError if isinstance(error, requests.ReadTimeout | ReadTimeoutError) else OutsideError
            raise kind("broken", f"The answer from {self._host} broke off.") from None


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
