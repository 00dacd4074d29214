"""Runs in Odoo's shell: timings of batches, interleaved, each from an empty record cache and rolled back."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any

from devkit.inside.timing import GROUPS, as_new_user, timed

ROUNDS = 15
SIZES = (50, 200)


def confirmed(env: Any, tool: str, **arguments: Any) -> None:
    outcome = env["ai.gate"].call_tool(tool, arguments)
    if outcome["status"] != "pending":
        raise SystemExit(str(outcome))
    # Confirming is a second request.
    env.cr.flush()
    env.invalidate_all()
    proposal = env["ai.pending.write"].browse(outcome["write_id"])
    proposal.action_confirm()
    if proposal.state != "applied":
        raise SystemExit(proposal.message)


def raise_prices(products: Any) -> None:
    for product in products:
        product.list_price *= 1.04


def workloads(env: Any) -> dict[str, Callable[[], object]]:
    env.ref("ai_gate.capability_write").enabled = True
    opened = map(env["ir.model"]._get_id, ("res.partner", "product.template"))
    env["ai.policy.rule"].create([{"model_id": id_, "perm_write": "allow", "perm_create": "allow"} for id_ in opened])
    managers = [name for name in ("product.group_product_manager",) if env.ref(name, raise_if_not_found=False)]
    ids = env["product.template"].create([{"name": f"P{n}", "list_price": 10 + n} for n in range(max(SIZES))]).ids
    env = as_new_user(env, groups=",".join([GROUPS, "sales_team.group_sale_manager", *managers]))
    work: dict[str, Callable[[], object]] = {}
    for size in SIZES:
        rows = [{"name": f"Contact {n}", "email": f"c{n}@example.com", "city": "Ghent"} for n in range(size)]
        prices = {"model": "product.template", "ids": ids[:size], "values": {"list_price": {"percent": 4}}}
        work |= {
            f"contacts {size} orm": partial(lambda own: env["res.partner"].create([{**row} for row in own]), rows),
            f"contacts {size} gate": partial(confirmed, env, "create_record", model="res.partner", values=rows),
            f"prices {size} orm": partial(raise_prices, env["product.template"].browse(ids[:size])),
            f"prices {size} gate": partial(confirmed, env, "update_record", **prices),
        }
    return work


def main(env: Any) -> dict[str, Any]:
    work = list(workloads(env).items())
    seconds, queries = defaultdict(list), {}
    for round_ in range(1 + ROUNDS):
        for name, action in work[:: 1 if round_ % 2 else -1]:
            elapsed, queries[name] = timed(env, action)
            if round_:
                seconds[name].append(elapsed)
    env.cr.rollback()
    return {"seconds": seconds, "queries": queries}
