"""Which worker has which run.

A run's row names the claim that may advance it. The lease, which changes several times a second with the streamed
text, is a row of its own: on the run's row it would make Stop and every checkpoint collide with it.
"""

import time
from dataclasses import dataclass, field
from typing import Any

from odoo import api

from .states import RUNNING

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
    provider_id: int = 0
    unattended: bool = False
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


def query(env: api.Environment, statement: str, *parameters: Any) -> list[Any]:
    # Collisions are expected here and are retried, so they are no error to log.
    env.cr.execute(statement, parameters, log_exceptions=False)
    return list(env.cr.fetchall()) if env.cr.description else []


def take(env: api.Environment, taken: Claim, slot: int) -> None:
    """Two workers that pick the same slot of a provider collide here, and one of them tries again."""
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
    statement = f"""SELECT claim FROM ai_run LEFT JOIN ai_task ON ai_task.id = task_id
                     WHERE ai_run.state = '{RUNNING}' AND claim = ANY(%s)
                       AND (ai_run.stops < ai_task.stops) IS NOT TRUE"""
    return {token for (token,) in query(env, statement, tokens)}


def renew(env: api.Environment, tokens: list[str]) -> None:
    statement = f"UPDATE ai_run_lease SET expires_at = {NOW} + %s * interval '1 second' WHERE claim = ANY(%s)"
    query(env, statement, LEASE_SECONDS, tokens)


def give_up(env: api.Environment, tokens: list[str]) -> None:
    """Drop these leases, and with them any that a dead worker left."""
    query(env, f"DELETE FROM ai_run_lease WHERE claim = ANY(%s) OR expires_at < {NOW} - interval '1 hour'", tokens)


def save_drafts(env: api.Environment, drafts: dict[str, Draft]) -> list[tuple[str, int, int | None, int]]:
    """By claim. For those still held, it gives the claim, the run, its conversation, and its user's partner."""
    # A draft that a crash of PostgreSQL loses is made again, so its commit need not wait for the disk.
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
