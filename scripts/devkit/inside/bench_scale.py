"""Runs in Odoo's shell: grow the contacts and the log, then time the gate beside the ORM, and the admin's lists."""

import tracemalloc
from collections.abc import Callable
from functools import partial
from statistics import median
from typing import Any

from lxml import etree

from odoo.tools.safe_eval import safe_eval

from devkit.inside.bench_reads import CONTACT
from devkit.inside.timing import as_new_user, by_gate, timed

#: At least this many, and for at least this long.
ROUNDS = 15
SECONDS = 5
PAGE = 80
#: The web client counts no further.
COUNT_LIMIT = 10_001
CONTACTS = """
    INSERT INTO res_partner (name, complete_name, email, city, country_id, is_company, active, type, partner_share)
    SELECT name, name, 'c' || n || '@example.com', 'City ' || n %% 5000, n %% 40 + 1, n %% 5 = 0, true, 'contact', true
      FROM generate_series((SELECT count(*) FROM res_partner) + 1, %s) n,
           LATERAL (SELECT 'Client ' || left(md5(n::text), 12) AS name) named
"""
#: A row a second, half of them the measured user's. Every 50th is a refusal for a missing rule.
LOG = """
    INSERT INTO ai_log (create_date, user_id, company_id, tool, model_name, status, code, missing, private_arguments)
    SELECT now() AT TIME ZONE 'UTC' - (%(rows)s - n + 120) * interval '1 second',
           CASE n %% 2 WHEN 0 THEN %(user)s ELSE %(other)s END, 1, (ARRAY['search', 'read', 'read_group'])[n %% 3 + 1],
           'res.partner', CASE WHEN refused THEN 'refused' ELSE 'ok' END, CASE WHEN refused THEN 'policy' END,
           CASE WHEN refused THEN '[{"model": "crm.lead", "operation": "write", "reaches": []}]'::jsonb END,
           repeat('x', 150)
      FROM generate_series((SELECT count(*) FROM ai_log) + 1, %(rows)s) n, LATERAL (SELECT n %% 50 = 0 AS refused) kind
"""
Action = Callable[[], object]


def workloads(env: Any) -> dict[str, tuple[Action, Action]]:
    """By the ORM and by the gate. A search gives its total, so the ORM counts too."""
    contacts = env["res.partner"]
    last, gate = contacts.search([], order="id desc", limit=1), partial(by_gate, env, model=contacts._name)
    found, misspelt = ([("name", "ilike", name)] for name in (last.name, "Qlient Nowhere"))
    groupby = ["country_id", "is_company"]
    return {
        "search": (
            lambda: (contacts.search_read([], CONTACT, limit=PAGE), contacts.search_count([])),
            partial(gate, "search", fields=CONTACT, limit=PAGE),
        ),
        "search by name": (
            partial(contacts.search_read, found, CONTACT, limit=PAGE),
            partial(gate, "search", domain=found, fields=CONTACT, limit=PAGE),
        ),
        "search in vain": (
            partial(contacts.search_read, misspelt, CONTACT, limit=PAGE),
            partial(gate, "search", domain=misspelt, fields=CONTACT, limit=PAGE),
        ),
        "read": (partial(last.read, CONTACT), partial(gate, "read", ids=last.ids, fields=CONTACT)),
        "read_group": (
            partial(contacts.read_group, [], ["__count"], groupby, lazy=False, limit=PAGE),
            partial(gate, "read_group", groupby=groupby, limit=PAGE),
        ),
        "update": (
            partial(last.write, {"function": "Buyer"}),
            partial(gate, "update_record", ids=last.ids, values={"function": "Buyer"}),
        ),
    }


def lists(env: Any) -> dict[str, Action]:
    """The first page of each list under the AI menu, and of the log under each of its filters."""
    menus = env["ir.ui.menu"].search([("id", "child_of", env.ref("ai_gate.menu_ai_monitoring").sudo().parent_id.id)])
    actions = (menu.action for menu in menus.sudo() if menu.action and menu.action._name == "ir.actions.act_window")
    pages: dict[str, Action] = {}
    for action in (each for each in actions if {"tree", "list"} & set(each.view_mode.split(","))):
        model = env[action.res_model]
        kind = "tree" if "tree" in action.view_mode else "list"
        columns = etree.fromstring(model.get_view(view_type=kind)["arch"]).xpath("field/@name")
        shown: dict[str, Any] = {
            name: {"fields": {"display_name": {}}} if model._fields[name].relational else {} for name in columns
        }
        domains: dict[str, Any] = {action.name: []}
        if model._name == "ai.log":
            for node in etree.fromstring(model.get_view(view_type="search")["arch"]).xpath("//filter[@domain]"):
                domains[f"{action.name}: {node.get('string')}"] = safe_eval(node.get("domain"), {"uid": env.uid})
        for name, domain in domains.items():
            pages[name] = partial(model.web_search_read, domain, shown, limit=PAGE, count_limit=COUNT_LIMIT)
    return pages


def peak_bytes(env: Any, action: Action) -> int:
    tracemalloc.start()
    timed(env, action)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def measured(env: Any, actions: tuple[Action, ...], seconds: float = 0) -> list[tuple[float, int]]:
    """The median seconds and the peak of memory of each, interleaved. The first round warms up."""
    rounds: list[list[float]] = []
    while len(rounds) <= ROUNDS or sum(map(sum, rounds)) < seconds:
        rounds.append([timed(env, action)[0] for action in actions])
    del rounds[0]
    return [(median(each[place] for each in rounds), peak_bytes(env, action)) for place, action in enumerate(actions)]


def main(env: Any, sizes: list[int]) -> list[dict[str, Any]]:
    user, admin = as_new_user(env), as_new_user(env, "watcher", "ai_gate.group_ai_admin")
    wizard = env["ai.pilot.wizard"].with_user(env.ref("base.user_admin"))
    wizard.create({"user_ids": [user.uid]}).action_start()
    found = []
    for size in sizes:
        env.cr.execute(CONTACTS, [size])
        env.cr.execute(LOG, {"rows": size, "user": user.uid, "other": admin.uid})
        _vacuum(env)
        calls = {name: measured(env, pair, SECONDS) for name, pair in workloads(user).items()}
        found.append(
            {"calls": calls, "lists": {name: measured(env, (page,))[0][0] for name, page in lists(admin).items()}}
        )
    return found


def _vacuum(env: Any) -> None:
    """As autovacuum would have by the time a table is this large."""
    env.cr.commit()  # pylint: disable=invalid-commit
    env.cr._cnx.autocommit = True
    env.cr.execute("VACUUM ANALYZE")
    env.cr._cnx.autocommit = False
