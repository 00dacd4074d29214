"""The page on which a user lets a client connect. Odoo's own login comes first, with whatever it asks for."""

from typing import TYPE_CHECKING, Any

from odoo import _, http
from odoo.http import request

from ..net.addresses import LOOPBACK, host_of
from ..oauth_server import protocol
from ..oauth_server.protocol import OAuthError

if TYPE_CHECKING:
    from ..oauth_server.authorizing import Authorization

HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'; script-src 'none'; base-uri 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Frame-Options": "DENY",
}
DENIED = OAuthError("access_denied", "The user did not agree.")


class OAuthConsent(http.Controller):
    @http.route(protocol.AUTHORIZE, type="http", auth="user", methods=["GET", "POST"], readonly=False)
    def authorize(self, **_given: Any) -> http.Response:
        """The form posts to the same address, so the client's request is checked again when the user decides."""
        endpoint, authorization = request.env["ai.mcp.endpoint"], None
        if obstacle := endpoint._oauth_obstacle():
            return _refusal(obstacle, 403)
        from ..oauth_server.authorizing import Authorization  # It needs the extra.

        try:
            given = protocol.parameters(request.httprequest.args.items(multi=True))
            # sudo: what the client has registered, which anyone could.
            client = request.env["ai.mcp.client"].sudo()._client(given.get("client_id", ""))
            authorization = Authorization(endpoint._site(), client, given)
            authorization.check()
        except OAuthError as error:
            message = _(
                "Odoo cannot accept the client's request. Try removing Odoo from the client, and adding it again."
            )
            return _refusal(message, 400, error.message, authorization.refused(error) if authorization else "")
        asked = authorization.asked(endpoint._scopes())
        offered = endpoint._capabilities().filtered(lambda capability: capability.code in asked)
        if not offered:
            back = authorization.refused(OAuthError("invalid_scope", "The user has none of these capabilities."))
            return _refusal(_("You have none of the capabilities that the client asks for."), 403, back=back)
        return _decide(authorization, offered) if request.httprequest.method == "POST" else _ask(authorization, offered)


def _ask(authorization: "Authorization", offered: Any, ticked_none: bool = False) -> http.Response:
    host = host_of(authorization.redirect_uri)
    values = {"client": authorization.client, "capabilities": offered, "ticked_none": ticked_none}
    return _page("ai_gate.oauth_consent", 200, host=host, is_local=host in LOOPBACK, **values)


def _decide(authorization: "Authorization", offered: Any) -> http.Response:
    form = request.httprequest.form
    if form.get("decision") != "allow":
        return request.redirect(authorization.refused(DENIED), local=False)
    ticked = offered.filtered(lambda capability: capability.code in form.getlist("capability"))
    if not ticked:
        return _ask(authorization, offered, ticked_none=True)
    code, location = authorization.agreed()
    challenge = authorization.given["code_challenge"]
    request.env["ai.mcp.connection"]._agree(authorization.client, authorization.redirect_uri, ticked, code, challenge)
    return request.redirect(location, local=False)


def _refusal(message: str, status: int, detail: str = "", back: str = "") -> http.Response:
    """It links back and does not redirect: anyone can register a client, and could then bounce users off Odoo."""
    return _page("ai_gate.oauth_refusal", status, message=message, detail=detail, back=back, host=host_of(back))


def _page(template: str, status: int, **values: Any) -> http.Response:
    return request.render(template, values, status=status, headers=list(HEADERS.items()))
