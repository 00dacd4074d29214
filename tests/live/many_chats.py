"""Five hundred people chat at once, and one worker command answers them."""

import itertools
from statistics import median

from support.model_server import ModelServer

from devkit import process
from devkit.bench.figures import figure
from devkit.console import run_script

from .harness import serving, wait_until
from .panels import answered, logged_in, p95
from .soak import hosts_at_work

CHATS = 500
WITHIN_SECONDS = 100
#: So that the first is still being answered when the last has begun.
STREAM_SECONDS = 110
PIECES_PER_SECOND = 5
WARM_UP = 10
MOST_LAG_MS = 500


def main():
    options = {"gevent_port": process.free_port(), "max_cron_threads": 0}
    with (
        ModelServer() as model,
        serving("many_chats", "sales", 2, options, durable=True) as odoo,
        logged_in(odoo, model, CHATS, stream_seconds=1) as people,
        odoo.instance.command("ai_gate_worker", {"ai_gate_max_runs": CHATS}),
    ):
        wait_until(lambda: hosts_at_work(odoo), "the worker command")
        other = odoo.login("user")
        people.chat(1, other, WARM_UP)
        people.stream_seconds, model.drip_seconds = STREAM_SECONDS, 1 / PIECES_PER_SECOND
        chats, others = people.chat(WITHIN_SECONDS, other)
        calls = len(model.requests) - WARM_UP
    starts = [chat.first_token for chat in chats]
    at_once = max(sum(start <= moment < start + STREAM_SECONDS for start in starts) for moment in starts)
    lags, added = [chat.lag for chat in chats], [chat.added for chat in chats]
    gaps = [later - earlier for chat in chats for earlier, later in itertools.pairwise(chat.shown)]
    what = f"From the model's first token to the panel: median {median(lags) * 1000:.0f} ms, p95"
    met = [
        figure("Chats being answered at once", str(at_once), str(CHATS), at_once == CHATS),
        figure("Chats that ended with their own answer", str(answered(chats)), str(CHATS), answered(chats) == CHATS),
        figure("Calls to the model", str(calls), str(CHATS), calls == CHATS),
        figure(what, f"{p95(lags):.0f} ms", f"under {MOST_LAG_MS}", p95(lags) < MOST_LAG_MS),
    ]
    for what, seconds in (
        ("From Send, less the model's wait", added),
        ("Between two updates of the text", gaps),
        ("Other requests", list(others.values())),
    ):
        figure(f"{what}: median {median(seconds) * 1000:.0f} ms, p95", f"{p95(seconds):.0f} ms")
    return 0 if all(met) else 1


if __name__ == "__main__":
    run_script(main)
