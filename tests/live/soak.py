"""Work items on two Odoo servers, while their workers are killed and PostgreSQL is restarted."""

import itertools
import time
from contextlib import contextmanager

from support.model_server import ModelServer

from devkit.bench.figures import figure
from devkit.console import pause, run_script, say

from .batch import Batch
from .harness import serving

ITEMS = 20_000
LATENCY = 1
PARALLEL = 32
#: A fault comes each time this many more items are done.
ITEMS_BETWEEN_FAULTS = 1_500
GIVE_UP_SECONDS = 300
CLAIMING_LOCKS = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND classid = x'61696761'::int"


@contextmanager
def two_servers(name, latency, parallel):
    """Each has one HTTP worker and two cron workers."""
    with ModelServer() as model, serving(name, workers=1) as first:
        batch, second = Batch(first, model, latency, parallel), first.another(workers=1)
        try:
            second.start()
            yield batch, first, second
        finally:
            second.stop()


def hosts_at_work(odoo):
    return odoo.sql(CLAIMING_LOCKS)[0][0]


def main():
    with two_servers("soak", LATENCY, PARALLEL) as (batch, first, second):
        faults = itertools.cycle(
            [
                ("killed the first server's workers", first.kill_workers),
                ("killed the second server's workers", second.kill_workers),
                ("restarted PostgreSQL", first.instance.postgres.restart),
                ("killed all workers", lambda: (first.kill_workers(), second.kill_workers())),
            ]
        )
        started = moved = time.monotonic()
        done = made = hosts = 0
        batch.queue(ITEMS)
        while not batch.is_over() and time.monotonic() - moved < GIVE_UP_SECONDS:
            pause(0.5)
            hosts = max(hosts, hosts_at_work(first))
            if (now_done := batch.states().get("done", 0)) > done:
                done, moved = now_done, time.monotonic()
            if (made + 1) * ITEMS_BETWEEN_FAULTS <= done < ITEMS:
                what, fault = next(faults)
                fault()
                made += 1
                say(f"  {time.monotonic() - started:4.0f} s, {done} done: {what}")
        items, runs, written = batch.states(), batch.states("ai_run"), batch.times_written()
        for cause, count in first.sql(
            "SELECT cause, count(*) FROM ai_work_item WHERE cause IS NOT NULL GROUP BY cause"
        ):
            say(f"  {count} failed: {cause}")
        figure("Faults", str(made))
        figure("Time", f"{time.monotonic() - started:.0f} s")
        figure("Model calls, of which made again", f"{len(batch.calls)}, {len(batch.calls) - 2 * ITEMS}")
        met = [
            figure("Servers at work at once", str(hosts), "2", hosts == 2),
            figure("Work items done", str(items.get("done", 0)), str(ITEMS), items == {"done": ITEMS}),
            figure("Records written exactly once", str(written.get(1, 0)), str(ITEMS), written == {1: ITEMS}),
            figure("Runs left running", str(runs.get("running", 0)), "0", "running" not in runs),
        ]
        return 0 if all(met) else 1


if __name__ == "__main__":
    run_script(main)
