"""Properties and JSON fields go in and out by label."""

from odoo.tests import tagged

from ...gate.inputs.properties import stored
from ..support.trade_kit import TradeCase

BRUSSELS = {"tz": "Europe/Brussels"}
FIELD = "lead_properties"
DEFINITIONS = [
    {"name": "p1", "string": "Tier", "type": "selection", "selection": [["k1", "Gold"], ["k2", "Silver"]]},
    {"name": "p2", "string": "Call at", "type": "datetime"},
    {"name": "p3", "string": "Seats", "type": "integer"},
    {"name": "p4", "string": "Agent", "type": "many2one", "comodel": "res.partner"},
    {"name": "p5", "string": "Needs", "type": "tags", "tags": [["t1", "Ink", 1], ["t2", "Paper", 2]]},
    {"name": "p6", "string": "Markets", "type": "many2many", "comodel": "res.country"},
    {"name": "p7", "string": "Signed", "type": "boolean"},
    {"name": "p8", "string": "Ref. no", "type": "char"},
    {"name": "p9", "string": "Due", "type": "date"},
]


class LabelsCase(TradeCase):
    def value(self, record, name, **options):
        return self.result("read", model=record._name, id=record.id, fields=[name], **options)["records"][0][name]

    def assert_written_back_unchanged(self, record, name, **options):
        outcome = self.update(record, **options, **{name: self.value(record, name, **options)})
        self.assertEqual(outcome.get("preview", {}).get("notes"), ["This changes nothing."], outcome)


@tagged("post_install", "-at_install")
class TestPropertiesByLabel(LabelsCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.allow("crm.lead")
        cls.belgium = cls.env.ref("base.be")
        tier = {"name": "q1", "string": "Tier", "type": "selection", "selection": [["z", "Gold"], ["y", "Tin"]]}
        cls.team, cls.other_team = cls.env["crm.team"].create(
            [{"name": "Zq", f"{FIELD}_definition": each} for each in (DEFINITIONS, [tier])]
        )
        cls.held = {"p1": "k1", "p2": "2026-07-01 08:00:00", "p3": 1, "p4": cls.customer.id, "p5": ["t1", "t2"]}
        cls.held |= {"p6": cls.belgium.ids, "p7": True, "p8": "AB-12", "p9": "2026-03-15"}
        cls.gold, cls.silver, cls.blank, cls.other = cls.leads = cls.env["crm.lead"].create(
            [
                {"name": "Zq", "team_id": team.id, FIELD: values}
                for team, values in (
                    (cls.team, cls.held),
                    (cls.team, {"p1": "k2", "p3": 40, "p5": ["t2"]}),
                    (cls.team, {}),
                    (cls.other_team, {"q1": "z"}),
                )
            ]
        )

    def stored(self, record, name=FIELD):
        return stored(record, record._fields[name])

    def test_read_gives_labels_names_and_the_users_time(self):
        self.assertEqual(
            self.value(self.gold, FIELD, context=BRUSSELS),
            {
                "Tier": "Gold",
                "Call at": "2026-07-01T10:00:00+02:00",
                "Seats": 1,
                "Needs": ["Ink", "Paper"],
                "Agent": [self.customer.id, "Quill & Ink"],
                "Markets": [[self.belgium.id, "Belgium"]],
                "Signed": True,
                "Ref. no": "AB-12",
                "Due": "2026-03-15",
            },
        )

    def test_what_read_gives_is_written_back_or_to_another_record(self):
        for lead in (*self.leads, self.lead):
            self.assert_written_back_unchanged(lead, FIELD, context=BRUSSELS)
        self.confirm(self.update(self.blank, **{FIELD: self.value(self.gold, FIELD, context=BRUSSELS)}))
        self.assertEqual(self.stored(self.blank), self.held)

    def test_a_write_keeps_the_others_shows_labels_and_is_undone(self):
        outcome = self.update(self.silver, **{FIELD: {"tier": "gold", "Agent": "Quill & Ink"}})
        self.assertEqual(
            self.shown(outcome, "crm.lead")[0][FIELD],
            ("Tier: Silver; Seats: 40; Needs: Paper", "Tier: Gold; Seats: 40; Agent: Quill & Ink; Needs: Paper"),
        )
        self.assertEqual(outcome["preview"]["notes"], [])
        before = self.stored(self.silver)
        proposal = self.confirm(outcome)
        self.assertEqual(self.stored(self.silver), {**before, "p1": "k1", "p4": self.customer.id})
        proposal.action_undo()
        self.env.invalidate_all()
        self.assertEqual((proposal.state, self.stored(self.silver)), ("undone", before))

    def test_several_records_each_keep_their_own_others(self):
        self.confirm(self.update(self.gold | self.other, **{FIELD: {"Tier": False}}))
        self.assertEqual([self.stored(self.gold), self.stored(self.other)], [{**self.held, "p1": False}, {"q1": False}])

    def test_an_unknown_label_or_value_lists_the_known(self):
        for values, words in (
            ({"Rank": "Gold"}, "Tier, Call at, Seats"),
            ({"Tier": "Tin"}, "Gold, Silver"),
            ({"Needs": ["Ink", "Glue"]}, "Ink, Paper"),
            ({"Agent": "Nobody at all"}, "No res.partner"),
            ({"Seats": "many"}, "not a number"),
            ([{"name": "p0", "type": "char", "definition_changed": True}], "by label"),
        ):
            self.assert_denied(self.update(self.gold, **{FIELD: values}), "invalid_arguments", words)

    def test_the_parent_in_the_same_write_decides(self):
        lead = self.made(self.create("crm.lead", name="Zq", team_id=self.team.id, **{FIELD: {"Tier": "Silver"}}))
        self.assertEqual(self.value(lead, FIELD)["Tier"], "Silver")
        self.confirm(self.update(lead, **{FIELD: {"Tier": "Tin"}}, team_id=self.other_team.id))
        self.assertEqual(self.stored(lead), {"q1": "y"})
        self.assert_denied(
            self.create("crm.lead", name="Zq", **{FIELD: {"Tier": "Tin"}}), "invalid_arguments", "team_id"
        )

    def test_filters(self):
        gold, silver, blank, other = self.leads
        for label, operator, value, found in (
            ("Tier", "=", "Gold", gold | other),
            ("Tier", "!=", "Gold", silver | blank),
            ("Tier", "in", ["Silver", "Tin"], silver),
            ("Tier", "=", False, blank),
            ("Tier", "ilike", "sil", silver),
            ("Seats", "=", 1, gold),
            ("Seats", ">", "5", silver),
            ("Agent", "=", "Quill & Ink", gold),
            ("Agent", "ilike", "quill", gold),
            ("Agent", "!=", False, gold),
            ("Needs", "=", "Paper", gold | silver),
            ("Needs", "not in", ["Ink"], silver | blank | other),
            ("Markets", "in", ["Belgium"], gold),
            ("Signed", "=", "true", gold),
            ("Signed", "=", False, silver | blank | other),
            ("Ref. no", "ilike", "ab-", gold),
            ("Due", "=", "2026-03", gold),
            ("Due", ">", "2026-03-15", gold.browse()),
            ("Call at", "=", "2026-07-01", gold),
            ("Call at", ">=", "2026-07-01 10:00", gold),
        ):
            domain = [["id", "in", self.leads.ids], [f"{FIELD}.{label}", operator, value]]
            rows = self.result("search", context=BRUSSELS, model="crm.lead", domain=domain)["records"]
            self.assertCountEqual([row["id"] for row in rows], found.ids, (label, operator, value))
        for path, value, words in (
            (".Rank", "Gold", "Tier, Call at"),
            (".Tier", "Lead", "Gold, Silver, Tin"),
            ("", 1, "label"),
        ):
            outcome = self.call("search", model="crm.lead", filters=[[FIELD + path, "=", value]])
            self.assert_denied(outcome, "invalid_arguments", words)

    def test_groups(self):
        for label, counts in (
            ("Tier", [("Gold", 2), ("Silver", 1), (False, 1)]),
            ("Needs", [("Ink", 1), ("Paper", 2), (False, 2)]),
            ("Agent", [([self.customer.id, "Quill & Ink"], 1), (False, 3)]),
        ):
            key = f"{FIELD}.{label}"
            found = self.result("read_group", model="crm.lead", domain=[["id", "in", self.leads.ids]], groupby=[key])
            self.assertEqual([(group[key], group["__count"]) for group in found["groups"]], counts)

    def test_a_link_to_a_hidden_model_is_hidden_and_kept(self):
        self.rule("res.country", read="deny")
        self.assertNotIn("Markets", self.value(self.gold, FIELD))
        outcome = self.call("search", model="crm.lead", filters=[[f"{FIELD}.Markets", "!=", False]])
        self.assert_denied(outcome, "invalid_arguments", "no property")
        outcome = self.update(self.gold, **{FIELD: {"Seats": 2}})
        self.assertNotIn("Belgium", str(outcome))
        self.confirm(outcome)
        self.assertEqual(self.stored(self.gold), {**self.held, "p3": 2})

    def test_hidden_properties_are_not_read_by_any_route(self):
        self.rule(f"crm.lead:{FIELD}", read="deny")
        for outcome in (
            self.call("search", model="crm.lead", filters=[[f"{FIELD}.Tier", "=", "Gold"]]),
            self.call("read_group", model="crm.lead", groupby=[f"{FIELD}.Tier"]),
            self.update(self.gold, **{FIELD: {"Seats": 2}}),
        ):
            self.assert_denied(outcome, "policy")

    def test_properties_that_a_variant_has_from_its_template(self):
        self.grant(self.writer, "sales_team.group_sale_manager", "product.group_product_manager")
        self.allow("product.product", "product.template")
        self.product.categ_id = self.env["product.category"].create(
            {"name": "Zq", "product_properties_definition": DEFINITIONS}
        )
        self.confirm(self.update(self.product, product_properties={"Tier": "Silver"}))
        outcome = self.update(self.product, product_properties={"Seats": 2})
        shown = self.shown(outcome, "product.product")[0]["product_properties"]
        self.assertEqual(shown, ("Tier: Silver", "Tier: Silver; Seats: 2"))
        self.confirm(outcome)
        self.assertEqual(self.value(self.product, "product_properties")["Tier"], "Silver")
        found = self.result("search", model="product.product", filters=[["product_properties.Tier", "=", "Silver"]])
        self.assertEqual([row["id"] for row in found["records"]], self.product.ids)


@tagged("post_install", "-at_install")
class TestDistributionsByName(LabelsCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.grant(cls.writer, "analytic.group_analytic_accounting")
        cls.allow("sale.order.line")
        plans = cls.env["account.analytic.plan"].search([("parent_id", "=", False)], limit=2)
        cls.harbour, cls.north, cls.twin = cls.env["account.analytic.account"].create(
            [
                {"name": name, "plan_id": plan.id}
                for name, plan in (("Harbour works", plans[0]), ("Zq North, East", plans[1]), ("Zq Twin", plans[0]))
            ]
        )
        cls.twin.copy().name = "Zq Twin"

    def test_a_name_is_stored_as_its_id_shown_by_name_and_undone(self):
        outcome = self.update(self.line, analytic_distribution={"Harbour works": 100})
        self.assertEqual(self.shown(outcome, "sale.order.line")[0]["analytic_distribution"][1], "Harbour works: 100%")
        before = self.line.analytic_distribution
        proposal = self.confirm(outcome)
        self.assertEqual(self.line.analytic_distribution, {str(self.harbour.id): 100})
        self.assertEqual(self.value(self.line, "analytic_distribution"), {"Harbour works": 100})
        proposal.action_undo()
        self.env.invalidate_all()
        self.assertEqual((proposal.state, self.line.analytic_distribution), ("undone", before))

    def test_what_read_gives_is_written_back_or_to_another_record(self):
        held = {f"{self.harbour.id},{self.north.id}": 50, str(self.twin.id): 30, str(self.north.id): 20}
        self.line.analytic_distribution = held
        shown = self.value(self.line, "analytic_distribution")
        self.assertEqual(
            shown, {"Harbour works + Zq North, East": 50, f"Zq Twin (#{self.twin.id})": 30, "Zq North, East": 20}
        )
        self.assert_written_back_unchanged(self.line, "analytic_distribution")
        for value in (shown, held):
            self.line.analytic_distribution = False
            self.confirm(self.update(self.line, analytic_distribution=value))
            self.assertEqual(self.line.analytic_distribution, held)

    def test_an_unknown_key_is_an_error(self):
        for value, words in (
            ({"Harbor works": 100}, "Harbour works"),
            ({"Zq Twin": 100}, "several"),
            ({"Harbour works": "all"}, "not a number"),
            ({"Harbour works": 50, str(self.harbour.id): 50}, "twice"),
            ("Harbour works", "percentages"),
        ):
            self.assert_denied(self.update(self.line, analytic_distribution=value), "invalid_arguments", words)
        self.assert_denied(self.update(self.line, analytic_distribution={"99999999": 100}), "not_found")

    def test_hidden_accounts_are_not_named(self):
        self.line.analytic_distribution = {str(self.harbour.id): 100}
        self.rule("account.analytic.account", read="deny")
        outcome = self.call("read", model="sale.order.line", id=self.line.id, fields=["analytic_distribution"])
        self.assertNotIn("Harbour", str(outcome))
        self.assert_denied(self.update(self.line, analytic_distribution={"Harbour works": 50}), "policy")

    def test_other_json_is_given_and_taken_as_it_is(self):
        self.allow("account.move")
        move = self.env["account.move"].create({"move_type": "out_invoice"})
        name = next(name for name in ("send_and_print_values", "sending_data") if name in move)
        for value in ({"a": [1, None, True]}, [1, {"b": 2}]):
            move[name] = value
            self.assertEqual(self.value(move, name), value)
            self.assert_written_back_unchanged(move, name)
        move[name] = {"long": "x" * 3000}
        self.assertIn("[cut: ", self.value(move, name))
        self.assert_written_back_unchanged(move, name)
