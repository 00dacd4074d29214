"""What a rehearsal of some records costs, beside the real run of as many."""

import time
from statistics import median

from support.model_server import ModelServer

from devkit.bench.figures import figure
from devkit.console import run_script

from .batch import Batch
from .harness import serving, wait_until

RECORDS = 20
PARALLEL = 4
ROUNDS = 5
MOST = 1.5


def cost(batch, start):
    """Its seconds and its tokens."""
    [(last,)] = batch.odoo.sql("SELECT coalesce(max(id), 0) FROM ai_run")
    started = time.monotonic()
    start()
    done = f"SELECT count(*) = {RECORDS} FROM ai_run WHERE id > {last} AND place = 'item' AND state = 'done'"
    wait_until(lambda: batch.odoo.sql(done)[0][0], "the runs")
    seconds = time.monotonic() - started
    [(tokens,)] = batch.odoo.sql("SELECT sum(input_tokens + output_tokens) FROM ai_run WHERE id > %s", [last])
    return seconds, tokens


def main():
    with ModelServer() as model, serving("rehearsal", workers=2) as odoo:
        batch = Batch(odoo, model, 0, PARALLEL)
        batch.admin.call("ai.task", "write", [batch.task], {"sample_size": RECORDS})
        starts = (lambda: batch.queue(RECORDS), lambda: batch.admin.call("ai.task", "action_rehearse", [batch.task]))
        # The first round loads Odoo's caches.
        _first, *rounds = [[cost(batch, start) for start in starts] for _round in range(ROUNDS + 1)]
        written, met = batch.times_written(), []
        for place, unit in enumerate(("Seconds", "Tokens")):
            real, rehearsed = (median(each[side][place] for each in rounds) for side in (0, 1))
            measured = f"{rehearsed / real:.2f} ({rehearsed:.1f} against {real:.1f})"
            met.append(figure(f"{unit}, rehearsal / real run", measured, f"at most {MOST}", rehearsed <= MOST * real))
        count = len(batch.contacts)
        met.append(
            figure("Records written once, by the real run", str(written.get(1)), str(count), written == {1: count})
        )
        return 0 if all(met) else 1


if __name__ == "__main__":
    run_script(main)
