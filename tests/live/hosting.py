"""How soon a chat is answered where no cron job comes, and how late a slow model makes Odoo's scheduled actions."""

import itertools
import threading
import time
from contextlib import nullcontext
from statistics import median

from support.model_server import ModelServer, call, refuse, say

from devkit.bench.figures import figure
from devkit.console import pause, run_script

from .harness import serving, wait_until
from .soak import hosts_at_work

ROUNDS = 5
MOST_CHAT_SECONDS = 3
MODEL_SECONDS = 60
#: The second chat starts during the second cron job's turn, so that both jobs have a slow call.
SECOND_CHAT_AFTER = 25
MOST_LATE_SECONDS = 5
SERVERS = {"Threaded": 0, "Two HTTP workers": 2}


def connect(odoo, model):
    admin = odoo.login("admin")
    admin.call("ai.provider", "create", {"name": "Scripted", "base_url": model.url, "model": "m1"})
    admin.call("ir.config_parameter", "set_param", "ai_gate.messages_per_minute", "1000")
    return odoo.login("pilot")


def chat_seconds(user, model):
    """From each Send, Confirm and Try again until the panel can show the outcome. The model answers at once."""
    seconds = []

    def timed(state, *request):
        def outcome():
            run = user.call("ai.conversation", "thread", [chat])["runs"][-1]
            return run if run["state"] == state else None

        started = time.monotonic()
        user.call(*request)
        run = wait_until(outcome, state)
        seconds.append(time.monotonic() - started)
        return run

    for number in range(ROUNDS):
        chat = user.call("ai.conversation", "start")
        creation = call("create_record", {"model": "res.partner", "values": {"name": f"Timed {number}"}})
        model.script(refuse(401), say("Hello."), creation, say("Made."))
        timed("failed", "ai.conversation", "send", [chat], "Hello")
        timed("done", "ai.conversation", "send", [chat], "Hello")
        [step] = timed("waiting", "ai.conversation", "send", [chat], "Make it")["items"]
        timed("done", "ai.pending.write", "action_confirm", [step["card"]["id"]])
    return seconds


def without_cron(name, workers, with_command=False):
    with ModelServer() as model, serving("hosting", workers=workers, options={"max_cron_threads": 0}) as odoo:
        user = connect(odoo, model)
        with odoo.instance.command("ai_gate_worker") if with_command else nullcontext():
            wait_until(lambda: hosts_at_work(odoo) == with_command, "the worker command")
            seconds = chat_seconds(user, model)
    what, most = f"{name}, no cron worker: median {median(seconds):.2f} s, slowest of {len(seconds)}", max(seconds)
    return figure(what, f"{most:.2f} s", f"at most {MOST_CHAT_SECONDS}", most <= MOST_CHAT_SECONDS)


def slow_reply(_request):
    end = threading.Event()
    threading.Timer(MODEL_SECONDS, end.set).start()
    return say("Slowly", hold=end)


def beside_a_slow_model(name, workers):
    """Odoo's default limits and two cron workers. Scheduled actions are triggered, or just become due, in turns."""
    with ModelServer() as model, serving("hosting", workers=workers) as odoo:
        user, runs, late = connect(odoo, model), [], []
        model.script(forever=slow_reply)

        def make_due(cron):
            odoo.sql("UPDATE ir_cron SET nextcall = now() AT TIME ZONE 'UTC' WHERE id = %s", [cron])

        started, ways = time.monotonic(), itertools.cycle([odoo.trigger, make_due])
        while time.monotonic() < started + SECOND_CHAT_AFTER + MODEL_SECONDS - 2 * MOST_LATE_SECONDS:
            if time.monotonic() >= started + len(runs) * SECOND_CHAT_AFTER and len(runs) < 2:
                runs.append(user.call("ai.conversation", "send", [user.call("ai.conversation", "start")], "Hello"))
            pause(2)
            # Until then nothing disturbs the cron jobs, which so take their whole turns.
            if len(runs) == 2:
                cron = odoo.scheduled_action()
                due = time.monotonic()
                next(ways)(cron)
                wait_until(lambda cron=cron: odoo.has_run(cron), "the scheduled action")
                late.append(time.monotonic() - due)
        wait_until(lambda: all(user.value("ai.run", run, "answer") for run in runs), "the answers")
        calls = len(model.requests)
    what = f"{name}, scheduled actions late: median {median(late):.2f} s, latest of {len(late)}"
    is_prompt = figure(what, f"{max(late):.2f} s", f"at most {MOST_LATE_SECONDS}", max(late) <= MOST_LATE_SECONDS)
    return figure(f"{name}, calls to the model for two answers", str(calls), "2", calls == 2) and is_prompt


def main():
    met = [without_cron(name, workers) for name, workers in SERVERS.items()]
    met.append(without_cron("Two HTTP workers and the worker command", 2, with_command=True))
    met += [beside_a_slow_model(name, workers) for name, workers in SERVERS.items()]
    return 0 if all(met) else 1


if __name__ == "__main__":
    run_script(main)
