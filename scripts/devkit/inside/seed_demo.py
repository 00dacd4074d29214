"""Runs in Odoo's shell: the demo's users, the pilot's rights, an agent, and the provider."""

from datetime import date, datetime, time, timedelta
from typing import Any

# The module part of the external ids of what the demo makes.
OWNER = "__demo__"
USER_GROUPS = ("ai_gate.group_ai_user", "base.group_partner_manager", "sales_team.group_sale_salesman_all_leads")
FIND_LEADS = (
    'Search crm.lead for the opportunities (type = "opportunity") whose stage_id is "New". '
    "Queue their ids with queue_work_items."
)
RATE_LEAD = (
    'Read its expected_revenue and priority. The right priority is "3" from 20,000, "2" from 10,000, else "1". '
    "If it has another, set the right one with update_record."
)


def main(env: Any, provider: dict[str, Any] | None = None, run_seconds: int | None = None) -> None:
    """Users and rights are made once, so that what an admin changes in the demo stays."""
    if "ai.gate" not in env:
        raise SystemExit("The addon was uninstalled from this database. Use --reset.")
    if not env["ir.model.data"].search_count([("module", "=", OWNER), ("name", "=", "ai_writers")]):
        _add_user(env, "user", "AI User")
        _start_pilot(env, _add_user(env, "pilot", "Pilot User"))
        _skip_onboarding(env)
    if "crm.lead" in env and not env.ref(f"{OWNER}.triage_group", raise_if_not_found=False):
        _add_lead_triage(env)
    _set_provider(env, provider)
    if run_seconds and not env["ir.config_parameter"].get_param("ai_gate.run_seconds"):
        env["ir.config_parameter"].set_param("ai_gate.run_seconds", run_seconds)


def _add_user(env: Any, login: str, name: str) -> Any:
    users = env["res.users"].with_context(no_reset_password=True)
    groups = [group.id for xml_id in USER_GROUPS if (group := env.ref(xml_id, raise_if_not_found=False))]
    orders = env.ref("sale.action_orders", raise_if_not_found=False)
    return users.create(
        {
            "name": name,
            "login": login,
            "password": login,
            "email": f"{login}@example.com",
            "action_id": orders.id if orders else False,
            "group_ids" if "group_ids" in users._fields else "groups_id": [(6, 0, groups)],
        }
    )


def _start_pilot(env: Any, user: Any) -> None:
    roles = env.ref("ai_gate.role_contacts") | env.ref("ai_gate.role_sales")
    pilots = env["ai.pilot"].with_user(env.ref("base.user_admin"))
    pilot = pilots.create({"name": "Sales Desk", "user_ids": user.ids, "role_ids": roles.ids})
    pilot.action_start()
    _keep(env, "ai_writers", pilot.group_id)


def _add_lead_triage(env: Any) -> None:
    """An agent that may change open leads, with a task whose schedule is off."""
    admin, write = env.ref("base.user_admin"), env.ref("ai_gate.capability_write")
    group = _keep(env, "triage_group", env["res.groups"].create({"name": "AI Lead Triage"}))
    write.group_ids |= group
    leads = env["ir.model"]._get_id("crm.lead")
    env["ai.policy.rule"].create({"model_id": leads, "group_id": group.id, "perm_write": "allow"})
    capabilities = write | env.ref("ai_gate.capability_read")
    agent = env["ai.agent"].create({"name": "Lead Triage", "sequence": 20, "capability_ids": capabilities.ids})
    groups = group | env.ref("sales_team.group_sale_salesman_all_leads")
    env["ai.agent.account"].create(
        {"agent_id": agent.id, "supervisor_id": admin.id, "group_ids": groups.ids}
    ).action_create()
    audience = {"agent_id": agent.id, "user_ids": admin.ids}
    env["ai.channel.rule"].create([{**audience, "channel": each} for each in ("discuss", "mention", "activity")])
    monday = datetime.combine(date.today() + timedelta(days=7 - date.today().weekday()), time(7))
    values = {"name": "Triage new leads", "agent_id": agent.id, "interval_type": "weekdays", "next_run": monday}
    task = env["ai.task"].create({**values, "instruction": FIND_LEADS, "item_instruction": RATE_LEAD})
    values = {"name": "Triage with AI", "model_id": leads, "binding_model_id": leads}
    env["ir.actions.server"].create({**values, "state": "ai_gate_queue", "ai_task_id": task.id})


def _skip_onboarding(env: Any) -> None:
    """OdooBot's greeting would open over the assistant, and pass for it."""
    users = env["res.users"].search([("share", "=", False)])
    users.write({name: value for name, value in [("odoobot_state", "disabled")] if name in users._fields})


def _set_provider(env: Any, values: dict[str, Any] | None) -> None:
    """The demo's own provider follows the command line; others are left alone."""
    provider = env.ref(f"{OWNER}.provider", raise_if_not_found=False)
    if not values:
        if provider:
            provider.active = False
        return
    providers = env["ai.provider"]
    optional = ["base_url", "key_name", "notice", "timeout", "max_tokens"]
    values = {**dict.fromkeys(optional, False), **providers.default_get(optional), **values, "active": True}
    if provider:
        provider.write(values)
    else:
        _keep(env, "provider", providers.create(values))


def _keep(env: Any, name: str, record: Any) -> Any:
    env["ir.model.data"]._update_xmlids([{"xml_id": f"{OWNER}.{name}", "record": record, "noupdate": True}])
    return record
