"""The benchmarks that need running servers. They are in `tests/live`, beside the harness that they share with tests."""

from .. import addon, npm, venvs
from ..cache import cache, scratch
from ..console import pause, say
from ..hosts import Host
from ..process import started
from ..testing.plain_suite import live_environment

BENCHMARKS = {
    "chats": "Start 50 chats within 5 s, beside other requests (about 2 minutes).",
    "conformance": "Run the official MCP conformance runner against our server and our client (about 5 minutes).",
    "hosting": "Time chats without cron workers, and Odoo's scheduled actions beside a slow model (about 5 minutes).",
    "many_chats": "Have one worker command answer 500 chats at once (about 8 minutes).",
    "rehearsal": "Rehearse a task on 20 records, and run it on as many (about 2 minutes).",
    "rivals": "Time four reads through the MCP endpoint and through two other MCP servers for Odoo (about 2 minutes).",
    "soak": "Run 20,000 work items on two servers, killing workers and restarting PostgreSQL (about 40 minutes).",
    "throughput": "Work off a batch with 32 parallel calls, beside a chat (about 6 minutes).",
}
CONFORMANCE_RUNNER = ("@modelcontextprotocol/conformance", "0.2.0-alpha.12")


def run(host: Host, name: str, *arguments: str) -> bool:
    if name == "conformance":
        # Here, since the benchmark's own environment has none of npm's settings.
        arguments = (str(npm.node()), str(npm.installed(*CONFORMANCE_RUNNER)))
    logs = cache() / "logs" / f"bench-{name}-{host.series}"
    logs.mkdir(parents=True, exist_ok=True)
    for old in logs.iterdir():
        old.unlink()
    with scratch() as folder, live_environment(host, addon.stage(folder, 17), logs) as environment:
        command = [str(venvs.for_host(host)), "-m", f"live.{name}", *arguments]
        with (
            started(command, logs / "output", env=environment, cwd=folder) as program,
            (logs / "output").open() as output,
        ):
            while True:
                ended = program.poll() is not None
                for line in output:
                    say(line.rstrip())
                if ended:
                    say(f"Logs: {logs}")
                    return program.returncode == 0
                pause(0.5)
