"""Fifty people start a chat at once, and Odoo's cron workers answer them."""

import time
from statistics import median

from support.model_server import ModelServer

from devkit import process
from devkit.bench.figures import figure
from devkit.console import run_script

from .harness import serving
from .panels import PATIENCE, answered, logged_in, other_requests, p95

CHATS = 50
WITHIN_SECONDS = 5
STREAM_SECONDS = 10
WAVES = 3
MOST_LAG_MS = 300
MOST_SLOWDOWN = 2


def main():
    options = {"gevent_port": process.free_port()}
    with (
        ModelServer() as model,
        serving("chats", "sales", 2, options, durable=True) as odoo,
        logged_in(odoo, model, CHATS, STREAM_SECONDS) as people,
    ):
        other = odoo.login("user")
        # Each worker loads Odoo's caches, and each user's rights.
        people.chat(WITHIN_SECONDS, other)
        done, chats, idle, busy = 0, [], [], []
        for _wave in range(WAVES):
            until = time.monotonic() + WITHIN_SECONDS
            idle += other_requests(other, lambda until=until: time.monotonic() > until).values()
            wave, seconds = people.chat(WITHIN_SECONDS, other)
            done, chats, busy = done + answered(wave), chats + wave, [*busy, *seconds.items()]
    lags, added = [chat.lag for chat in chats], [chat.added for chat in chats]
    most = f"at most {MOST_LAG_MS}"
    met = [figure("Chats that finished", str(done), str(len(chats)), done == len(chats))]
    what = f"From the model's first token to the panel: median {median(lags) * 1000:.0f} ms, p95"
    met.append(figure(what, f"{p95(lags):.0f} ms", most, p95(lags) <= MOST_LAG_MS))
    figure(f"From Send, less the model's wait: median {median(added) * 1000:.0f} ms, p95", f"{p95(added):.0f} ms")
    for when, end in (("throughout", PATIENCE), ("while they start", WITHIN_SECONDS)):
        loaded = p95([seconds for began, seconds in busy if began < end])
        what, slowdown = f"Other requests' p95 {when}: {loaded:.0f} ms / {p95(idle):.0f} ms idle", loaded / p95(idle)
        met.append(figure(what, f"{slowdown:.2f}", f"at most {MOST_SLOWDOWN}", slowdown <= MOST_SLOWDOWN))
    return 0 if all(met) else 1


if __name__ == "__main__":
    run_script(main)
