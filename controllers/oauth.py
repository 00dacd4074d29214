"""The OAuth routes that a client calls by itself. No cookie counts on them, so they need no CSRF token."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from odoo import SUPERUSER_ID, http
from odoo.http import request

from ..oauth_server import clients, protocol
from ..oauth_server.protocol import MAX_BODY_BYTES, OAuthError

if TYPE_CHECKING:
    from ..oauth_server.issuing import Issuer

ANYONE: dict[str, Any] = {"type": "http", "auth": "public", "csrf": False, "save_session": False}
READS = {**ANYONE, "methods": ["GET"]}
#: From Odoo 18 on, a route may otherwise get a cursor that cannot write.
WRITES = {**ANYONE, "methods": ["POST"], "readonly": False, "max_content_length": MAX_BODY_BYTES}


class OAuth(http.Controller):
    @http.route(protocol.RESOURCE_METADATA, **READS)
    def resource_metadata(self, **_query: Any) -> http.Response:
        return _answer(lambda endpoint: (200, endpoint._site().resource_metadata(endpoint._scopes())))

    @http.route(protocol.ISSUER_METADATA, **READS)
    def issuer_metadata(self, **_query: Any) -> http.Response:
        return _answer(lambda endpoint: (200, endpoint._site().issuer_metadata(endpoint._scopes())))

    @http.route(protocol.REGISTER, **WRITES)
    def register(self, **_query: Any) -> http.Response:
        return _answer(_register)

    @http.route(protocol.TOKEN, **WRITES)
    def token(self, **_form: Any) -> http.Response:
        return _answer(lambda endpoint: _issuer(endpoint).exchange(_form_parameters(), endpoint._scopes()))

    @http.route(protocol.REVOKE, **WRITES)
    def revoke(self, **_form: Any) -> http.Response:
        return _answer(lambda endpoint: _issuer(endpoint).revoke(_form_parameters()))


def _answer(work: Callable[[Any], tuple[int, dict[str, Any]]]) -> http.Response:
    """A refusal is returned and not raised, so that a connection which it has ended stays ended."""
    # sudo: nobody is logged in. These routes touch only the addon's own clients, connections and tokens.
    endpoint = request.env(user=SUPERUSER_ID, context={})["ai.mcp.endpoint"]
    try:
        endpoint._check_oauth()
        status, body = work(endpoint)
    except OAuthError as error:
        status, body = error.status, {"error": error.code, "error_description": error.message}
    return request.make_json_response(body, [("Cache-Control", "no-store")], status=status)


def _register(endpoint: Any) -> tuple[int, dict[str, Any]]:
    given = request.httprequest
    # Odoo 17 applies the route's limit only to forms.
    if (given.content_length or 0) > MAX_BODY_BYTES:
        raise OAuthError("invalid_client_metadata", f"The body is larger than {MAX_BODY_BYTES} bytes.", 413)
    client = endpoint.env["ai.mcp.client"]._register_client(clients.parsed(given.get_data()), given.remote_addr)
    return 201, client.registration()


def _form_parameters() -> dict[str, str]:
    """Not those of the query, where a secret would end up in logs."""
    return protocol.parameters(request.httprequest.form.items(multi=True))


def _issuer(endpoint: Any) -> "Issuer":
    from ..oauth_server.issuing import Issuer  # It needs the extra.

    return Issuer(endpoint._site(), endpoint.env["ai.mcp.token"], endpoint.env["ai.mcp.client"])
