"""Runs in Odoo's shell: the demo's users, the pilot's rights, and the provider."""

from typing import Any

# The module part of the external ids of what the demo makes.
OWNER = "__demo__"
USER_GROUPS = ("ai_gate.group_ai_user", "base.group_partner_manager", "sales_team.group_sale_salesman_all_leads")


def main(env: Any, provider: dict[str, Any] | None = None, run_seconds: int | None = None) -> None:
    """Users and rights are made once, so that what an admin changes in the demo stays."""
    if "ai.gate" not in env:
        raise SystemExit("The addon was uninstalled from this database. Use --reset.")
    if not env["ir.model.data"].search_count([("module", "=", OWNER), ("name", "=", "ai_writers")]):
        _add_user(env, "user", "AI User")
        _start_pilot(env, _add_user(env, "pilot", "Pilot User"))
        _skip_onboarding(env)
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


def _start_pilot(env: Any, pilot: Any) -> None:
    wizard = env["ai.pilot.wizard"].with_user(env.ref("base.user_admin"))
    wizard.create({"user_ids": pilot.ids, "contacts": True, "quotations": True}).action_start()
    _keep(env, "ai_writers", env.ref("ai_gate.capability_write").group_ids)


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
