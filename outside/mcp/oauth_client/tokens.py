"""Getting tokens from an authorization server, and giving them back."""

import base64
import re
import time
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote, urlencode

from ....net.errors import without_key
from ..challenge import scopes
from .transport import Document, OAuthError, Transport

BASIC, POST, PUBLIC = "client_secret_basic", "client_secret_post", "none"
#: A token is renewed this long before it expires, so that it lasts through a call.
EARLY_SECONDS = 30


@dataclass(frozen=True)
class Client:
    """Odoo as one authorization server knows it, for one MCP server."""

    issuer: str
    resource: str
    token_url: str
    revocation_url: str
    id: str
    secret: str = field(repr=False)
    #: How it proves who it is.
    method: str


@dataclass(frozen=True)
class Tokens:
    access: str = field(default="", repr=False)
    refresh: str = field(default="", repr=False)
    scope: str = ""
    #: In seconds since 1970. None if the authorization server did not say when the token expires.
    renew_at: float | None = None


def credential(value: Any) -> str:
    """An id, a secret or a token as a server gave it, if it is fit for a header."""
    return value if isinstance(value, str) and re.fullmatch(r"[!-~]([ -~]*[!-~])?", value) else ""


def refusal(answer: Document, otherwise: str, *secrets: str) -> OAuthError:
    """The error in an authorization server's answer, without the secrets that it may quote."""
    said = ": ".join(str(answer[name]) for name in ("error", "error_description") if answer.get(name)) or otherwise
    for secret in ("", *secrets):
        said = without_key(said, secret)
    return OAuthError(f"The authorization server refused ({said}).", str(answer.get("error")))


def for_client(transport: Transport, client: Client, scope: str) -> Tokens:
    return request(transport, client, scope, {"grant_type": "client_credentials", "scope": scope})


def refreshed(transport: Transport, client: Client, old: Tokens) -> Tokens:
    return request(transport, client, old.scope, {"grant_type": "refresh_token", "refresh_token": old.refresh})


def request(transport: Transport, client: Client, scope: str, form: dict[str, str]) -> Tokens:
    """`scope` is what was granted unless the answer says otherwise."""
    status, answer = _post(transport, client, client.token_url, {**form, "resource": client.resource})
    if status != 200 or answer.get("error"):
        sent = (form.get(name, "") for name in ("code", "code_verifier", "refresh_token"))
        raise refusal(answer, f"HTTP {status}", client.secret, *sent)
    access = credential(answer.get("access_token"))
    if not access or str(answer.get("token_type", "bearer")).lower() != "bearer":
        raise OAuthError("The authorization server gave no bearer token.")
    life = re.fullmatch(r"(\d{1,10})(\.\d*)?", str(answer.get("expires_in")))
    seconds = int(life[1]) if life else 0
    return Tokens(
        access,
        credential(answer.get("refresh_token")) or form.get("refresh_token", ""),
        scopes(answer.get("scope")) or scope,
        time.time() + max(seconds - EARLY_SECONDS, seconds / 2) if seconds else None,
    )


def revoke(transport: Transport, client: Client, tokens: Tokens) -> bool:
    """Whether the authorization server has taken them back."""
    kind, token = ("refresh_token", tokens.refresh) if tokens.refresh else ("access_token", tokens.access)
    try:
        return _post(transport, client, client.revocation_url, {"token": token, "token_type_hint": kind})[0] == 200
    except OAuthError:
        return False


def _post(transport: Transport, client: Client, url: str, form: dict[str, str]) -> tuple[int, Document]:
    headers = {"Content-Type": "application/x-www-form-urlencoded"}
    if client.method == BASIC:
        pair = f"{quote(client.id, safe='')}:{quote(client.secret, safe='')}"
        headers["Authorization"] = f"Basic {base64.b64encode(pair.encode()).decode()}"
    else:
        form = {**form, "client_id": client.id, "client_secret": client.secret}
    return transport.ask(url, headers, urlencode({name: value for name, value in form.items() if value}))
