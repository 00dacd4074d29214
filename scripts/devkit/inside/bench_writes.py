"""Runs in Odoo's shell: timings of writes, interleaved, each from an empty record cache and rolled back."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext
from typing import Any

from odoo.tests import new_test_user

ROUNDS = 60
WARM_UP = 5
GROUPS = "ai_gate.group_ai_user,base.group_partner_manager,sales_team.group_sale_salesman_all_leads"


@contextmanager
def unhooked(env: Any) -> Iterator[None]:
    """Take out all that the addon puts in the way of ordinary writes."""
    extended = ("base", "ir_attachment", "ir_property", "mail_activity", "mail_mail", "mail_thread")
    modules = {f"odoo.addons.ai_gate.models.{name}" for name in extended}
    classes = {each for model in env.values() for each in type(model).__mro__ if each.__module__ in modules}
    hooks = [
        (each, name, hook)
        for each in classes
        for name, hook in vars(each).items()
        if getattr(hook, "__module__", None) in modules and hasattr(hook, "__code__")
    ]
    for each, name, _hook in hooks:
        delattr(each, name)
    try:
        yield
    finally:
        for each, name, hook in hooks:
            setattr(each, name, hook)


def workloads(env: Any) -> dict[str, Callable[[], None]]:
    user = new_test_user(env(context={"no_reset_password": True}), "bencher", GROUPS, email="bencher@example.com")
    env["ai.pilot.wizard"].with_user(env.ref("base.user_admin")).create(
        {"user_ids": user.ids, "quotations": True}
    ).action_start()
    env = env(user=user, context={"lang": "en_US", "tz": "UTC", "allowed_company_ids": user.company_id.ids})
    customer = env["res.partner"].search([("is_company", "=", True), ("child_ids", "!=", False)], limit=1)
    products = env["product.product"].search([("sale_ok", "=", True), ("list_price", ">", 0)], limit=2)
    lines = [{"product_id": id_, "product_uom_qty": 2} for id_ in products.ids]

    def plain() -> None:
        env["sale.order"].create({"partner_id": customer.id, "order_line": [(0, 0, {**line}) for line in lines]})

    def gate() -> None:
        values = {"partner_id": customer.id, "order_line": lines}
        outcome = env["ai.gate"].call_tool("create_record", {"model": "sale.order", "values": values})
        # Confirming is a second request.
        env.cr.flush()
        env.invalidate_all()
        proposal = env["ai.pending.write"].browse(outcome["write_id"])
        proposal.action_confirm()
        if proposal.state != "applied":
            raise SystemExit(proposal.message)

    def ordinary() -> None:
        plain()
        contact = env["res.partner"].create({"name": "Bench"})
        contact.write({"city": "Ghent"})
        env["crm.lead"].create({"name": "Bench"}).write({"expected_revenue": 5})
        contact.unlink()

    return {"plain": plain, "gate": gate, "hooked": ordinary, "unhooked": ordinary}


def main(env: Any) -> dict[str, Any]:
    work = list(workloads(env).items())
    seconds, queries = defaultdict(list), {}
    for round_ in range(WARM_UP + ROUNDS):
        for name, action in work[:: 1 if round_ % 2 else -1]:
            with unhooked(env) if name == "unhooked" else nullcontext():
                # Changing a class empties Python's method caches, so the first run is not the one that counts.
                for _run in range(2):
                    with closing(env.cr.savepoint()):
                        env.invalidate_all()
                        started, count = time.perf_counter(), env.cr.sql_log_count
                        action()
                        env.cr.flush()
                        elapsed, queries[name] = time.perf_counter() - started, env.cr.sql_log_count - count
            if round_ >= WARM_UP:
                seconds[name].append(elapsed)
    env.cr.rollback()
    return {"seconds": seconds, "queries": queries}
