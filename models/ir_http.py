from typing import Any

from werkzeug.exceptions import abort

from odoo import models
from odoo.http import request

from ..settings import Settings
from ..tools.documents.exporting import may_export


class IrHttp(models.AbstractModel):
    _inherit = "ir.http"

    def session_info(self) -> dict[str, Any]:
        info: dict[str, Any] = super().session_info()
        info["ai_gate_user"] = self.env.user.has_group("ai_gate.group_ai_user")
        info["ai_gate_export"] = info["ai_gate_user"] and may_export(self.env)
        info["ai_gate_filled"] = self.env["ai.watcher"]._buttons() if info["ai_gate_user"] else {}
        return info

    @classmethod
    def _auth_method_ai_gate_mcp(cls) -> None:
        """Run the request as the owner of its bearer key or token, whoever its cookie belongs to."""
        # Odoo applies the route's `save_session` only after authentication, which is too late for a refusal.
        request.session.can_save = False
        cls._auth_method_none()
        given, endpoint = request.httprequest, request.env["ai.mcp.endpoint"]
        if not Settings.load(request.env).mcp_server:
            abort(endpoint._refusal(404, "The MCP endpoint is switched off."))
        if not endpoint._is_own_origin(given.headers.get("Origin")):
            abort(endpoint._refusal(403, "Pages of other sites may not call this."))
        if given.method != "POST":
            abort(endpoint._refusal(405, "Use POST."))
        scheme, _space, secret = given.headers.get("Authorization", "").partition(" ")
        secret = secret.strip() if scheme.lower() == "bearer" else ""
        if not (caller := endpoint._caller(secret)):
            abort(endpoint._challenge(was_sent=bool(secret)))
        user_id, request.ai_gate_origin = caller
        request.update_env(user=user_id)
