"""One HTTP exchange, within a size, to addresses that were checked."""

import socket
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import requests
from requests.adapters import HTTPAdapter
from urllib3.exceptions import HTTPError

from ..llm.transport import CHUNK_BYTES, CONNECT_SECONDS, NoRedirects, proxies_for
from .addresses import host_of
from .errors import OutsideError
from .interrupt import Interrupt, Interrupted

USER_AGENT = "Mozilla/5.0 (compatible; ai_gate)"
#: For zlib: find the gzip or zlib header by itself.
ANY_HEADER = zlib.MAX_WBITS | 32


class Response:
    def __init__(self, response: requests.Response, interrupt: Interrupt) -> None:
        self.status = response.status_code
        self.headers = response.headers
        self.media_type = response.headers.get("Content-Type", "").partition(";")[0].strip().lower()
        self._raw = response.raw
        self._interrupt = interrupt

    def read(self, limit: int) -> bytes:
        return b"".join(self.chunks(limit))

    def chunks(self, limit: int, eager: bool = False) -> Iterator[bytes]:
        """The body, unpacked. With `eager`, no byte waits for a buffer to fill."""
        packing = self.headers.get("Content-Encoding", "").strip().lower()
        if packing not in ("", "identity", "gzip", "x-gzip", "deflate"):
            raise OutsideError("unreadable", "The server packed its answer in a way that was not asked for.")
        # Not left to urllib3, which unpacks a chunk whole, however large that gets.
        unpacker = zlib.decompressobj(ANY_HEADER) if packing not in ("", "identity") else None
        self._raw.enforce_content_length = True
        packed = size = 0
        for chunk in self._raw.stream(1 if eager and not self._raw.chunked else CHUNK_BYTES, decode_content=False):
            packed += len(chunk)
            chunk = unpacker.decompress(chunk, limit - size + 1) if unpacker else chunk
            size += len(chunk)
            if max(size, packed) > limit:
                raise OutsideError("too_large", f"The answer is larger than the limit of {limit} bytes.")
            yield chunk
        # A connection that was shut looks like the end of a body without a length.
        self._interrupt.check()
        if unpacker and packed and not unpacker.eof:
            raise zlib.error


class _Connector(HTTPAdapter):
    def __init__(self, addresses: Sequence[str], interrupt: Interrupt) -> None:
        super().__init__()
        self._addresses = addresses
        self._interrupt = interrupt
        self.connected = False

    def send(self, request: requests.PreparedRequest, *args: Any, **kwargs: Any) -> requests.Response:
        """Once connected, only the interrupt ends the wait."""
        return super().send(request, *args, **{**kwargs, "timeout": (CONNECT_SECONDS, None)})

    def cert_verify(self, conn: Any, url: Any, verify: Any, cert: Any) -> None:
        # The one hook that gets the connection pool in every version of requests.
        plain = conn.ConnectionCls

        def new_socket(connection: Any) -> socket.socket:
            is_direct = self._addresses and connection.host.strip("[]") == host_of(url)
            opened = self._connect(connection.port) if is_direct else plain._new_conn(connection)
            self._interrupt.watch(opened.fileno())
            self.connected = True
            return opened

        conn.ConnectionCls = type(plain.__name__, (plain,), {"_new_conn": new_socket})
        return super().cert_verify(conn, url, verify, cert)  # type: ignore[no-untyped-call,unused-ignore]

    def _connect(self, port: int) -> socket.socket:
        for address in self._addresses[:-1]:
            try:
                return socket.create_connection((address, port), CONNECT_SECONDS)
            except OSError:
                self._interrupt.check()
        return socket.create_connection((self._addresses[-1], port), CONNECT_SECONDS)


@contextmanager
def exchange(
    method: str,
    url: str,
    interrupt: Interrupt,
    headers: Mapping[str, str] | None = None,
    body: bytes | None = None,
    addresses: Sequence[str] = (),
) -> Iterator[Response]:
    """No redirect is followed. `interrupt` is what limits the time; `addresses` stand for the URL's host."""
    connector, host = _Connector(addresses, interrupt), host_of(url)
    try:
        with NoRedirects() as session:
            session.mount(f"{url.partition(':')[0]}://", connector)
            with session.request(
                method,
                url,
                data=body,
                headers={"User-Agent": USER_AGENT, "Accept-Encoding": "gzip", **(headers or {})},
                # Without this, a .netrc entry for the host would be sent.
                auth=lambda prepared: prepared,
                proxies=proxies_for(host),
                stream=True,
                timeout=CONNECT_SECONDS,
            ) as response:
                yield Response(response, interrupt)
    except (OSError, HTTPError, zlib.error) as error:
        interrupt.check()
        # The cause is dropped: it holds the request, and so any key.
        if isinstance(error, requests.exceptions.SSLError):
            raise OutsideError("unreachable", f"{host} has no certificate that is trusted here.") from None
        if connector.connected:
            raise OutsideError("broken", f"The answer from {host} broke off.") from None
        raise OutsideError("unreachable", f"{host} could not be reached.") from None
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
