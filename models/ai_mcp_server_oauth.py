"""Signing in to an MCP server by OAuth. The stored API key then serves as the client secret."""

from collections.abc import Mapping
from typing import Any

from odoo import _, api, fields, models
from odoo.exceptions import UserError, ValidationError

from .. import options
from ..net.errors import OutsideError
from ..outside.mcp import client
from ..outside.mcp.challenge import scopes
from ..outside.mcp.oauth_client import discovery, registration, tokens
from ..outside.mcp.oauth_client.attempt import Attempt, authorization_endpoint
from ..outside.mcp.oauth_client.registration import CALLBACK_PATH, DOCUMENT_PATH
from ..outside.mcp.oauth_client.renewal import Renewal, SignIn, SignInNeededError
from ..outside.mcp.oauth_client.transport import Transport

AUTH_TYPES = [("key", "API Key"), ("oauth", "OAuth"), ("client_credentials", "OAuth with Client Credentials")]
STATES = [("out", "Not Signed In"), ("in", "Connected"), ("ended", "Sign-in Ended"), ("scope", "More Access Needed")]


class AiMcpServer(models.Model):
    _inherit = "ai.mcp.server"

    auth_type = fields.Selection(AUTH_TYPES, "Method", default="key", required=True)
    oauth_client = fields.Char("Client ID", help="Only if you have registered Odoo with the other service yourself.")
    oauth_scope = fields.Char("Scopes", help="What to ask for, with spaces between. Changing this signs Odoo out.")
    is_odoo_private = fields.Boolean(
        "Odoo Is Private",
        help="Tick this if the other service cannot reach Odoo. "
        "Odoo then registers itself there, instead of giving the address of a page that describes it.",
    )
    callback_url = fields.Char("Redirect URI", compute="_compute_callback_url")
    sign_in_state = fields.Selection(STATES, "Status", compute="_compute_sign_in")
    sign_in_failure = fields.Char(compute="_compute_sign_in")
    signed_in_by_id = fields.Many2one("res.users", compute="_compute_sign_in")
    signed_in_at = fields.Datetime("Signed In On", compute="_compute_sign_in")
    issuer = fields.Char("Authorization Server", compute="_compute_sign_in")
    granted_scope = fields.Char("Granted Scopes", compute="_compute_sign_in")
    wanted_scope = fields.Char("Missing Scopes", compute="_compute_sign_in")

    @api.depends("auth_type")
    def _compute_callback_url(self) -> None:
        self.callback_url = self._own_url(CALLBACK_PATH)

    @api.depends("auth_type")
    def _compute_sign_in(self) -> None:
        for server in self:
            row = server._origin._sign_in_row()
            held, state = row._sign_in(), "out"
            if held:
                state = "ended" if held.is_refused else "scope" if held.wanted_scope else "in"
            server.sign_in_state = server.auth_type != "key" and state
            server.sign_in_failure = row.failure
            server.signed_in_by_id = row.user_id.id
            server.signed_in_at = row.signed_in_at
            server.issuer = row.issuer
            server.granted_scope = held.tokens.scope if held else False
            server.wanted_scope = held.wanted_scope if held else False

    @api.constrains("auth_type", "key_name", "oauth_client", "oauth_scope")
    def _check_oauth(self) -> None:
        for server in self.filtered(lambda server: server.auth_type != "key"):
            if server.key_name:
                raise ValidationError(_("A name in the environment is only for an API key. Empty it to use OAuth."))
            if server.oauth_client and not tokens.credential(server.oauth_client.strip()):
                raise ValidationError(_("A client ID has no line breaks or accented letters. Copy it again."))
            if set(scopes(server.oauth_scope).split()) != set((server.oauth_scope or "").split()):
                raise ValidationError(_("Scopes have spaces between them, and no quotes or accented letters."))

    @api.onchange("auth_type", "oauth_client")
    def _onchange_client(self) -> dict[str, Any] | None:
        return self._onchange_destination()

    def write(self, vals: dict[str, Any]) -> Any:
        before = {server: server.oauth_scope for server in self}
        result = super().write(vals)
        for server in self.filtered(lambda server: server.oauth_scope != before[server]):
            server._forget_sign_in()
        return result

    def action_sign_in(self) -> dict[str, Any] | bool:
        """Send the user to the authorization server. Client credentials need no person, and are tried at once."""
        self._check_settings_user()
        if self.ensure_one().auth_type == "key":
            raise UserError(_("This server is set to use an API key. Choose OAuth first."))
        if not (self.oauth_client and self.has_key) and self.auth_type == "client_credentials":
            raise UserError(_("Enter the client ID and the client secret that the other service gave you."))
        try:
            service = discovery.discover(self._transport())
            if self.auth_type == "oauth":
                return {"type": "ir.actions.act_url", "url": self._begin_sign_in(service), "target": "self"}
            own = self._given_client(service)
            granted = tokens.for_client(self._transport(), own, self._scope_to_ask(service))
        except OutsideError as error:
            raise UserError(error.message) from None
        self._sign_in_row(create=True)._keep(SignIn(own, granted, is_for_client=True))
        self.invalidate_recordset()
        return True

    def action_sign_out(self) -> dict[str, Any] | bool:
        self._check_settings_user()
        held = self.ensure_one()._sign_in_row()._sign_in(lock=True)
        self._forget_sign_in()
        if not held or tokens.revoke(self._transport(), held.client, held.tokens):
            return True
        message = _("Odoo has erased its tokens, but could not revoke them. Remove Odoo's access at the other service.")
        return self._notification("warning", message, next={"type": "ir.actions.client", "tag": "soft_reload"})

    def _begin_sign_in(self, service: discovery.Service) -> str:
        transport, redirect_uri = self._transport(), self._own_url(CALLBACK_PATH)
        endpoint = authorization_endpoint(transport, service)
        # Some services give a refresh token only to those who ask for this.
        offline = "offline_access" if "offline_access" in service.supported("scopes") else ""
        scope = scopes(self._scope_to_ask(service), offline)
        if self.oauth_client:
            own = self._given_client(service)
        else:
            document_url = "" if self.is_odoo_private else self._own_url(DOCUMENT_PATH)
            own = registration.automatic(transport, service, redirect_uri, document_url, scope)
        expects_issuer = service.metadata.get("authorization_response_iss_parameter_supported") is True
        attempt = Attempt(own, redirect_uri, scope, expects_issuer)
        self._sign_in_row(create=True)._begin(attempt)
        return attempt.url(endpoint)

    @api.model
    def _finish_sign_in(self, answer: Mapping[str, str]) -> Any:
        """The server whose sign-in this answers, if any. A failure is noted and not raised, so the state stays used."""
        self._check_settings_user()
        # sudo: nobody may read these rows. It finds only an attempt that this user began.
        if not (taken := self.env["ai.mcp.sign.in"].sudo()._take_attempt(answer.get("state", ""))):
            return self.browse()
        row, attempt = taken
        server = self.browse(row.server_id.id)
        try:
            row._keep(SignIn(attempt.client, attempt.finish(server._transport(), answer)))
        except OutsideError as error:
            row.failure = error.message
        return server

    def _given_client(self, service: discovery.Service) -> tokens.Client:
        secret, known = self._stored_key(), self._sign_in_row().issuer
        if secret and known and known != service.issuer:
            message = _(
                "The client secret is for %(old)s, but the server now signs in at %(new)s. "
                "If that is right, enter the client ID and secret for it.",
                old=known,
                new=service.issuer,
            )
            raise UserError(message)
        return registration.given(self._transport(), service, self.oauth_client.strip(), secret)

    def _scope_to_ask(self, service: discovery.Service) -> str:
        """Signing in again keeps what was granted, and adds what the server has asked for since."""
        held = self._sign_in_row()._sign_in()
        earlier = (held.tokens.scope, held.wanted_scope) if held and held.client.issuer == service.issuer else ()
        return scopes(self.oauth_scope or service.scope, *earlier)

    def _peer(self) -> client.Peer:
        if self.auth_type == "key":
            return super()._peer()
        row = self._sign_in_row()
        if not (held := row._sign_in()):
            raise SignInNeededError("Odoo is not signed in to the MCP server.")
        return client.Peer(self.base_url, seconds=self.timeout, bearer=Renewal(self._transport(), held, row._updater()))

    def _destination(self) -> tuple[Any, ...]:
        return *super()._destination(), self.auth_type, self.auth_type != "key" and (self.oauth_client or "").strip()

    def _store_key(self, key: Any) -> None:
        """This follows every change of the secret or of the destination, and the tokens were given for those."""
        super()._store_key(key)
        self._sign_in_row().unlink()
        self.invalidate_recordset(["sign_in_state"])

    def _forget_sign_in(self) -> None:
        for row in self._sign_in_row():
            row._forget()
        self.invalidate_recordset()

    def _sign_in_row(self, create: bool = False) -> Any:
        # sudo: nobody may read these rows. Their tokens are no fields, and the rest is shown on the server's form.
        rows = self.env["ai.mcp.sign.in"].sudo()
        row = rows.search([("server_id", "in", self.ids)])
        return rows.create({"server_id": self.id}) if create and not row else row

    def _transport(self) -> Transport:
        return Transport(self.base_url, options.private_hosts())

    @api.model
    def _own_url(self, path: str) -> str:
        return f"{self.browse().get_base_url().rstrip('/')}{path}"

    @api.model
    def _client_document(self) -> dict[str, Any]:
        return {"client_id": self._own_url(DOCUMENT_PATH), **registration.description(self._own_url(CALLBACK_PATH))}
