"""Requests to the addresses that an MCP server names. The administrator chose none of them."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from ....net import http
from ....net.addresses import Guard, host_of, normal
from ....net.errors import OutsideError
from ....net.interrupt import Interrupt

MAX_BYTES = 200_000
REQUEST_SECONDS = 10

Document = dict[str, Any]


class OAuthError(OutsideError):
    def __init__(self, message: str, reason: str = "") -> None:
        super().__init__("oauth_error", message)
        #: The authorization server's own code, such as `invalid_grant`.
        self.reason = reason


@dataclass(frozen=True)
class Transport:
    server_url: str
    #: Besides the MCP server's own host, which may always be private.
    private_hosts: tuple[str, ...] = ()

    def link(self, url: Any) -> str:
        """The address as it is requested. Plain HTTP passes only if the MCP server itself is reached by it."""
        schemes = "https?" if self.server_url.lower().startswith("http:") else "https"
        with suppress(OutsideError):
            if isinstance(url, str) and re.match(f"{schemes}://", url):
                return normal(url)
        raise OAuthError("The MCP server's sign-in names an address that is missing, or is no plain https address.")

    def addresses(self, url: str) -> list[str]:
        return Guard(private=(host_of(normal(self.server_url)), *self.private_hosts)).addresses(url)

    def ask(self, url: Any, headers: Mapping[str, str] | None = None, body: str | None = None) -> tuple[int, Document]:
        """Post the body or, without one, get. What is no JSON object comes back empty.

        Stopping a run does not end it: the answer may hold the only copy of a new refresh token.
        """
        url, headers = self.link(url), {"Accept": "application/json", **(headers or {})}
        method, data = ("GET", None) if body is None else ("POST", body.encode())
        try:
            with (
                http.within(REQUEST_SECONDS, Interrupt()) as interrupt,
                http.exchange(method, url, interrupt, headers, data, self.addresses(url)) as response,
            ):
                status, text = response.status, response.read(MAX_BYTES)
        except OutsideError as error:
            # Its own code, such as "timeout", would say that a tool call may have taken effect.
            raise OAuthError(f"Signing in at {host_of(url)} failed. {error.message}") from None
        with suppress(ValueError, RecursionError):
            if isinstance(document := json.loads(text), dict):
                return status, document
        return status, {}
