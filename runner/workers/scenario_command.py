"""The process behind `odoo ai_gate_scenarios`. It runs one suite, and is a worker until that has ended."""

import argparse
import sys
import time
from functools import partial

from odoo import api
from odoo.exceptions import UserError

from ...db import transact
from ...language import translator
from ..states import RUNNING
from . import background, command

POLL_SECONDS = 0.5
#: Exit statuses.
PASSED, FAILED, NOT_RUN = 0, 1, 2


def main(args: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="odoo ai_gate_scenarios", epilog="Other options are Odoo's.", allow_abbrev=False
    )
    parser.add_argument("--suite", required=True, help="the name of the suite to run")
    own, others = parser.parse_known_args(args)
    try:
        dbname, *more = command.open_databases(others)
    except SystemExit as error:
        parser.error(str(error.code))
    if more:
        parser.error("name one database")
    try:
        run_id = transact(dbname, partial(_start, name=own.suite))
    except UserError as error:
        sys.stderr.write(f"{error.args[0]}\n")
        return NOT_RUN
    command.start_claiming(dbname)
    try:
        while not (report := transact(dbname, partial(_report, run_id=run_id))):
            time.sleep(POLL_SECONDS)
    finally:
        background.stop_all()
    text, status = report
    sys.stdout.write(text)
    return status


def _start(env: api.Environment, name: str) -> int:
    suite = env["ai.scenario.suite"].search([("name", "=", name)])
    if len(suite) != 1:
        _ = translator(env)
        raise UserError(_("There is no suite, or more than one, with the name “%s”.", name))
    return int(suite._start(suite.scenario_ids).id)


def _report(env: api.Environment, run_id: int) -> tuple[str, int] | None:
    """None while it is under way."""
    run = env["ai.scenario.suite.run"].browse(run_id)
    if run.state == RUNNING:
        return None
    lines = []
    for result in run.result_ids:
        lines += [
            f"{result.verdict:9} {result.name}",
            *(f"{'':12}{each}" for each in (result.problems or "").splitlines()),
        ]
    for label, each in zip(
        ("This run", "The one before"), run.suite_id.run_ids.filtered(lambda other: other.id <= run_id), strict=False
    ):
        figures = f"{each.tokens} tokens, cost {each.cost:.4f}, {each.seconds:.1f} s"
        lines.append(f"{label}: {each.score} passed with {each.model or 'no model'}; {figures}")
    return "\n".join([*lines, ""]), FAILED if run.failed else PASSED
