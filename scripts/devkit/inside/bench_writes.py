"""Runs in Odoo's shell: timings of writes, interleaved, each from an empty record cache and rolled back."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext
from copy import deepcopy
from typing import Any
from unittest.mock import patch

from odoo.tests import Form

from devkit.inside.timing import as_new_user, timed

ROUNDS = 60
WARM_UP = 5


@contextmanager
def unhooked(env: Any) -> Iterator[None]:
    """Take out all that the addon puts in the way of ordinary writes."""
    extended = ("base", "base_watching", "ir_attachment", "ir_property", "mail_activity", "mail_mail", "mail_thread")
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


def form_calls(env: Any, customer: Any, products: Any) -> Callable[[], None]:
    """Enter the quotation with Odoo's `Form` once, and give what repeats its requests without the helper's own work."""
    requests: list[tuple[Any, str, Any]] = []

    def recording(model: str, method: str) -> Any:
        def record(records: Any, *arguments: Any) -> Any:
            requests.append((records, method, deepcopy(arguments)))
            return real(records, *arguments)

        real = getattr(env.registry[model], method)
        return patch.object(env.registry[model], method, record)

    with (
        closing(env.cr.savepoint()),
        recording("sale.order", "onchange"),
        recording("sale.order.line", "onchange"),
        recording("sale.order", "web_save"),
        Form(env["sale.order"]) as form,
    ):
        form.partner_id = customer
        for product in products:
            with form.order_line.new() as line:
                line.product_id, line.product_uom_qty = product, 2

    def repeat() -> None:
        for records, method, arguments in requests:
            # Odoo takes some values out of what it is sent.
            getattr(records, method)(deepcopy(arguments[0]), *arguments[1:])
            env.cr.flush()
            env.clear()

    return repeat


def workloads(env: Any) -> dict[str, Callable[[], None]]:
    wizard = env["ai.pilot.wizard"].with_user(env.ref("base.user_admin"))
    env = as_new_user(env)
    wizard.create({"user_ids": [env.uid], "quotations": True}).action_start()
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

    form = form_calls(env, customer, products)
    return {"plain": plain, "form": form, "gate": gate, "hooked": ordinary, "unhooked": ordinary}


def main(env: Any) -> dict[str, Any]:
    work = list(workloads(env).items())
    seconds, queries = defaultdict(list), {}
    for round_ in range(WARM_UP + ROUNDS):
        for name, action in work[:: 1 if round_ % 2 else -1]:
            with unhooked(env) if name == "unhooked" else nullcontext():
                # Changing a class empties Python's method caches, so the first run is not the one that counts.
                for _run in range(2):
                    elapsed, queries[name] = timed(env, action)
            if round_ >= WARM_UP:
                seconds[name].append(elapsed)
    env.cr.rollback()
    return {"seconds": seconds, "queries": queries}
