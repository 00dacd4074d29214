"""A customer, a product and an order to try writes on."""

from ..common import AiCase


class TradeCase(AiCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.customer = cls.env["res.partner"].create(
            {"name": "Quill & Ink", "email": "quill@example.com", "city": "Ghent"}
        )
        stocked = {"is_storable": True} if "is_storable" in cls.env["product.product"] else {"detailed_type": "product"}
        cls.product = cls.env["product.product"].create(
            {"name": "Zq Nib", "list_price": 10, "taxes_id": False, **stocked}
        )
        cls.lead = cls.env["crm.lead"].create({"name": "Nibs", "partner_id": cls.customer.id, "user_id": cls.writer.id})
        line = {"product_id": cls.product.id, "product_uom_qty": 2}
        cls.order = cls.env["sale.order"].create(
            {"partner_id": cls.customer.id, "user_id": cls.writer.id, "order_line": [(0, 0, line)]}
        )
        cls.line = cls.order.order_line

    def allow_quotations(self):
        return self.allow("sale.order", "sale.order.line", "sale.order:order_line")

    def quote(self, **values):
        lines = [{"product_id": self.product.id, "product_uom_qty": quantity} for quantity in (1, 3)]
        return self.create("sale.order", **{"partner_id": self.customer.id, "order_line": lines, **values})

    def on_write(self, model, action, field="city"):
        """Have `action(records)` follow each write of the field, as another addon's override would."""
        original = self.registry[model].write

        def write(records, values):
            result = original(records, values)
            if field in values:
                action(records)
            return result

        self.patch(self.registry[model], "write", write)
