"""A client made with the official `mcp` SDK. It reads a job as JSON, and prints what came of it."""

import asyncio
import json
import sys
from contextlib import asynccontextmanager

import mcp
from mcp.client.streamable_http import streamable_http_client
from mcp_login import logging_in


@asynccontextmanager
async def connected(job, login):
    options = {"auth": login} if login else {"headers": {"Authorization": f"Bearer {job['key']}"}}
    if hasattr(mcp, "Client"):
        import httpx2

        transport = streamable_http_client(job["url"], http_client=httpx2.AsyncClient(timeout=120, **options))
        async with mcp.Client(transport, mode=job["mode"]) as client:
            yield client, client.protocol_version
    else:
        import httpx

        transport = streamable_http_client(job["url"], http_client=httpx.AsyncClient(timeout=120, **options))
        async with transport as (reader, writer, _session_id), mcp.ClientSession(reader, writer) as session:
            yield session, (await session.initialize()).protocolVersion


async def main(job):
    login = None if "key" in job else logging_in(job)
    async with connected(job, login) as (client, version):
        tools = [tool.name for tool in (await client.list_tools()).tools]
        if login:
            # So that it refreshes its token.
            login.context.token_expiry_time = 1
        results = [(await client.call_tool(*call)).model_dump(by_alias=True) for call in job["calls"]]
    return {
        "version": version,
        "tools": tools,
        "token": login and login.context.current_tokens.access_token,
        "results": [[each["content"][0]["text"], each["isError"]] for each in results],
    }


json.dump(asyncio.run(main(json.load(sys.stdin))), sys.stdout)
