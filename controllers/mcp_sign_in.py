"""What another service's authorization server needs of Odoo, when Odoo signs in to an MCP server."""

from typing import Any

from werkzeug.exceptions import BadRequest

from odoo import _, http
from odoo.http import request

from ..outside.mcp.oauth_client.registration import CALLBACK_PATH, DOCUMENT_PATH


class McpSignIn(http.Controller):
    @http.route(CALLBACK_PATH, type="http", auth="user", methods=["GET"], readonly=False)
    def callback(self, **_query: Any) -> http.Response:
        env = request.env
        if not (server := env["ai.mcp.server"]._finish_sign_in(request.httprequest.args.to_dict())):
            raise BadRequest(_("This sign-in is over, or was not begun by you. Open the MCP server and sign in again."))
        action, menu = env.ref("ai_gate.action_ai_mcp_server"), env.ref("ai_gate.menu_ai_root")
        return request.redirect(f"/web#action={action.id}&menu_id={menu.id}&id={server.id}&view_type=form")

    @http.route(DOCUMENT_PATH, type="http", auth="public", methods=["GET"], save_session=False)
    def client_document(self, **_query: Any) -> http.Response:
        """Its address is Odoo's client id. It holds nothing but that and the redirect URI."""
        return request.make_json_response(request.env["ai.mcp.server"]._client_document())
