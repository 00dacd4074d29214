"""Start Odoo with Sales, CRM, demo data and the assistant, setting up whatever that needs."""

import argparse
from contextlib import ExitStack

from .. import hosts
from ..console import DevkitError, pause, say
from ..databases import SEED
from ..process import LOOPBACK, free_port, read, tail
from . import database, own_model, provider

# A model on a CPU can take minutes over one reply.
RUN_SECONDS = 1800

WELCOME = """
Odoo {series} is running at {url}

  Login  Password  Role
  admin  admin     sets up and monitors the assistant, in the AI menu
  user   user      asks questions
  pilot  pilot     has the roles Contacts and Sales: may also change these, after confirming

Log in as pilot, open the assistant from the top bar, and try:
  What is the phone number of Azure Interior?
  How many opportunities are in the Proposition stage?
  Which products are on order S00004?
  Which three opportunities have the highest expected revenue?
  With a contact open: Change this contact's phone to 555-0100.
This may need a larger model than the embedded one:
  Show this quarter's confirmed sales by month.
As admin, AI > Agents > Tasks has "Triage new leads", with its schedule off. Press Run Now.

Model: {model}
Log:   {log}
Press Ctrl-C to stop.
"""


def main() -> int:
    arguments = _parse()
    named = provider.named(arguments) or (provider.NO_MODEL if arguments.no_model else None)
    try:
        free_port(arguments.port)
    except OSError as error:
        raise DevkitError(f"Port {arguments.port} cannot be used ({error.strerror}). Use another --port.") from error
    host = hosts.choose(arguments.series)
    with ExitStack() as stack:
        instance = stack.enter_context(database.opened(host, arguments.port, arguments.reset))
        model_port = free_port()
        choice = named or own_model.not_ready(model_port)
        say("Starting Odoo")
        instance.shell(SEED, provider=choice.values, run_seconds=RUN_SECONDS)
        instance.environment.update(choice.environment)
        server = stack.enter_context(instance.serve(arguments.port, arguments.workers))
        url = f"http://{LOOPBACK}:{arguments.port}"
        say(WELCOME.format(series=host.series, url=url, model=choice.description, log=instance.log))
        try:
            if not named:
                stack.enter_context(own_model.prepared(instance, model_port))
            while server.poll() is None:
                pause(0.5)
        except KeyboardInterrupt:
            say("\nStopping")
            return 0
        raise DevkitError(f"Odoo stopped by itself:\n{tail(read(instance.log))}")


def _parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/demo", description=__doc__)
    parser.add_argument("--series", type=int, choices=hosts.SERIES, help="the Odoo to run; by default 17 if at hand")
    parser.add_argument("--port", type=int, default=8069, help="each port has its own database (default: 8069)")
    parser.add_argument("--workers", type=int, default=0, metavar="N", help="HTTP processes (default: 0, threads)")
    parser.add_argument("--reset", action="store_true", help="throw this demo's database away first")
    parser.add_argument("--no-model", action="store_true", help="start without a model")
    provider.add_arguments(parser)
    arguments = parser.parse_args()
    if arguments.no_model and arguments.provider:
        parser.error("--no-model and --provider exclude each other")
    if not 1 <= arguments.port <= 65535:
        parser.error("--port must be between 1 and 65535")
    if arguments.workers < 0:
        parser.error("--workers cannot be negative")
    return arguments
