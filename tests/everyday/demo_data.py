"""The records that the requests are about, as the user who asks sees them."""

from odoo import Command

from ...prompting.files import describe, listed
from .requests import LEAD, OPPORTUNITY, ORDER, PRODUCT, present


class DemoData:
    def __init__(self, env, admin):
        self.env = env
        self.wood, self.deco, self.gemini, self.mat, self.azure, self.lumber = (
            env.ref(f"base.res_partner_{number}") for number in (1, 2, 3, 4, 12, 18)
        )
        self.seller = env.ref("base.user_demo")
        self.stages = [env.ref(f"crm.stage_lead{number}") for number in (1, 2, 3, 4)]
        self.desk, self.lamp = (env.ref(f"product.product_{key}") for key in ("product_3", "delivery_02"))
        self.to_invoice = self._add_orders(admin)
        self.opportunities = self.named_once(
            OPPORTUNITY, ("expected_revenue", ">", 0), ("stage_id", "in", [stage.id for stage in self.stages[:2]])
        )

    def _add_orders(self, admin):
        """Which of the demo's own orders can be invoiced depends on the apps that are installed."""
        values = {"name": "Assembly Hour", "type": "service", "invoice_policy": "order", "list_price": 55}
        service = admin[PRODUCT].create(values)
        line = Command.create({"product_id": service.id, "product_uom_qty": 3})
        orders = admin[ORDER].create([{"partner_id": each.id, "order_line": [line]} for each in (self.wood, self.deco)])
        orders.action_confirm()
        return orders.with_env(self.env)

    def named_once(self, *domain):
        """The leads whose name is no part of another's, so that a request can mean only one."""
        leads = self.env[LEAD]
        names = [name.casefold() for name in leads.with_context(active_test=False).search([]).mapped("name")]
        found = leads.search(list(domain), order="id")
        return found.filtered(lambda lead: sum(lead.name.casefold() in name for name in names) == 1)

    def orders(self, *domain):
        return present(self.env[ORDER].search(list(domain), order="id"))

    def page(self, record):
        """The background of a request that is made beside this record."""
        return present(self.env["ai.gate"]._describe_page({"model": record._name, "res_id": record.id}))

    def file(self, name, *lines):
        """The id of a new file of the user's, and the background of a request that comes with it."""
        attachment = self.env["ir.attachment"].create({"name": name, "raw": "\n".join([*lines, ""]).encode()})
        return attachment.id, describe(listed(attachment))
