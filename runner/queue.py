"""Which runs a worker claims next.

Chats come first, then requests to agents, then tasks. Work items come next, and the task with the fewest running items
goes first. Scenarios come last. A provider allows a number of runs at once. Each of these places is a numbered slot,
which a lease occupies.
"""

import logging
import math
import random
import secrets
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from odoo import api

from ..db import is_collision, is_lost
from ..gate.origin import Place
from ..settings import Settings
from . import leases
from .leases import NOW, ORPHANED, Claim, query
from .states import BUSY, QUEUED, RUN_PLACES, RUNNING, SCENARIO, WAITING

_logger = logging.getLogger(__name__)

#: How many work items one transaction starts. It is small because a new chat has to wait for that transaction.
ITEMS_AT_ONCE = 4
#: A task starts no more of its items while this many wait for the supervisor.
MAX_WAITING_ITEMS = 200
#: How many queued runs one transaction looks at.
MAX_CANDIDATES = 1_000
CLAIMABLE = f"(ai_run.state = '{QUEUED}' OR ({ORPHANED}))"
#: SQL condition: `item` belongs to `task` and may start. Items wait until the run that queues them has finished.
#: That run is found by its id. With NOT EXISTS, PostgreSQL can choose to go through the busy runs again for every item,
#: which slows the end of a long batch severalfold.
STARTABLE = f"""
    item.task_id = task.id AND item.state = '{QUEUED}' AND item.run_id IS NULL
    AND item.stops = task.stops AND item.deadline > {NOW}
    AND (SELECT state IN {BUSY} FROM ai_run WHERE id = item.parent_id) IS NOT TRUE
"""
#: SQL: the runs of `task` that wait for a fallback's slot. Without a pause, an outage would start all its items.
WAITS_FOR_FALLBACK = f"SELECT FROM ai_run WHERE task_id = task.id AND state = '{QUEUED}' AND outage_code IS NOT NULL"


@dataclass
class Capacity:
    """How many more runs a worker can take."""

    total: int
    unattended: int
    #: How many hosts are claiming runs. Each gets an equal share of a provider's slots for unattended runs.
    hosts: int = 1
    #: How many unattended runs the worker already has, by provider id.
    held: Counter[int] = field(default_factory=Counter)


def claim(env: api.Environment, capacity: Capacity) -> list[Claim]:
    """Claim queued runs, runs whose lease has expired, and work items. `env` is the superuser's."""
    env.flush_all()
    claimer = _Claimer(env, capacity)
    candidates = claimer.candidates()
    claimer.take_runs([each for each in candidates if each[-1] != SCENARIO])
    if not claimer.take_items():
        claimer.take_runs([each for each in candidates if each[-1] == SCENARIO])
    return claimer.claims


def any_work(env: api.Environment) -> bool:
    """Whether a run is queued or running, or a work item could start."""
    return bool(query(env, "SELECT id FROM ai_run WHERE state IN %s LIMIT 1", BUSY) or _tasks_with_items(env))


def has_backlog(env: api.Environment) -> bool:
    """Whether work is waiting that another host could take."""
    return bool(query(env, "SELECT id FROM ai_run WHERE state = %s LIMIT 1", QUEUED) or _tasks_with_items(env))


def unclaimed_chats(env: api.Environment) -> list[int]:
    statement = f"SELECT id FROM ai_run WHERE place = %s AND {CLAIMABLE}"
    return [run_id for (run_id,) in query(env, statement, Place.CHAT.value)]


def _tasks_with_items(env: api.Environment) -> dict[int, int]:
    """Each task that has an item to start, with the number of its items that are running."""
    count = "(SELECT count(*) FROM ai_work_item WHERE task_id = task.id AND state = %s)"
    rows = query(
        env,
        f"""SELECT task.id, {count} FROM ai_task task JOIN ai_agent agent ON agent.id = task.agent_id
             WHERE task.active AND agent.active AND agent.user_id IS NOT NULL
               AND task.paused IS NOT TRUE AND (task.rests_until > {NOW}) IS NOT TRUE
               AND NOT EXISTS ({WAITS_FOR_FALLBACK})
               AND (SELECT true FROM ai_work_item item WHERE {STARTABLE} LIMIT 1) AND {count} < %s
             ORDER BY task.id""",
        RUNNING,
        WAITING,
        MAX_WAITING_ITEMS,
    )
    return dict(rows) if rows and not Settings.load(env).stopped else {}


class _Claimer:
    def __init__(self, env: api.Environment, capacity: Capacity) -> None:
        self.env = env
        self.capacity = capacity
        self.claims: list[Claim] = []
        self._in_use: dict[int, set[int]] = {}

    def candidates(self) -> list[Any]:
        return query(
            self.env,
            f"""SELECT id, provider_id, place FROM ai_run WHERE {CLAIMABLE}
                 ORDER BY array_position(%s, place::text), id LIMIT %s""",
            [place for place, _label in RUN_PLACES],
            MAX_CANDIDATES,
        )

    def take_runs(self, candidates: list[Any]) -> None:
        lock = f"SELECT id FROM ai_run WHERE id = %s AND {CLAIMABLE} FOR NO KEY UPDATE SKIP LOCKED"
        for run_id, provider_id, place in candidates:
            slot = self._free_slot(self.env["ai.provider"].browse(provider_id), unattended=place != Place.CHAT)
            if slot is not None and query(self.env, lock, run_id):
                self._take(self.env["ai.run"].browse(run_id), slot)

    def take_items(self) -> bool:
        """Tell whether more could start."""
        running = _tasks_with_items(self.env) if self._has_capacity(unattended=True) else {}
        lock = f"""SELECT item.id FROM ai_work_item item, ai_task task WHERE task.id = %s AND {STARTABLE}
                    ORDER BY item.id LIMIT 1 FOR NO KEY UPDATE OF item SKIP LOCKED"""
        most = len(self.claims) + ITEMS_AT_ONCE
        while running and len(self.claims) < most:
            task = self.env["ai.task"].browse(min(running, key=running.__getitem__))
            slot = self._free_slot(self.env["ai.provider"]._for_agent(task.agent_id), unattended=True)
            if slot is not None and (found := query(self.env, lock, task.id)):
                self._start_item(self.env["ai.work.item"].browse(found[0]), slot)
                running[task.id] += 1
            else:
                del running[task.id]
        return bool(running)

    def _start_item(self, item: Any, slot: int) -> None:
        """An item that cannot start fails alone, so that the other claims of this transaction are kept."""
        try:
            with self.env.cr.savepoint():
                run = item._new_run()
        except Exception as error:
            if is_collision(error) or is_lost(error):
                raise
            _logger.warning("Work item %s could not be started.", item.id, exc_info=True)
            item._fail_to_start()
        else:
            self._take(run, slot)
        self.env.flush_all()

    def _has_capacity(self, unattended: bool) -> bool:
        taken = sum(each.unattended for each in self.claims)
        return len(self.claims) < self.capacity.total and (not unattended or taken < self.capacity.unattended)

    def _free_slot(self, provider: Any, unattended: bool) -> int | None:
        """A free slot of the provider, or None. Unattended runs get only the low slots, so that chats have the rest."""
        if not self._has_capacity(unattended):
            return None
        provider_id = provider.id or 0
        if provider_id not in self._in_use:
            self._in_use[provider_id] = leases.slots_in_use(self.env, provider_id)
        # A run without a provider fails at its first step.
        most = provider.max_parallel or self.capacity.total
        shared = min(provider.max_unattended or most, most)
        just_claimed = sum(each.unattended and each.provider_id == provider_id for each in self.claims)
        held = self.capacity.held[provider_id] + just_claimed
        if len(self._in_use[provider_id]) >= most or (unattended and held >= math.ceil(shared / self.capacity.hosts)):
            return None
        for slots in [range(shared)] if unattended else [range(shared, most), range(shared)]:
            if free := [slot for slot in slots if slot not in self._in_use[provider_id]]:
                return random.choice(free)
        return None

    def _take(self, run: Any, slot: int) -> None:
        taken = Claim(run.id, secrets.token_hex(8), run.seconds, run.provider_id.id or 0, run.place != Place.CHAT)
        run._on_claimed(taken.token)
        leases.take(self.env, taken, slot)
        self._in_use[taken.provider_id].add(slot)
        self.claims.append(taken)
