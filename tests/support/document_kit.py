"""What the tests of documents start from."""

from ..common import AiCase


class Vendor:
    """Zq Supplies, its bank account, a purchase tax of 17%, and the rules with which `writer` may draft bills."""

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.vendor = cls.env["res.partner"].create({"name": "Zq Supplies", "is_company": True, "vat": "BE0477472701"})
        cls.env["res.partner.bank"].create({"partner_id": cls.vendor.id, "acc_number": "BE68 5390 0754 7034"})
        cls.tax = cls.env["account.tax"].create({"name": "Zq 17%", "amount": 17, "type_tax_use": "purchase"})
        cls.bill_rules = cls.allow("account.move", "account.move.line", "account.move:invoice_line_ids")


class DocumentCase(AiCase):
    def upload(self, name, data, user=None, **values):
        """The id of a file of the user's own, as a program would make it."""
        raw = data.encode() if isinstance(data, str) else data
        files = self.env["ir.attachment"].with_user(user or self.writer).with_context(image_no_postprocess=True)
        return files.create({"name": name, "raw": raw, **values}).id
