"""Which worker has which run.

A run's row names the claim that may advance it. The lease, which changes several times a second with the streamed
text, is a row of its own: on the run's row it would make Stop and every checkpoint collide with it.
"""

import secrets
import time
from dataclasses import dataclass, field
from typing import Any

from odoo import api

from .states import BUSY, QUEUED, RUNNING

LEASE_SECONDS = 20
# The database's clock, so that hosts need not agree on the time.
NOW = "(clock_timestamp() AT TIME ZONE 'UTC')"
ORPHANED = f"""
    ai_run.state = '{RUNNING}'
    AND NOT EXISTS (SELECT FROM ai_run_lease WHERE run_id = ai_run.id AND expires_at > {NOW})
"""


@dataclass(frozen=True)
class Claim:
    run_id: int
    token: str
    #: The seconds of work that the run had behind it.
    spent: float
    since: float = field(default_factory=time.monotonic)

    @property
    def seconds(self) -> float:
        return self.spent + time.monotonic() - self.since


@dataclass(frozen=True)
class Draft:
    """The text of the model call under way. It is shown only while `step` is the run's next step."""

    step: int
    text: str


NO_DRAFT = Draft(0, "")


def _query(env: api.Environment, query: str, *parameters: Any) -> list[Any]:
    # Collisions are expected here and are retried, so they are no error to log.
    env.cr.execute(query, parameters, log_exceptions=False)
    return list(env.cr.fetchall()) if env.cr.description else []


def claim(env: api.Environment, limit: int) -> list[Claim]:
    """Take queued runs, and runs whose worker has gone silent. `env` is the superuser's."""
    env["ai.run"].flush_model()
    found = _query(
        env,
        f"""SELECT id FROM ai_run WHERE state = '{QUEUED}' OR ({ORPHANED})
            ORDER BY id LIMIT %s FOR NO KEY UPDATE SKIP LOCKED""",
        limit,
    )
    claims = []
    for run in env["ai.run"].browse([run_id for (run_id,) in found]):
        taken = Claim(run.id, secrets.token_hex(8), run.seconds)
        run.write({"state": RUNNING, "claim": taken.token, "interruptions": run.interruptions + (run.state == RUNNING)})
        _query(env, "DELETE FROM ai_run_lease WHERE run_id = %s", run.id)
        _query(
            env,
            f"INSERT INTO ai_run_lease (run_id, claim, expires_at) VALUES (%s, %s, {NOW} + %s * interval '1 second')",
            run.id,
            taken.token,
            LEASE_SECONDS,
        )
        run._notify()
        claims.append(taken)
    return claims


def hold(env: api.Environment, taken: Claim) -> bool:
    """Lock the run for this transaction, unless it was stopped or another worker has taken it over."""
    query = f"SELECT id FROM ai_run WHERE id = %s AND claim = %s AND state = '{RUNNING}' FOR NO KEY UPDATE"
    return bool(_query(env, query, taken.run_id, taken.token))


def still_held(env: api.Environment, tokens: list[str]) -> set[str]:
    query = f"SELECT claim FROM ai_run WHERE state = '{RUNNING}' AND claim = ANY(%s)"
    return {token for (token,) in _query(env, query, tokens)}


def renew(env: api.Environment, tokens: list[str]) -> None:
    query = f"UPDATE ai_run_lease SET expires_at = {NOW} + %s * interval '1 second' WHERE claim = ANY(%s)"
    _query(env, query, LEASE_SECONDS, tokens)


def give_up(env: api.Environment, tokens: list[str]) -> None:
    """Drop these leases, and with them any that a dead worker left."""
    _query(env, f"DELETE FROM ai_run_lease WHERE claim = ANY(%s) OR expires_at < {NOW} - interval '1 hour'", tokens)


def save_draft(env: api.Environment, token: str, draft: Draft) -> None:
    _query(env, "UPDATE ai_run_lease SET step = %s, draft = %s WHERE claim = %s", draft.step, draft.text, token)


def read_draft(env: api.Environment, run_id: int, step: int) -> str:
    rows = _query(env, "SELECT draft FROM ai_run_lease WHERE run_id = %s AND step = %s", run_id, step)
    return str(rows[0][0] or "") if rows else ""


def is_orphaned(env: api.Environment, run_id: int) -> bool:
    return bool(_query(env, f"SELECT id FROM ai_run WHERE id = %s AND {ORPHANED}", run_id))


def any_work(env: api.Environment) -> bool:
    return bool(_query(env, "SELECT id FROM ai_run WHERE state IN %s LIMIT 1", BUSY))
