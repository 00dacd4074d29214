"""Runs in Odoo's shell: an import beside Odoo's own, its undo, and a large export."""

import tracemalloc
from collections import defaultdict
from functools import partial
from time import perf_counter
from typing import Any

from devkit.inside.timing import GROUPS, as_new_user, timed

ROUNDS = 3
HEADINGS = {
    "Name": "name",
    "Email": "email",
    "Phone": "phone",
    "Street": "street",
    "City": "city",
    "Country": "country_id",
}
COUNTRIES = ("Belgium", "France", "Spain", "Brazil")
EXPORTED = (10_000, 100_000)
FILL = """INSERT INTO res_partner (name, complete_name, email, city, ref, active, type, create_date %s)
          SELECT 'Row ' || n, 'Row ' || n, 'r' || n || '@example.com', 'Ghent', 'bench', true, 'contact', now() %s
            FROM generate_series(1, %%s) n"""


def by_odoo(env: Any, data: bytes) -> None:
    """As its Import button does with the options as they come, which keep no history."""
    wizard = env["base_import.import"].create({"res_model": "res.partner", "file": data, "file_type": "text/csv"})
    options = {"has_headers": True, "quoting": '"', "separator": ",", "encoding": "utf-8"}
    done = wizard.with_context(tracking_disable=True).execute_import([*HEADINGS.values()], [*HEADINGS], options)
    if not done["ids"]:
        raise SystemExit(str(done["messages"]))


def by_gate(env: Any, data: bytes) -> Any:
    file = env["ir.attachment"].create({"name": "contacts.csv", "raw": data})
    outcome = env["ai.gate"].call_tool("import_records", {"attachment_id": file.id, "model": "res.partner"})
    if outcome["status"] != "pending":
        raise SystemExit(str(outcome))
    env.cr.flush()
    env.invalidate_all()
    proposal = env["ai.pending.write"].browse(outcome["write_id"])
    proposal.action_confirm()
    if proposal.state != "applied":
        raise SystemExit(proposal.message)
    return proposal


def set_up(env: Any, rows: int) -> tuple[Any, bytes]:
    env["ai.capability"].search([("code", "in", ("write", "export"))]).enabled = True
    env["ai.policy.rule"].create({"model_id": env["ir.model"]._get_id("res.partner"), "perm_create": "allow"})
    lines = (f"Contact {n},c{n}@example.com,+32 9 {n:06},Street {n},Ghent,{COUNTRIES[n % 4]}" for n in range(rows))
    return as_new_user(env, groups=f"{GROUPS},base.group_allow_export"), "\n".join(
        [",".join(HEADINGS), *lines]
    ).encode()


def export(env: Any, rows: int) -> None:
    fields = ["name", "email", "city", "country_id", "create_date", "color"]
    search = {"model": "res.partner", "domain": [["ref", "=", "bench"]], "fields": fields, "limit": rows}
    outcome = env["ai.gate"].call_tool("export_records", search)
    if outcome.get("result", {}).get("total") != rows:
        raise SystemExit(str(outcome))


def main(env: Any, rows: int) -> dict[str, Any]:
    env, data = set_up(env, rows)
    seconds: dict[str, list[float]] = defaultdict(list)
    for round_ in range(ROUNDS):
        for name, action in (("odoo", by_odoo), ("gate", by_gate))[:: 1 if round_ % 2 else -1]:
            seconds[name].append(timed(env, partial(action, env, data))[0])
            # Or each round would find the rows of the last ones, dead, in its tables.
            env.cr.execute("ANALYZE res_partner")
    proposal, started = by_gate(env, data), perf_counter()
    proposal.action_undo()
    seconds["undo"].append(perf_counter() - started)
    left = env["res.partner"].search_count([("email", "=like", "c%@example.com"), ("city", "=", "Ghent")])

    required = "autopost_bills" in env["res.partner"]._fields
    env.cr.execute(FILL % ((", autopost_bills", ", 'ask'") if required else ("", "")), [max(EXPORTED)])
    env.cr.execute("ANALYZE res_partner")
    seconds["export"].append(timed(env, partial(export, env, max(EXPORTED)))[0])
    peaks = []
    for count in EXPORTED:
        tracemalloc.start()
        timed(env, partial(export, env, count))
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    env.cr.rollback()
    return {"seconds": seconds, "left": left, "peaks": peaks}
