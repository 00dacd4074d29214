from typing import Any

from odoo import http
from odoo.http import request

MAX_BODY_BYTES = 1_000_000


class Mcp(http.Controller):
    # The caller is found by `ir.http._auth_method_ai_gate_mcp`. No cookie counts, so no request can be forged with one.
    @http.route("/ai_gate/mcp", type="http", auth="ai_gate_mcp", csrf=False, save_session=False, readonly=False)
    def mcp(self, **_query: Any) -> http.Response:
        given, endpoint = request.httprequest, request.env["ai.mcp.endpoint"]
        if (given.content_length or 0) > MAX_BODY_BYTES:
            return endpoint._refusal(413, f"The body is larger than {MAX_BODY_BYTES} bytes.")
        # Odoo has filled the context from the session and the browser's language.
        request.update_env(context={})
        return request.env["ai.mcp.endpoint"]._answer(given.get_data(), given.headers, request.ai_gate_origin)
