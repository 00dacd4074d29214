"""Runs in Odoo's shell: timings of reads by the ORM and by the gate, interleaved, each from an empty record cache."""

import itertools
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any

from devkit.inside.timing import as_new_user, by_gate, timed

ROUNDS = 200
WARM_UP = 5
RULES = 1_000
CONTACT = ["name", "email", "phone", "city", "country_id", "is_company"]
ORDER = [
    *("name", "state", "date_order", "validity_date", "partner_id", "partner_invoice_id", "partner_shipping_id"),
    *("user_id", "team_id", "company_id", "currency_id", "order_line", "amount_untaxed", "amount_tax", "amount_total"),
]


def add_contacts(env: Any) -> None:
    countries = env["res.country"].search([], limit=80)
    env["res.partner"].create(
        [{"name": f"Client {each.id}", "email": "client@example.com", "country_id": each.id} for each in countries]
    )


def workloads(env: Any) -> dict[tuple[str, str], Callable[[], Any]]:
    add_contacts(env)
    env = as_new_user(env)
    order, orders = env["sale.order"].search([], limit=1), env["sale.order"]
    contact = env["res.partner"].search([("country_id", "!=", False)], limit=1)
    groupby, sums = ["partner_id", "date_order:month"], ["amount_total:sum"]
    gate = partial(by_gate, env)
    return {
        ("search", "orm"): partial(env["res.partner"].search_read, [], CONTACT, limit=80),
        ("search", "gate"): partial(gate, "search", model="res.partner", fields=CONTACT, limit=80),
        ("search of 8", "gate"): partial(gate, "search", model="res.partner", fields=CONTACT, limit=8),
        ("read", "orm"): partial(order.read, ORDER),
        ("read", "gate"): partial(gate, "read", model="sale.order", ids=order.ids, fields=ORDER),
        ("one contact", "orm"): partial(contact.read, CONTACT),
        ("one contact", "gate"): partial(gate, "read", model="res.partner", ids=contact.ids, fields=CONTACT),
        ("read_group", "orm"): partial(orders.read_group, [], sums, groupby, lazy=False),
        ("read_group", "gate"): partial(gate, "read_group", model="sale.order", groupby=groupby, aggregates=sums),
    }


def add_rules(env: Any) -> None:
    """On the fields of everyday models. Every tenth denies reading a text that no workload uses."""
    apps = ("res.partner", "sale.order", "crm.lead", "product.template", "account.move", "project.task", "stock.move")
    names = [*apps, "sale.order.line", "account.move.line", "purchase.order", "stock.picking", "hr.employee"]
    fields = env["ir.model.fields"].search([("model", "in", names), ("name", "not in", [*CONTACT, *ORDER])])
    editable = fields.filtered(lambda field: field.store and not env[field.model]._fields[field.name].compute)
    texts = editable.filtered(lambda field: field.name in ("ref", "vat", "website", "origin", "identification_id"))
    rules = [
        {"model_id": field.model_id.id, "field_id": field.id, permission: "deny"}
        for chosen, permission, count in ((texts, "perm_read", RULES // 10), (editable, "perm_write", RULES * 9 // 10))
        for field in itertools.islice(itertools.cycle(chosen), count)
    ]
    env["ai.policy.rule"].create(rules)


def main(env: Any) -> dict[str, Any]:
    work = workloads(env)
    add_rules(env)
    env.cr.flush()
    # Each state of the policy has a revision of its own, so that both stay cached.
    switch = """UPDATE ai_policy_rule SET active = %(on)s;
                UPDATE ir_config_parameter SET value = %(on)s::text WHERE key = 'ai_gate.revision'"""
    seconds, queries = defaultdict(list), {}
    for round_ in range(WARM_UP + ROUNDS):
        for rules in (False, True)[:: 1 if round_ % 2 else -1]:
            env.cr.execute(switch, {"on": rules})
            for (name, way), action in list(work.items())[:: 1 if round_ % 4 < 2 else -1]:
                key = f"{name}, {way}" + (", rules" if rules else "")
                elapsed, queries[key] = timed(env, action)
                if round_ >= WARM_UP:
                    seconds[key].append(elapsed)
    env.cr.rollback()
    return {"seconds": seconds, "queries": queries}
