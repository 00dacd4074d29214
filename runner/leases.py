"""Leases record which worker is executing which run.

A worker that claims a run writes a random token on it, and may advance the run only while that token is there. It also
takes a lease, which expires unless the worker renews it. If the worker dies, another one can then claim the run.

The lease also holds the streamed text, and so changes several times a second. That is why it has a table of its own:
on the run's row, those updates would conflict with Stop and with every checkpoint.
"""

import time
from dataclasses import dataclass, field
from typing import Any

from odoo import api

from .states import RUNNING

LEASE_SECONDS = 20
# The database's clock, so that hosts need not agree on the time.
NOW = "(clock_timestamp() AT TIME ZONE 'UTC')"
#: SQL condition: the run is marked as running, but no worker has a lease on it any more.
ORPHANED = f"""
    ai_run.state = '{RUNNING}'
    AND NOT EXISTS (SELECT FROM ai_run_lease WHERE run_id = ai_run.id AND expires_at > {NOW})
"""


@dataclass(frozen=True)
class Claim:
    """A worker's right to execute one run."""

    run_id: int
    token: str
    #: How many seconds the run had already worked when it was claimed.
    spent: float
    provider_id: int = 0
    unattended: bool = False
    since: float = field(default_factory=time.monotonic)

    @property
    def seconds(self) -> float:
        return self.spent + time.monotonic() - self.since


@dataclass(frozen=True)
class Draft:
    """The text that a model call has streamed so far. It is shown only while `step` is the run's next step."""

    step: int
    text: str


NO_DRAFT = Draft(0, "")


def query(env: api.Environment, statement: str, *parameters: Any) -> list[Any]:
    # Concurrent updates are expected here and the transaction is retried, so they are not logged as errors.
    env.cr.execute(statement, parameters, log_exceptions=False)
    return list(env.cr.fetchall()) if env.cr.description else []


def take(env: api.Environment, taken: Claim, slot: int) -> None:
    """Create the lease. If two workers pick the same slot, one gets a serialization failure and tries again."""
    query(env, "DELETE FROM ai_run_lease WHERE run_id = %s", taken.run_id)
    query(
        env,
        f"""INSERT INTO ai_run_lease (run_id, claim, provider, slot, expires_at)
            VALUES (%s, %s, %s, %s, {NOW} + %s * interval '1 second')
            ON CONFLICT (provider, slot) DO UPDATE SET run_id = excluded.run_id, claim = excluded.claim,
               expires_at = excluded.expires_at, step = NULL, draft = NULL""",
        taken.run_id,
        taken.token,
        taken.provider_id,
        slot,
        LEASE_SECONDS,
    )


def slots_in_use(env: api.Environment, provider_id: int) -> set[int]:
    rows = query(env, f"SELECT slot FROM ai_run_lease WHERE provider = %s AND expires_at > {NOW}", provider_id)
    return {slot for (slot,) in rows}


def hold(env: api.Environment, taken: Claim) -> bool:
    """Lock the run for this transaction, unless it was stopped or another worker has taken it over."""
    statement = f"SELECT id FROM ai_run WHERE id = %s AND claim = %s AND state = '{RUNNING}' FOR NO KEY UPDATE"
    return bool(query(env, statement, taken.run_id, taken.token))


def still_held(env: api.Environment, tokens: list[str]) -> set[str]:
    """The tokens whose runs should go on: not stopped, alone or with their task, and not taken over."""
    statement = f"""SELECT claim FROM ai_run LEFT JOIN ai_task ON ai_task.id = task_id
                     WHERE ai_run.state = '{RUNNING}' AND claim = ANY(%s)
                       AND (ai_run.stops < ai_task.stops) IS NOT TRUE"""
    return {token for (token,) in query(env, statement, tokens)}


def renew(env: api.Environment, tokens: list[str]) -> None:
    statement = f"UPDATE ai_run_lease SET expires_at = {NOW} + %s * interval '1 second' WHERE claim = ANY(%s)"
    query(env, statement, LEASE_SECONDS, tokens)


def give_up(env: api.Environment, tokens: list[str]) -> None:
    """Delete these leases, and any that expired long ago because their worker died."""
    query(env, f"DELETE FROM ai_run_lease WHERE claim = ANY(%s) OR expires_at < {NOW} - interval '1 hour'", tokens)


def save_drafts(env: api.Environment, drafts: dict[str, Draft]) -> list[tuple[str, int, int | None, int]]:
    """Store drafts by token. Return (token, run id, conversation id, user's partner id) for the runs still held."""
    # If PostgreSQL crashes, the model call is made again anyway, so this commit need not wait for the disk.
    statement = f"""SET LOCAL synchronous_commit = off;
        UPDATE ai_run_lease lease SET step = fresh.step, draft = fresh.text
          FROM unnest(%s::text[], %s::int[], %s::text[]) fresh (claim, step, text), ai_run run, res_users owner
         WHERE lease.claim = fresh.claim AND run.id = lease.run_id AND run.claim = fresh.claim
           AND run.state = '{RUNNING}' AND owner.id = run.user_id
     RETURNING fresh.claim, run.id, run.conversation_id, owner.partner_id"""
    steps, texts = [each.step for each in drafts.values()], [each.text for each in drafts.values()]
    return query(env, statement, list(drafts), steps, texts)


def read_draft(env: api.Environment, run_id: int, step: int) -> str:
    rows = query(env, "SELECT draft FROM ai_run_lease WHERE run_id = %s AND step = %s", run_id, step)
    return str(rows[0][0] or "") if rows else ""


def is_orphaned(env: api.Environment, run_id: int) -> bool:
    return bool(query(env, f"SELECT id FROM ai_run WHERE id = %s AND {ORPHANED}", run_id))
