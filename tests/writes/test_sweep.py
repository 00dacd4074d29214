"""A sample of the sweep that `scripts/bench effects` runs in full."""

import random

from odoo.tests import TransactionCase, tagged
from odoo.tools import mute_logger

from ...gate.writes.checks.cross_model import CrossModelCheck
from ..support.sweep import Sweep, findings

SAMPLE = 70
#: Their definitions do not say that they write a second model.
UNDECLARED = ("sale.order.line.product_uom_qty", "account.move.invoice_date_due")


@tagged("post_install", "-at_install")
class TestSweep(TransactionCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.sweep = Sweep(cls.env)
        cls.writes = cls.sweep.writes()
        cls.undeclared = [
            (record, field) for record, field in cls.writes if f"{record._name}.{field.name}" in UNDECLARED
        ]

    @mute_logger("odoo.sql_db")
    def found(self, writes):
        return findings([self.sweep.check(*write) for write in writes])

    def test_a_sample(self):
        found = self.found(random.Random(3).sample(self.writes, SAMPLE) + self.undeclared)
        for name in ("through", "omitted", "trace", "internal", "unapplied", "undo inexact"):
            self.assertEqual(found[name], [], name)
        self.assertLessEqual(len(found["refused"]), 1, found["refused"])
        self.assertGreater(len(found["harmless"]), 20)
        self.assertGreaterEqual(len(found["crossing"]), len(UNDECLARED))

    def test_the_oracle_catches_a_gate_that_lets_them_through(self):
        self.patch(CrossModelCheck, "require_rules", lambda *_arguments: None)
        self.assertIn(
            "stock.move", [model for each in self.found(self.undeclared)["through"] for model in each["through"]]
        )
