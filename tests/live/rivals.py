"""The MCP endpoint beside two other MCP servers for Odoo: one client, one Odoo, one user, the same rows and fields."""

from statistics import median

from devkit import venvs
from devkit.bench.figures import figure
from devkit.console import DevkitError, run_script
from devkit.instance import DATABASE

from .harness import serving
from .peer import ask_peer

ROUNDS = 100
WARM_UP = 10
OURS = "ai_gate"
#: Of the faster rival's.
MOST_TIME = 0.75
#: For Odoo's shell. It gives a key, what the calls take, and texts that each row's result must hold.
SET_UP = """
from devkit.inside.bench_reads import CONTACT, ORDER, add_contacts

def main(env):
    add_contacts(env)
    env["ir.config_parameter"].set_param("ai_gate.mcp_server", "True")
    env["ir.config_parameter"].set_param("ai_gate.calls_per_minute", "100000")
    env = env(user=env["res.users"].search([("login", "=", "user")]))
    order, contacts = env["sale.order"].search([], limit=1), env["res.partner"].search([], limit=80)
    described = env["ai.gate"].call_tool("get_fields", {"model": "sale.order"})["result"]["fields"]
    expected = {
        "search": [name for name in contacts.mapped("name") if name and name.isascii()],
        "read": [order.name, order.partner_id.name, *ORDER],
        "read_group": env["sale.order"].search([]).partner_id.mapped("name"),
        "get_fields": list(described),
    }
    return env["ai.mcp.endpoint"]._new_key("Bench"), order.id, CONTACT, ORDER, expected
"""


def servers(odoo, key, order_id, contact_fields, order_fields, described):
    search = {"model": "res.partner", "fields": contact_fields, "limit": 80}
    orders, groupby, sums = {"model": "sale.order"}, ["partner_id", "date_order:month"], ["amount_total:sum"]
    one = {**orders, "record_id": order_id, "fields": order_fields}
    account = {"ODOO_URL": odoo.url, "ODOO_DB": DATABASE, "ODOO_PASSWORD": "user", "ODOO_MCP_LOG_LEVEL": "ERROR"}

    def rival(name, **env):
        return {"command": str(venvs.for_peers(name).with_name(name)), "env": {**account, **env}}

    return {
        OURS: {
            "url": f"{odoo.url}/ai_gate/mcp",
            "key": key,
            "calls": {
                "search": ("search", search),
                "read": ("read", {**orders, "ids": [order_id], "fields": order_fields}),
                "read_group": ("read_group", {**orders, "groupby": groupby, "aggregates": sums}),
                "get_fields": ("get_fields", orders),
            },
        },
        "odoo-mcp": {
            **rival("odoo-mcp", ODOO_USERNAME="user"),
            "calls": {
                "search": ("search_records", search),
                "read": ("read_record", one),
                "read_group": ("aggregate_records", {**orders, "group_by": groupby, "measures": sums}),
                "get_fields": ("get_model_fields", {**orders, "field_names": described}),
            },
        },
        "mcp-server-odoo": {
            # The mode that needs no module of its own in Odoo.
            **rival("mcp-server-odoo", ODOO_USER="user", ODOO_YOLO="read"),
            "calls": {
                "search": ("search_records", search),
                "read": ("get_record", one),
                "read_group": ("aggregate_records", {**orders, "groupby": groupby, "aggregates": sums}),
                "get_fields": ("get_fields", {**orders, "field_names": described}),
            },
        },
    }


def main():
    with serving("rivals", "full", workers=2) as odoo:
        *given, expected = odoo.instance.shell(SET_UP)
        job = {"servers": servers(odoo, *given, expected["get_fields"]), "rounds": WARM_UP + ROUNDS}
        found = ask_peer("peers", "mcp_timer.py", job)
    figure(", ".join(found), "")
    met = []
    for row, texts in expected.items():
        for name, rows in found.items():
            if lacking := [text for text in texts if text not in rows[row]["text"]]:
                raise DevkitError(f"{name}'s {row} lacks {lacking}: {rows[row]['text'][:500]}")
        times = [round(median(rows[row]["seconds"][WARM_UP:]) * 1000, 1) for rows in found.values()]
        sizes = [len(rows[row]["text"].encode()) for rows in found.values()]
        for unit, (ours, *theirs), most in (("ms", times, MOST_TIME), ("bytes of text", sizes, 1)):
            what, ratio = f"{row}, {unit}: {ours}, {', '.join(map(str, theirs))}", ours / min(theirs)
            met.append(figure(what, f"{ratio:.2f}", f"at most {most}", ratio <= most))
    return 0 if all(met) else 1


if __name__ == "__main__":
    run_script(main)
