"""The official SDK's OAuth client. The test, at the address `job["person"]`, is the person with the browser."""

import asyncio
import json
import urllib.request

from mcp.client.auth import OAuthClientProvider
from mcp.shared import auth


class Storage:
    tokens = client = None

    async def get_tokens(self):
        return self.tokens

    async def set_tokens(self, tokens):
        self.tokens = tokens

    async def get_client_info(self):
        return self.client

    async def set_client_info(self, client):
        self.client = client


def logging_in(job):
    told = {}

    async def send_person(url):
        with await asyncio.to_thread(urllib.request.urlopen, job["person"], url.encode()) as answer:
            told.update(json.load(answer))

    async def callback():
        is_old = not hasattr(auth, "AuthorizationCodeResult")
        return (told["code"], told["state"]) if is_old else auth.AuthorizationCodeResult(**told)

    metadata = auth.OAuthClientMetadata(client_name="Desk Chat", redirect_uris=[job["callback"]])
    return OAuthClientProvider(
        job["url"], metadata, Storage(), send_person, callback, client_metadata_url=job["document"]
    )
