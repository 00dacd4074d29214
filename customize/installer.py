"""Installing a confirmed plan.

It happens in the request that confirms it, as Odoo's own Install button does: inside a cron job, the job's lock on its
own row could block the install for ever. An install commits as it goes, so nothing here is one transaction.
"""

import logging
import time
from functools import partial

import psycopg2

from odoo import api
from odoo.modules.registry import Registry

from ..db import transact
from ..gate.outcome import Outcome
from ..gate.verdict import Denial, Failed
from ..gate.writes.proposal import Proposal
from ..language import translator
from . import pause

_logger = logging.getLogger(__name__)

#: For the runner to leave, and for Odoo's other scheduled actions to end.
WAIT_SECONDS = 30
RETRY_SECONDS = 0.25
CAUSE_CHARS = 300


def install(proposal: Proposal) -> bool:
    """`proposal` is locked and pending. Tells whether Odoo's modules may have changed."""
    env, dbname = proposal.env, proposal.env.cr.dbname
    _ = translator(env)
    with pause.paused(dbname) as is_ours:
        try:
            if not is_ours:
                raise Failed("busy", _("Another install is under way."))
            _check(proposal)
        except Denial as denial:
            proposal.fail(denial, env.user)
            proposal.log(Outcome.of_denial(denial))
            return False
        before = env["ir.module.module"].search([("state", "=", "installed")]).mapped("name")
        proposal.settle("approved", env.user, before=before)
        env.cr.commit()  # pylint: disable=invalid-commit  # The chat must see that it is under way.
        fault = _attempt(proposal)
        transact(dbname, partial(_settle, proposal_id=proposal.record.id, denial=fault))
    transact(dbname, lambda env: env["ai.run"]._wake_workers())
    return not fault or fault.code == "install_failed"


def _check(proposal: Proposal) -> api.Environment:
    """Raises a `Denial` unless the gate still allows it and its card still holds. Gives its user's environment."""
    executor = proposal.check(proposal.admit())
    executor.asked.card.compare(proposal.fingerprint["card"], executor.env)
    return executor.env


def _attempt(proposal: Proposal) -> Denial | None:
    env = proposal.env
    try:
        _wait_for_runs(env)
        _wait_for_cron_jobs(env)
        _check(proposal)["ir.module.module"].search([("name", "in", proposal.planned)]).button_immediate_install()
    except Denial as denial:
        env.cr.rollback()
        return denial
    except Exception as error:
        _logger.warning("An install failed.", exc_info=True)
        env.cr.rollback()
        _reload(env.cr.dbname)
        env.cr.reset()
        return Failed("install_failed", " ".join(f"{type(error).__name__}: {error}".split())[:CAUSE_CHARS])
    env.cr.commit()  # pylint: disable=invalid-commit  # So that it holds nothing that the outcome needs.
    return None


def _wait_for_runs(env: api.Environment) -> None:
    """Not every run is inside a cron job. One that outstays the wait is no worse than a request during an install."""
    deadline = time.monotonic() + WAIT_SECONDS
    while time.monotonic() < deadline:
        env.cr.execute("SELECT FROM ai_run_lease WHERE expires_at > now() AT TIME ZONE 'UTC' LIMIT 1")
        is_any_left = env.cr.rowcount
        env.cr.rollback()
        if not is_any_left:
            return
        time.sleep(RETRY_SECONDS)


def _wait_for_cron_jobs(env: api.Environment) -> None:
    """Ends with all of them locked, so that none starts before the modules are marked."""
    _ = translator(env)
    deadline = time.monotonic() + WAIT_SECONDS
    while True:
        try:
            env.cr.execute("SELECT FROM ir_cron FOR UPDATE NOWAIT", log_exceptions=False)
            return
        except psycopg2.OperationalError:
            env.cr.rollback()
        if time.monotonic() > deadline:
            raise Failed(
                "busy", _("One of Odoo's scheduled actions is still running, and Odoo installs nothing meanwhile.")
            )
        time.sleep(RETRY_SECONDS)


def _reload(dbname: str) -> None:
    """Every worker must learn of the modules that did install."""
    registry = Registry.new(dbname)
    registry.registry_invalidated = True
    registry.signal_changes()


def _settle(env: api.Environment, proposal_id: int, denial: Denial | None) -> None:
    record = env["ai.pending.write"].browse(proposal_id)
    proposal, env = Proposal(record), env(context=record.environment)
    _ = translator(env)
    planned = env["ir.module.module"].search([("name", "in", proposal.planned)], order="name")
    if not denial or denial.code == "install_failed":
        env["ir.module.module"].search([("state", "=", "to install")]).write({"state": "uninstalled"})
    done = planned.filtered(lambda module: module.state == "installed")
    if done == planned and not denial:
        # A module's own set-up can add more, such as the chart of accounts of the company's country.
        since = [("state", "=", "installed"), ("name", "not in", record.settlement["before"])]
        installed = env["ir.module.module"].search(since, order="name").mapped("name")
        text = _("Installed: %s.", ", ".join(installed))
        outcome = Outcome.of_result({"installed": installed, "text": text})
        proposal.succeed(outcome, record.decided_by_id)
    else:
        message = _(
            "%(cause)s Installed: %(done)s. Not installed: %(rest)s.",
            cause=denial.message if denial else _("Odoo left some modules out. Its log says why."),
            done=", ".join(done.mapped("name")) or _("none"),
            rest=", ".join((planned - done).mapped("name")) or _("none"),
        )
        denial = Failed(denial.code if denial else "install_failed", message)
        outcome = Outcome.of_denial(denial)
        proposal.fail(denial, record.decided_by_id)
    proposal.log(outcome)


def progress(proposal: Proposal) -> dict[str, int]:
    planned = proposal.planned
    done = proposal.env["ir.module.module"].search_count([("name", "in", planned), ("state", "=", "installed")])
    return {"done": done, "total": len(planned)}


def recover(env: api.Environment) -> None:
    """End an install whose process died. No cron job can: Odoo runs none while a module is left `to install`."""
    query = "SELECT id FROM ai_pending_write WHERE state = 'approved' AND kind = 'install'"
    env.cr.execute(query)
    if not env.cr.rowcount:
        return
    dbname = env.cr.dbname

    def close(env: api.Environment) -> bool:
        env.cr.execute(query)
        lost = [proposal_id for (proposal_id,) in env.cr.fetchall()]
        for proposal_id in lost:
            _ = translator(env(context=env["ai.pending.write"].browse(proposal_id).environment))
            cause = _("The server ended the install midway, perhaps at its time limit.")
            _settle(env, proposal_id, Failed("install_failed", cause))
        return bool(lost)

    with pause.paused(dbname) as is_ours:
        is_closed = is_ours and transact(dbname, close)
    if is_closed:
        env.cr.postcommit.add(partial(_reload, dbname))
        transact(dbname, lambda env: env["ai.run"]._wake_workers())
