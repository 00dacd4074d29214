"""How fast one Odoo server works off a batch, what the chat feels of it, and what a long queue costs in memory."""

import re
import time
from pathlib import Path
from statistics import median

from support.model_server import ModelServer

from devkit.bench.figures import figure
from devkit.console import pause, run_script

from .batch import Batch
from .harness import serving, wait_until

LATENCY = 5
PARALLEL = 32
ITEMS = 480
LONG_QUEUE = 50_000
LONG_QUEUE_SECONDS = 90
LEAST_RATE = 0.8
MOST_CHAT_SECONDS = 1
MOST_MEMORY_GROWTH = 1.1
MOST_STOP_SECONDS = 2
CRON_NICENESS = "10"


def cron_megabytes(odoo):
    """Of the largest cron worker."""
    sizes = [0]
    for worker in odoo.worker_ids():
        if Path(f"/proc/{worker}/stat").read_text().rpartition(")")[2].split()[16] == CRON_NICENESS:
            sizes.append(int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{worker}/status").read_text())[1]) / 1024)
    return max(sizes)


def watch(batch, user, until):
    """Chat every two seconds. Gives the seconds from each send to its model call, and the most memory seen."""
    waits, memory = [], 0
    while not until():
        chat, count = user.call("ai.conversation", "start"), len(batch.chats)
        sent = time.monotonic()
        user.call("ai.conversation", "send", [chat], "Hello")
        wait_until(lambda count=count: len(batch.chats) > count, "the chat's model call")
        waits.append(batch.chats[-1] - sent)
        memory = max(memory, cron_megabytes(batch.odoo))
        pause(2)
    return waits, memory


def main():
    with ModelServer() as model, serving("throughput", workers=2) as odoo:
        batch, user = Batch(odoo, model, LATENCY, PARALLEL), odoo.login("user")
        batch.admin.call("ir.config_parameter", "set_param", "ai_gate.messages_per_minute", "1000")
        # A worker's first request loads Odoo's caches.
        warm_until = time.monotonic() + 10
        watch(batch, user, lambda: time.monotonic() > warm_until)
        started = time.monotonic()
        batch.queue(ITEMS)
        waits, memory = watch(batch, user, batch.is_over)
        rate = len(batch.calls) / (batch.calls[-1][1] - started) / (PARALLEL / LATENCY)
        written = batch.times_written()

        batch.queue(LONG_QUEUE)
        before, started = len(batch.calls), time.monotonic()
        more_waits, long_memory = watch(batch, user, lambda: time.monotonic() > started + LONG_QUEUE_SECONDS)
        long_rate = (len(batch.calls) - before) / (time.monotonic() - started) / (PARALLEL / LATENCY)
        started = time.monotonic()
        batch.admin.call("ai.task", "action_stop", [batch.task])
        wait_until(lambda: "running" not in batch.states("ai_run"), "the runs to stop")
        stop = time.monotonic() - started

        waits += more_waits
        figure(f"Chat, from send to its model call: median of {len(waits)}", f"{median(waits):.2f} s")
        figure(f"Cron worker's memory with {ITEMS} items, and {LONG_QUEUE}", f"{memory:.0f}, {long_memory:.0f} MB")
        least, growth = f"at least {LEAST_RATE:.0%}", long_memory / memory
        met = [
            figure("Records written exactly once", str(written.get(1, 0)), str(ITEMS), written == {1: ITEMS}),
            figure("Most calls at once", str(batch.most_at_once), str(PARALLEL), batch.most_at_once == PARALLEL),
            figure("Share of the ideal rate", f"{rate:.0%}", least, rate >= LEAST_RATE),
            figure(f"The same with {LONG_QUEUE} items queued", f"{long_rate:.0%}", least, long_rate >= LEAST_RATE),
            figure(
                "Slowest chat", f"{max(waits):.2f} s", f"at most {MOST_CHAT_SECONDS}", max(waits) <= MOST_CHAT_SECONDS
            ),
            figure(
                "Memory, long queue / short",
                f"{growth:.2f}",
                f"at most {MOST_MEMORY_GROWTH}",
                growth <= MOST_MEMORY_GROWTH,
            ),
            figure(
                "From Stop until no run is running",
                f"{stop:.2f} s",
                f"at most {MOST_STOP_SECONDS}",
                stop <= MOST_STOP_SECONDS,
            ),
        ]
        return 0 if all(met) else 1


if __name__ == "__main__":
    run_script(main)
