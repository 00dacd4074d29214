"""Runs in Odoo's shell: the demo's users, the pilot's rights, and the provider."""

from typing import Any

# The module part of the external ids of what the demo makes.
OWNER = "__demo__"
WRITABLE = ("res.partner", "sale.order", "sale.order.line")
USER_GROUPS = ("ai_gate.group_ai_user", "base.group_partner_manager", "sales_team.group_sale_salesman_all_leads")


def main(env: Any, provider: dict[str, Any] | None = None, run_seconds: int | None = None) -> None:
    """Users and rights are made once, so that what an admin changes in the demo stays."""
    if "ai.gate" not in env:
        raise SystemExit("The addon was uninstalled from this database. Use --reset.")
    if not env["ir.model.data"].search_count([("module", "=", OWNER), ("name", "=", "ai_writers")]):
        writers = _keep(env, "ai_writers", env["res.groups"].create({"name": "AI Writers"}))
        _add_user(env, "user", "AI User", [])
        _add_user(env, "pilot", "Pilot User", writers.ids)
        _start_pilot(env, writers)
        _skip_onboarding(env)
    _set_provider(env, provider)
    if run_seconds and not env["ir.config_parameter"].get_param("ai_gate.run_seconds"):
        env["ir.config_parameter"].set_param("ai_gate.run_seconds", run_seconds)


def _add_user(env: Any, login: str, name: str, more_groups: list[int]) -> None:
    users = env["res.users"].with_context(no_reset_password=True)
    groups = [group.id for xml_id in USER_GROUPS if (group := env.ref(xml_id, raise_if_not_found=False))]
    orders = env.ref("sale.action_orders", raise_if_not_found=False)
    users.create(
        {
            "name": name,
            "login": login,
            "password": login,
            "email": f"{login}@example.com",
            "action_id": orders.id if orders else False,
            "group_ids" if "group_ids" in users._fields else "groups_id": [(6, 0, groups + more_groups)],
        }
    )


def _start_pilot(env: Any, writers: Any) -> None:
    env.ref("ai_gate.capability_write").write({"enabled": True, "group_ids": [(6, 0, writers.ids)]})
    rules = [{"model_id": env["ir.model"]._get_id(model), "perm_create": "allow"} for model in WRITABLE if model in env]
    if "sale.order" in env:
        lines = env["ir.model.fields"]._get("sale.order", "order_line")
        rules.append({"model_id": lines.model_id.id, "field_id": lines.id})
    env["ai.policy.rule"].create([{**rule, "group_id": writers.id, "perm_write": "allow"} for rule in rules])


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
