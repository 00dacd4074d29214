"""What the benchmarks in Odoo's shell share."""

import time
from collections.abc import Callable
from contextlib import closing
from typing import Any

from odoo.tests import new_test_user

GROUPS = "ai_gate.group_ai_user,base.group_partner_manager,sales_team.group_sale_salesman_all_leads"


def as_new_user(env: Any, login: str = "bencher", groups: str = GROUPS) -> Any:
    """The environment of a salesperson, as the web client's requests have it."""
    user = new_test_user(env(context={"no_reset_password": True}), login, groups, email="bencher@example.com")
    return env(user=user, context={"lang": "en_US", "tz": "UTC", "allowed_company_ids": user.company_id.ids})


def timed(env: Any, action: Callable[[], object]) -> tuple[float, int]:
    """The seconds and the queries that it takes from an empty record cache. It is rolled back."""
    with closing(env.cr.savepoint()):
        env.invalidate_all()
        started, count = time.perf_counter(), env.cr.sql_log_count
        action()
        env.cr.flush()
        return time.perf_counter() - started, env.cr.sql_log_count - count


def by_gate(env: Any, tool: str, **arguments: Any) -> None:
    if (outcome := env["ai.gate"].call_tool(tool, arguments))["status"] not in ("ok", "pending"):
        raise SystemExit(str(outcome))
