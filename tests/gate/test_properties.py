"""What holds for every input and every policy. The examples are the same in each run."""

import json
from contextlib import closing

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from odoo.tests import tagged

from ..support.trade_kit import TradeCase

QUICK = settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))
FIELDS = {
    "res.partner": [
        "name",
        "city",
        "email",
        "email_normalized",
        "phone",
        "color",
        "parent_id",
        "child_ids",
        "category_id",
    ],
    "crm.lead": ["name", "city", "email_from", "phone", "partner_id", "expected_revenue", "probability", "stage_id"],
    "sale.order": ["name", "partner_id", "amount_total", "state", "date_order", "order_line"],
}
LINKED = {"parent_id": "res.partner", "child_ids": "res.partner", "partner_id": "res.partner"}
#: For each field that is denied in turn, two values. Nothing that the caller gets may tell them apart.
PLANTED = {
    "email": ("aa-zq@example.com", "zz-zq@example.com"),
    "city": ("Aa-zq", "Zz-zq"),
    "phone": ("+3211000001", "+3299000009"),
}
VALUES = st.sampled_from(
    [False, True, 0, 3, "a", "zq", "Quill", "m", *(value for pair in PLANTED.values() for value in pair)]
)
OPERATORS = st.sampled_from(["=", "!=", "ilike", "not ilike", ">", "<", "in"])
WORDS = st.sampled_from(
    [*FIELDS, *FIELDS["res.partner"], "=", "in", "|", "!", "any", "today", "name:sum", "add", "field", "value"]
)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8) | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS | st.text(max_size=3), inner, max_size=3),
    max_leaves=8,
)


def mostly(value):
    return st.sampled_from([True, True, True, False]).flatmap(lambda sound: st.just(value) if sound else JSON)


def rules_on(model):
    """Rules on a model and on contacts, to which every one here links."""
    targets = [
        each for name in (model, "res.partner") for each in (name, *(f"{name}:{field}" for field in FIELDS[name]))
    ]
    permission = st.sampled_from(["deny", "allow", "inherit"])
    permissions = st.fixed_dictionaries({"read": permission, "write": permission})
    rule = st.tuples(st.sampled_from(targets), permissions, st.sampled_from([None, "group_id", "company_id"]))
    return st.lists(rule, min_size=2, max_size=6)


def with_rules(calls):
    return calls.flatmap(lambda call: st.tuples(st.just(call), rules_on(call[1]["model"])))


@st.composite
def reads(draw, also=()):
    model = draw(st.sampled_from(sorted(FIELDS)))
    names = st.sampled_from([*FIELDS[model], "display_name", *also])
    path = draw(names)
    if path in LINKED and draw(st.booleans()):
        path += "." + draw(st.sampled_from([*FIELDS[LINKED[path]], *also]))
    arguments = {"model": model, "domain": [[path, draw(OPERATORS), draw(VALUES)]] if draw(st.booleans()) else []}
    if draw(st.booleans()):
        ordering = {"order": draw(names)} if draw(st.booleans()) else {}
        return "search", {**arguments, **ordering, "fields": draw(st.lists(names, max_size=2)), "limit": 200}
    measure = f"{draw(names)}:{draw(st.sampled_from(['count', 'count_distinct', 'max']))}"
    return "read_group", {
        **arguments,
        "groupby": draw(st.lists(names, max_size=1)),
        "aggregates": draw(st.sampled_from([[], [measure]])),
    }


@tagged("post_install", "-at_install")
class TestProperties(TradeCase):
    def setUp(self):
        super().setUp()
        self.set_setting("calls_per_minute", 100_000)
        self.patch(self.registry["ai.violation"], "_record", lambda *_arguments: None)
        self.gate = self.env["ai.gate"].with_user(self.writer)
        self.statuses = []

    def send(self, tool, arguments):
        outcome = self.gate.call_tool(tool, arguments)
        self.statuses.append(outcome["status"])
        return outcome

    def add(self, rules):
        limits = {"group_id": self.writers.id, "company_id": self.env.company.id}
        for target, permissions, limit in rules:
            self.rule(target, **permissions, **({limit: limits[limit]} if limit else {}))

    def test_no_json_raises_or_spoils_the_transaction(self):
        for code in ("delete", "action"):
            self.capability(code).enabled = True
        schemas = {tool["name"]: tool["schema"] for tool in self.gate.list_tools()}
        likely = {
            "model": "res.partner",
            "id": self.customer.id,
            "ids": self.customer.ids,
            "query": "x",
            "content": "x",
        }

        def arguments(name):
            known = {key: mostly(likely[key]) if key in likely else JSON for key in schemas[name]["properties"]}
            required = {key: known.pop(key) for key in schemas[name].get("required", ())}
            return st.tuples(st.just(name), st.fixed_dictionaries(required, optional=known))

        @settings(QUICK, max_examples=400)
        @given(st.sampled_from(sorted(schemas)).flatmap(arguments), st.tuples(JSON, JSON))
        def check(call, junk):
            self.assertEqual(
                self.gate.call_tool(f"x{junk[0]}" if isinstance(junk[0], str) else junk[0], junk[1])["status"], "error"
            )
            outcome = self.send(*call)
            self.assertNotEqual(outcome.get("code"), "internal")
            json.dumps(outcome, allow_nan=False)
            self.env.cr.execute("SELECT 1")

        check()
        self.assertGreater(self.statuses.count("ok"), 20)

    def test_under_any_policy_a_result_is_part_of_what_the_orm_gives(self):
        hidden = {
            "name": "x",
            "model_id": self.env["ir.model"]._get_id("crm.lead"),
            "domain_force": "[('id', '>', 15)]",
        }
        self.env["ir.rule"].create(hidden)

        @settings(QUICK, max_examples=80)
        @given(with_rules(reads().filter(lambda call: call[0] == "search")))
        def check(case):
            call, rules = case
            open_ids = {row["id"] for row in self.send(*call).get("result", {}).get("records", ())}
            with closing(self.env.cr.savepoint()):
                self.add(rules)
                model = self.env[call[1]["model"]].with_user(self.writer).with_context(active_test=False)
                rows = self.send(*call).get("result", {}).get("records", [])
                self.assertLessEqual({row["id"] for row in rows}, set(model.search([]).ids))
                if not call[1]["domain"]:
                    self.assertLessEqual({row["id"] for row in rows}, open_ids)
                for row in rows[:3]:
                    (true,) = model.browse(row["id"]).read(list(row))
                    same = [name for name in row if model._fields[name].type in ("char", "integer", "selection")]
                    self.assertEqual([row[name] for name in same], [true[name] for name in same])

        check()
        self.assertGreater(min(self.statuses.count("ok"), self.statuses.count("refused")), 3)

    def test_the_order_of_rules_never_matters(self):
        @settings(QUICK, max_examples=40)
        @given(with_rules(reads()), st.data())
        def check(case, data):
            call, drawn = case
            outcomes = []
            for rules in (drawn, data.draw(st.permutations(drawn))):
                with closing(self.env.cr.savepoint()):
                    self.add(rules)
                    write = self.send(
                        "update_record", {"model": "crm.lead", "id": self.lead.id, "values": {"city": "X"}}
                    )
                    outcomes.append((self.send(*call), {**write, "write_id": None}))
            self.assertEqual(*outcomes)

        check()
        self.assertGreater(min(self.statuses.count("ok"), self.statuses.count("refused")), 3)

    def differences(self, field, calls):
        outcomes = []
        for value in PLANTED[field]:
            self.customer[field] = value
            self.env.cr.flush()
            self.env.invalidate_all()
            outcomes.append([self.send(*call) for call in calls])
        return [(call, first, second) for call, first, second in zip(calls, *outcomes, strict=True) if first != second]

    def test_a_denied_value_shows_nowhere_and_affects_nothing(self):
        def check_field(field):
            @settings(QUICK, max_examples=12)
            @given(
                st.lists(
                    reads(also=["phone_mobile_search", "contact_address", "email_formatted"]), min_size=10, max_size=10
                )
            )
            def check(calls):
                self.assertEqual(self.differences(field, calls), [])
                for call in calls[:2]:
                    if not call[1]["domain"]:
                        self.assertNotIn(PLANTED[field][1], str(self.send(*call)))

            check()

        for field in PLANTED:
            with self.subTest(field), closing(self.env.cr.savepoint()):
                self.assertTrue(
                    self.differences(
                        field,
                        [
                            (
                                "search",
                                {"model": "res.partner", "domain": [["id", "=", self.customer.id]], "fields": [field]},
                            )
                        ],
                    )
                )
                self.rule(f"res.partner:{field}", read="deny")
                check_field(field)
        self.assertGreater(min(self.statuses.count("ok"), self.statuses.count("refused")), 50)
