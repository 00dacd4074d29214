"""The official `mcp` SDK as the one client of several servers. It reads a job as JSON, and prints its timings."""

import asyncio
import json
import sys
import time
from contextlib import AsyncExitStack

import httpx2
import mcp
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client


def transport(server):
    if "url" in server:
        client = httpx2.AsyncClient(headers={"Authorization": f"Bearer {server['key']}"}, timeout=120)
        return streamable_http_client(server["url"], http_client=client)
    return stdio_client(mcp.StdioServerParameters(command=server["command"], env=server["env"]))


async def main(job):
    found = {name: {row: {"seconds": []} for row in server["calls"]} for name, server in job["servers"].items()}
    async with AsyncExitStack() as stack:
        clients = {}
        for name, server in job["servers"].items():
            clients[name] = await stack.enter_async_context(mcp.Client(transport(server)))
            await clients[name].list_tools()
        names = list(clients)
        for round_ in range(job["rounds"]):
            first = round_ % len(names)
            for row in found[names[0]]:
                for name in names[first:] + names[:first]:
                    started = time.perf_counter()
                    result = await clients[name].call_tool(*job["servers"][name]["calls"][row])
                    found[name][row]["seconds"].append(time.perf_counter() - started)
                    text = "".join(part.text for part in result.content)
                    if result.is_error:
                        raise SystemExit(f"{name}, {row}: {text}")
                    found[name][row]["text"] = text
    return found


json.dump(asyncio.run(main(json.load(sys.stdin))), sys.stdout)
