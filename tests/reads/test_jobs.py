"""Twelve everyday jobs, as the fewest tool calls that do them, checked against the ORM."""

from collections import Counter
from datetime import timedelta

from odoo import fields
from odoo.tests import tagged

from ..support.trade_kit import TradeCase

MOST_CALLS = 16


def where(*conditions):
    return [dict(zip(("field", "op", "value"), each, strict=True)) for each in conditions]


@tagged("post_install", "-at_install")
class TestJobs(TradeCase):
    def totals(self, records, key, value):
        totals = Counter()
        for record in records:
            totals[key(record)] += record[value]
        return {each: round(total, 2) for each, total in totals.items()}

    def test_twelve_jobs(self):
        self.allow_quotations()
        self.allow("crm.lead")
        self.allow_action("sale.order", "action_confirm")
        orm, today = self.env(user=self.writer), fields.Date.today()
        self.env["product.product"].create({"name": "Zq Ink", "list_price": 4, "taxes_id": False})
        tag = self.env["crm.tag"].create({"name": "Zq Fair"})
        leads = self.env["crm.lead"].create(
            [{"name": f"Fair {n}", "user_id": False, "tag_ids": tag.ids[: n < 2]} for n in range(30)]
        )

        # Overdue invoices by customer.
        overdue = where(
            ("move_type", "=", "Customer Invoice"),
            ("state", "=", "posted"),
            ("payment_state", "in", ["not_paid", "partial"]),
            ("invoice_date_due", "<", "today"),
        )
        groups = self.result(
            "read_group",
            model="account.move",
            filters=overdue,
            groupby="partner_id",
            aggregates="amount_residual_signed:sum",
        )["groups"]
        invoices = orm["account.move"].search([("move_type", "=", "out_invoice"), ("state", "=", "posted")])
        late = invoices.filtered(lambda each: each.amount_residual and each.invoice_date_due < today)
        self.assertTrue(late)
        self.assertEqual(
            {each["partner_id"][0]: round(each["amount_residual_signed:sum"], 2) for each in groups},
            self.totals(late, lambda each: each.partner_id.id, "amount_residual_signed"),
        )

        # Confirmed sales by salesperson and month.
        sold = where(("state", "=", "Sales Order"))
        groups = self.result(
            "read_group",
            model="sale.order",
            filters=sold,
            groupby=["user_id", "date_order:month"],
            aggregates=["amount_untaxed:sum"],
        )["groups"]
        orders = orm["sale.order"].search([("state", "=", "sale")])
        self.assertEqual(
            {
                (each["user_id"] and each["user_id"][0], each["date_order:month"], each["currency_id"][0]): round(
                    each["amount_untaxed:sum"], 2
                )
                for each in groups
            },
            self.totals(
                orders,
                lambda each: (each.user_id.id, f"{each.date_order:%Y-%m}", each.currency_id.id),
                "amount_untaxed",
            ),
        )

        # Top five products.
        measure = "product_uom_qty:sum"
        groups = self.result(
            "read_group",
            model="sale.order.line",
            filters=sold,
            groupby="product_id",
            aggregates=measure,
            order=f"{measure} desc",
            limit=5,
        )["groups"]
        quantities = self.totals(orders.order_line, lambda each: each.product_id.id, "product_uom_qty")
        self.assertEqual(
            [quantities[each["product_id"][0]] for each in groups], sorted(quantities.values(), reverse=True)[:5]
        )

        # My open opportunities.
        self.lead.type = "opportunity"
        mine = where(("user_id", "=", self.writer.id), ("type", "=", "opportunity"), ("stage_id.is_won", "=", "false"))
        self.assertEqual(
            [row["id"] for row in self.result("search", model="crm.lead", filters=mine)["records"]], self.lead.ids
        )

        # A misspelt customer.
        found = self.result("search", model="res.partner", filters=where(("name", "ilike", "Quil and Inc")))
        self.assertIn(f"[{self.customer.id}, 'Quill & Ink']", found["notes"][0])

        # A two-line quotation; change a quantity; confirm it.
        lines = [{"product_id": "Zq Nib", "product_uom_qty": 2}, {"product_id": "Zq Ink", "product_uom_qty": 3}]
        order = self.made(self.create("sale.order", partner_id="Quill & Ink", order_line=lines))
        self.assertEqual(order.amount_total, 32)
        (line,) = self.result(
            "search", model="sale.order.line", filters=where(("order_id", "=", order.id), ("product_id", "=", "Zq Ink"))
        )["records"]
        self.confirm(self.call("update_record", model="sale.order.line", id=line["id"], values={"product_uom_qty": 5}))
        self.assertEqual(order.amount_total, 40)
        (action,) = self.result("list_allowed_actions", model="sale.order")["actions"]
        self.confirm(self.call("call_action", **action, id=order.id))
        self.assertEqual(order.state, "sale")

        # Log a note; schedule a follow-up.
        self.confirm(self.call("post_note", model="sale.order", id=order.id, body="Agreed by phone"))
        self.assertIn("<p>Agreed by phone</p>", order.message_ids.mapped("body"))
        self.confirm(
            self.call("schedule_activity", model="sale.order", id=order.id, summary="Follow up", date="in 7 days")
        )
        self.assertEqual(order.activity_ids.date_deadline, today + timedelta(days=7))

        # Tag 30 leads; undo that.
        found = self.result("search", model="crm.lead", filters=where(("name", "=like", "Fair %")), fields=["id"])
        ids = [row["id"] for row in found["records"]]
        tagging = self.confirm(
            self.call("update_record", model="crm.lead", ids=ids, values={"tag_ids": {"add": ["Zq Fair"]}})
        )
        self.assertEqual(leads.filtered("tag_ids"), leads)
        tagging.action_undo()
        self.assertEqual(leads.filtered("tag_ids"), leads[:2])

        # Each confirmation has a row in the log too, and undoing is a click that counts as a call.
        calls = self.env["ai.log"].search_count([]) - self.env["ai.pending.write"].search_count([]) + 1
        self.assertLessEqual(calls, MOST_CALLS)
