"""The access policy: the decision itself, and each route by which a read meets it."""

import itertools

from odoo.exceptions import ValidationError
from odoo.tests import BaseCase, tagged

from ...gate.policy.rules import Policy, Rule, RuleIndex, Ruling, Unevaluable
from ...gate.verdict import Operation
from ..common import AiCase

W = frozenset({Operation.WRITE})
ALLOW, DENY = Rule(1, "m", allows=W), Rule(2, "m", denies=W)


def unevaluable(_rule):
    raise Unevaluable


@tagged("post_install", "-at_install")
class TestDecision(BaseCase):
    def test_rulings_in_every_order(self):
        for rules, asked, ruling, deciding in (
            ([], {}, Ruling.SILENT, set()),
            ([ALLOW], {}, Ruling.ALLOW, {1}),
            ([ALLOW, DENY, Rule(3, "m", allows=W)], {}, Ruling.DENY, {2}),
            ([Rule(3, "m", "f", allows=W)], {}, Ruling.SILENT, set()),
            ([ALLOW, Rule(3, "m", group=9, denies=W)], {}, Ruling.ALLOW, {1}),
            ([ALLOW, Rule(3, "m", group=7, denies=W)], {}, Ruling.DENY, {3}),
            ([ALLOW, Rule(3, "m", company=2, denies=W)], {"company": 1}, Ruling.ALLOW, {1}),
            ([ALLOW, Rule(3, "m", company=2, denies=W)], {"company": None}, Ruling.DENY, {3}),
            ([ALLOW, Rule(3, "m", company=5, denies=W)], {"company": None}, Ruling.ALLOW, {1}),
            ([Rule(3, "m", allows=W, condition="c")], {"holds": lambda _rule: False}, Ruling.SILENT, {3}),
            ([ALLOW, Rule(3, "m", allows=W, condition="c")], {"holds": unevaluable}, Ruling.DENY, {3}),
        ):
            for ordered in itertools.permutations(rules):
                policy = Policy(RuleIndex(ordered), groups=frozenset({7}), companies=frozenset({1, 2}))
                decision = policy.decide(Operation.WRITE, "m", **asked)
                self.assertEqual((decision.ruling, decision.rules), (ruling, deciding), (ordered, asked))


@tagged("post_install", "-at_install")
class TestPolicy(AiCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.partner = cls.env["res.partner"].create({"name": "Quill", "city": "Zq-Ghent", "color": 4})

    def test_a_denied_field_by_every_argument(self):
        rules = self.rule("res.partner:city", read="deny") | self.rule("res.partner:color", read="deny")
        for tool, arguments in (
            ("read", {"ids": self.partner.ids, "fields": ["city"]}),
            ("search", {"fields": ["name", "city"]}),
            ("search", {"domain": [["city", "like", "Z"]]}),
            ("search", {"filters": [{"field": "parent_id.city", "value": "x"}]}),
            ("search", {"domain": [["child_ids", "any", [["city", "=", "x"]]]]}),
            ("search", {"order": "name, city desc"}),
            ("search", {"model": "sale.order", "domain": [["partner_id.city", "=", "x"]]}),
            ("read_group", {"groupby": ["city"]}),
            ("read_group", {"aggregates": ["color:max"]}),
            ("read_group", {"groupby": ["is_company"], "aggregates": ["color:sum"], "order": "color:sum desc"}),
        ):
            with self.subTest(arguments):
                self.assert_denied(self.call(tool, **{"model": "res.partner", **arguments}), "policy")
                self.assertLessEqual(self.env["ai.log"].search([], limit=1).rule_ids, rules)
                self.assertTrue(self.env["ai.log"].search([], limit=1).rule_ids)
        self.assertNotIn("city", self.result("get_fields", model="res.partner")["fields"])
        self.assertNotIn("Zq-", str(self.result("read", model="res.partner", ids=self.partner.ids)))

    def test_a_denied_model(self):
        self.rule("crm.lead", read="deny", group_id=self.writers.id)
        self.rule("crm.lead:name", read="allow")
        for tool in ("search", "get_fields", "read_group"):
            self.assert_denied(self.call(tool, model="crm.lead"), "policy", "crm.lead")
        self.assert_denied(
            self.call("search", model="res.partner", domain=[["opportunity_ids.name", "=", "x"]]), "policy"
        )
        self.assertTrue(self.result("search", user=self.user, model="crm.lead")["records"])

    def test_a_change_to_a_rule_bites_at_once(self):
        rule = self.rule("res.partner", read="deny")
        self.assert_denied(self.call("search", model="res.partner"), "policy")
        rule.active = False
        self.result("search", model="res.partner")
        rule.active = True
        self.assert_denied(self.call("search", model="res.partner"), "policy")
        rule.unlink()
        self.result("search", model="res.partner")

    def test_a_rules_company_is_the_records(self):
        first, second = self.env.company, self.env["res.company"].create({"name": "Second"})
        self.writer.company_ids |= second
        ours, theirs = self.env["res.partner"].create([{"name": "Zq", "company_id": c.id} for c in first | second])
        self.rule("res.partner", write="deny", company_id=second.id)
        self.proposal(self.update(ours, city="A"))
        for refused in (
            self.update(theirs, city="A"),
            self.update(self.partner, city="A"),
            self.update(ours, company_id=second.id),
        ):
            self.assert_denied(refused, "policy")
        self.proposal(self.update(self.partner, context={"allowed_company_ids": first.ids}, city="A"))
        self.rule("res.partner", read="deny", company_id=second.id)
        found = self.result("search", model="res.partner", domain=[["name", "=", "Zq"]])
        self.assertEqual(([row["id"] for row in found["records"]], found["total"]), (ours.ids, 1))
        self.assertIn("Second", found["notes"][0])

    def test_writing_is_denied_until_the_model_is_allowed(self):
        lead = self.env["crm.lead"].create({"name": "Lead"})
        self.allow("crm.lead:name")
        self.assert_denied(self.update(lead, name="X"), "policy", "perm_write = allow on crm.lead")
        self.assertFalse(self.violations())
        self.rule("crm.lead", write="allow")
        self.proposal(self.update(lead, name="X"))
        self.assert_denied(self.create("crm.lead", name="X"), "policy", "perm_create = allow on crm.lead")

    def test_a_field_deny_beats_a_model_allow(self):
        self.rule("res.partner:city", write="deny")
        self.assert_denied(self.update(self.partner, city="A"), "policy", "res.partner.city")
        self.assert_denied(self.create("res.partner", name="N", city="A"), "policy", "res.partner.city")
        self.proposal(self.update(self.partner, street="A"))

    def test_policy_never_widens_odoos_rights(self):
        self.allow("hr.employee", "res.country")
        self.assert_denied(self.update(self.env.ref("base.be"), name="X"), "access")
        self.assert_denied(self.call("search", model="hr.employee", fields=["birthday"]), "access")
        self.assertFalse(self.violations())

    def test_conditions_hold_before_and_after(self):
        self.contact_rule.condition = "[('city', '=', 'Zq-Ghent')]"
        other = self.env["res.partner"].create({"name": "Other", "city": "Bruges"})
        for refused in (
            self.update(other, street="A"),
            self.update(other | self.partner, street="A"),
            self.update(other, city="Zq-Ghent"),
            self.update(self.partner, city="Bruges"),
        ):
            self.assert_denied(refused, "policy", "Zq-Ghent")
        waiting = self.proposal(self.update(self.partner, street="A"))
        self.partner.city = "Bruges"
        waiting.action_confirm()
        self.assertEqual((waiting.state, self.partner.street), ("failed", False))
        self.assertFalse(self.violations())

    def test_a_condition_on_deleting(self):
        self.capability("delete").enabled = True
        self.rule("sale.order", delete="allow", condition="[('state', '=', 'draft')]")
        self.grant(self.writer, "sales_team.group_sale_manager")
        draft, cancelled = self.env["sale.order"].create(
            [{"partner_id": self.partner.id, "state": s} for s in ("draft", "cancel")]
        )
        self.assert_denied(self.call("delete_record", model="sale.order", id=cancelled.id), "policy")
        self.confirm(self.call("delete_record", model="sale.order", id=draft.id))
        self.assertFalse(draft.exists())

    def test_a_condition_that_broke_denies(self):
        self.rule("res.partner", write="allow")
        self.env.cr.execute(
            'UPDATE ai_policy_rule SET condition = \'[("gone", "=", 1)]\' WHERE id = %s', self.contact_rule.ids
        )
        self.assert_denied(self.update(self.partner, street="A"), "policy", "cannot be evaluated")
        self.assertFalse(self.violations())

    def test_rules_that_make_no_sense_are_not_saved(self):
        city = self.env["ir.model.fields"]._get("res.partner", "city")
        for target, values in (
            ("crm.lead", {"field_id": city.id}),
            ("res.partner", {"read": "allow", "condition": "[('id', '=', 1)]"}),
            *(
                ("res.partner", {"write": "allow", "condition": text})
                for text in ("x", "[('nope', '=', 1)]", "[('contact_address', '=', 'x')]", "['|']", "user.unlink()")
            ),
        ):
            with self.subTest(values), self.assertRaises(ValidationError):
                self.rule(target, **values)
        self.assertIn("protected", self.rule("res.users", write="allow").warning)
        self.assertFalse(self.contact_rule.warning)
