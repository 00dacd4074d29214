"""A server made with the official `mcp` SDK, current or 1.x, that is its own authorization server. Argument: the port.

Whoever asks is signed in. A refresh token works once, and its answer is held back for as long as a test wants.
"""

import asyncio
import secrets
import sys
import time

from mcp.server.auth.provider import AccessToken, AuthorizationCode, RefreshToken, construct_redirect_uri
from mcp.server.auth.settings import AuthSettings, ClientRegistrationOptions, RevocationOptions
from mcp.shared.auth import OAuthToken
from starlette.responses import JSONResponse

ADDRESS = {"host": "127.0.0.1", "port": int(sys.argv[1])}
ORIGIN = "http://{host}:{port}".format(**ADDRESS)
RESOURCE = f"{ORIGIN}/mcp"
clients, codes, access, refresh = {}, {}, {}, {}
state = {"refreshes": 0, "refused": 0, "calls": 0, "hold": False}


def issue(client, scopes):
    tokens = {"access_token": secrets.token_urlsafe(), "refresh_token": secrets.token_urlsafe()}
    for kept, kind, token in zip((access, refresh), (AccessToken, RefreshToken), tokens.values(), strict=True):
        kept[token] = kind(token=token, client_id=client.client_id, scopes=scopes)
    return OAuthToken(**tokens, expires_in=3600, scope=" ".join(scopes))


class Provider:
    async def get_client(self, client_id):
        return clients.get(client_id)

    async def register_client(self, client):
        clients[client.client_id] = client

    async def authorize(self, client, params):
        assert params.resource == RESOURCE
        code, asked = secrets.token_urlsafe(), params.model_dump(exclude={"state"})
        codes[code] = AuthorizationCode(code=code, client_id=client.client_id, expires_at=time.time() + 300, **asked)
        return construct_redirect_uri(str(params.redirect_uri), code=code, state=params.state)

    async def load_authorization_code(self, _client, code):
        return codes.pop(code, None)

    async def exchange_authorization_code(self, client, code):
        return issue(client, code.scopes)

    async def load_refresh_token(self, _client, token):
        state["refreshes"] += 1
        return refresh.pop(token, None)

    async def exchange_refresh_token(self, client, _token, scopes):
        while state["hold"]:
            await asyncio.sleep(0.05)
        return issue(client, scopes)

    async def load_access_token(self, token):
        state["refused"] += token not in access
        return access.get(token)

    async def revoke_token(self, _token):
        access.clear()
        refresh.clear()


options = {
    "auth_server_provider": Provider(),
    "auth": AuthSettings(
        issuer_url=ORIGIN,
        resource_server_url=RESOURCE,
        required_scopes=["stock"],
        client_registration_options=ClientRegistrationOptions(enabled=True),
        revocation_options=RevocationOptions(enabled=True),
    ),
}
try:
    from mcp.server.mcpserver import MCPServer

    server, address = MCPServer("peer", **options), ADDRESS
except ImportError:
    from mcp.server.fastmcp import FastMCP

    server, address = FastMCP("peer", **options, **ADDRESS), {}


@server.tool()
def count() -> str:
    """Count the stock."""
    state["calls"] += 1
    return "7 left"


@server.custom_route("/test", ["POST"])
async def control(request):
    asked = await request.json()
    if asked.pop("expire", False):
        access.clear()
    state.update(asked)
    return JSONResponse({**state, "tokens": [*access, *refresh]})


server.run("streamable-http", **address)
