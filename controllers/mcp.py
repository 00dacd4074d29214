import json
from typing import Any

from odoo import http
from odoo.http import request

from ..outside.mcp import protocol, server

MAX_BODY_BYTES = 1_000_000


class Mcp(http.Controller):
    # The caller is found by `ir.http._auth_method_ai_gate_mcp`. No cookie counts, so no request can be forged with one.
    @http.route("/ai_gate/mcp", type="http", auth="ai_gate_mcp", csrf=False, save_session=False)
    def mcp(self, **_query: Any) -> http.Response:
        given = request.httprequest
        if (given.content_length or 0) > MAX_BODY_BYTES:
            return refusal(413, f"The body is larger than {MAX_BODY_BYTES} bytes.")
        # Odoo has filled the context from the session and the browser's language.
        request.update_env(context={})
        return _response(*request.env["ai.mcp.endpoint"]._answer(given.get_data(), given.headers))


def refusal(status: int, message: str) -> http.Response:
    return _response(*server.failure(server.ProtocolError(protocol.INVALID_REQUEST, message, status)))


def _response(status: int, reply: server.Message | None) -> http.Response:
    headers = {"Content-Type": "application/json", "Cache-Control": "no-store"}
    headers |= {401: {"WWW-Authenticate": "Bearer"}, 405: {"Allow": "POST"}}.get(status, {})
    body = json.dumps(reply, ensure_ascii=False, separators=(",", ":")).encode(errors="replace") if reply else b""
    return request.make_response(body, list(headers.items()), status=status)
