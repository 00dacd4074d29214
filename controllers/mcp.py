import json
from typing import Any

from odoo import http
from odoo.http import request

from .. import compat
from ..outside.mcp import protocol, server
from ..outside.mcp.server import ProtocolError
from ..settings import Settings

MAX_BODY_BYTES = 1_000_000


class Mcp(http.Controller):
    # No cookie counts here, so there is nothing to forge a request with.
    @http.route("/ai_gate/mcp", type="http", auth="none", csrf=False, save_session=False, **compat.WRITING_ROUTE)
    def mcp(self, **_query: Any) -> http.Response:
        given = request.httprequest
        try:
            request.update_env(user=self._caller(), context={})
            status, reply = request.env["ai.mcp.endpoint"]._answer(self._body(), given.headers)
        except ProtocolError as error:
            status, reply = server.failure(error)
        headers = {"Content-Type": "application/json", "Cache-Control": "no-store"}
        headers |= {401: {"WWW-Authenticate": "Bearer"}, 405: {"Allow": "POST"}}.get(status, {})
        body = json.dumps(reply, ensure_ascii=False, separators=(",", ":")).encode(errors="replace") if reply else b""
        return request.make_response(body, list(headers.items()), status=status)

    def _caller(self) -> int:
        given, endpoint = request.httprequest, request.env["ai.mcp.endpoint"]
        if not Settings.load(request.env).mcp_server:
            raise ProtocolError(protocol.INVALID_REQUEST, "The MCP endpoint is switched off.", 404)
        if not endpoint._is_own_origin(given.headers.get("Origin")):
            raise ProtocolError(protocol.INVALID_REQUEST, "Pages of other sites may not call this.", 403)
        if given.method != "POST":
            raise ProtocolError(protocol.INVALID_REQUEST, "Use POST.", 405)
        scheme, _space, key = given.headers.get("Authorization", "").partition(" ")
        if user_id := scheme.lower() == "bearer" and endpoint._user_of(key.strip()):
            return int(user_id)
        raise ProtocolError(protocol.INVALID_REQUEST, "Send a key from AI > Connect a Client as a bearer token.", 401)

    def _body(self) -> bytes:
        if (request.httprequest.content_length or 0) > MAX_BODY_BYTES:
            raise ProtocolError(protocol.INVALID_REQUEST, f"The body is larger than {MAX_BODY_BYTES} bytes.", 413)
        return bytes(request.httprequest.get_data())
