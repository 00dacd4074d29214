"""What a client says of itself, when it registers (RFC 7591) or in a document at the address that is its id."""

import json
import re
from dataclasses import dataclass
from typing import Any

from ..net import http
from ..net.addresses import Guard, host_of, normal
from ..net.errors import OutsideError
from ..net.interrupt import Interrupt
from .protocol import GRANT_TYPES, MAX_BODY_BYTES, OAuthError

#: A user waits for the page meanwhile, and so does an HTTP worker.
FETCH_SECONDS = 5
MAX_NAME_LENGTH = 80
#: Of all of them together, since anyone can have them stored.
MAX_REDIRECTS_LENGTH = 2_000
_LOOPBACK = r"http://(?:localhost|127\.0\.0\.1|\[::1\])"
#: Narrower than a URL, so that the host which the user is shown is the one to which any browser goes.
REDIRECT = re.compile(
    rf"(?:https://[A-Za-z0-9][A-Za-z0-9.-]*|{_LOOPBACK})(?::\d{{1,5}})?(?:[/?][\w.~!$&'()*+,;=:@/?%-]*)?", re.ASCII
)
LOOPBACK_PORT = re.compile(rf"^({_LOOPBACK}):\d{{1,5}}(?=[/?]|$)", re.ASCII)


@dataclass(frozen=True)
class Client:
    client_id: str
    #: Nobody has checked it.
    name: str
    redirect_uris: tuple[str, ...]

    @classmethod
    def described(cls, client_id: str, metadata: dict[str, Any]) -> "Client":
        """Redirects of other kinds, such as an app's own scheme, are left out."""
        usable = [uri for uri in _listed(metadata, "redirect_uris") if REDIRECT.fullmatch(uri)]
        if not 0 < sum(map(len, usable)) <= MAX_REDIRECTS_LENGTH:
            message = f"redirect_uris must be https, or http on localhost: {MAX_REDIRECTS_LENGTH} characters at most."
            raise OAuthError("invalid_redirect_uri", message)
        name = metadata.get("client_name")
        # This also drops the marks that hide text or turn it around.
        words = "".join(each if each.isprintable() else " " for each in name).split() if isinstance(name, str) else []
        return cls(client_id, " ".join(words)[:MAX_NAME_LENGTH] or host_of(usable[0]), tuple(usable))

    @property
    def publisher(self) -> str:
        """The host that vouches for the name, if there is one."""
        return host_of(self.client_id) if is_document(self.client_id) else ""

    def redirects_to(self, uri: str) -> bool:
        """Letter for letter. Only where a program on the user's computer lists no port may it pick one (RFC 8252)."""
        return uri in self.redirect_uris or LOOPBACK_PORT.sub(r"\1", uri) in self.redirect_uris

    def registration(self) -> dict[str, Any]:
        """Whatever it asked for, it gets no secret: anyone could register for one, so it would prove nothing."""
        return {
            "client_id": self.client_id,
            "client_name": self.name,
            "redirect_uris": self.redirect_uris,
            "token_endpoint_auth_method": "none",
            "grant_types": GRANT_TYPES,
            "response_types": ["code"],
        }


def is_document(client_id: str) -> bool:
    return client_id.startswith("https://")


def parsed(data: bytes) -> dict[str, Any]:
    try:
        metadata = json.loads(data)
    except (ValueError, RecursionError):
        metadata = None
    if not isinstance(metadata, dict):
        raise OAuthError("invalid_client_metadata", "A client's metadata must be a JSON object.")
    return metadata


def fetched(client_id: str, guard: Guard) -> Client:
    """From its client ID metadata document. No redirect is followed, since the address is what vouches for it."""
    try:
        # This refuses a password, a fragment, dot segments, and a host that is not written as it is resolved.
        if normal(client_id) != client_id or not re.match(r"https://[^/]+/[^?]", client_id):
            raise OAuthError("invalid_client", "A client_id that is an address must be a plain one, with a path.")
        accept, addresses = {"Accept": "application/json"}, guard.addresses(client_id)
        with (
            http.within(FETCH_SECONDS, Interrupt()) as interrupt,
            http.exchange("GET", client_id, interrupt, accept, addresses=addresses) as response,
        ):
            if response.status != 200:
                raise OutsideError("http", f"{host_of(client_id)} answered with HTTP {response.status}.")
            metadata = parsed(response.read(MAX_BODY_BYTES))
    except OutsideError as error:
        raise OAuthError("invalid_client", f"The client's metadata could not be fetched. {error.message}") from None
    if metadata.get("client_id") != client_id:
        raise OAuthError(
            "invalid_client", "The client_id in the client's metadata is not the address of that metadata."
        )
    others = _listed(metadata, "token_endpoint_auth_methods_supported")
    if "none" not in (metadata.get("token_endpoint_auth_method", "none"), *others):
        raise OAuthError("invalid_client", "The only token_endpoint_auth_method here is none.")
    return Client.described(client_id, metadata)


def _listed(metadata: dict[str, Any], key: str) -> list[str]:
    value = metadata.get(key)
    return [each for each in value if isinstance(each, str)] if isinstance(value, list) else []
