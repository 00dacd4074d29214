"""Whatever a model sends gets a result or a clear error."""

import json
import random

from odoo.tests import tagged
from odoo.tools import mute_logger

from ...gate import limits
from ..common import AiCase


@tagged("post_install", "-at_install")
class TestArguments(AiCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.tag = cls.env["res.partner.category"].create({"name": "Zq Tag"})
        cls.partner = cls.env["res.partner"].create({"name": "Quill", "category_id": cls.tag.ids})

    def search(self, **arguments):
        return self.call("search", **{"model": "res.partner", **arguments})

    def test_domains_with_one_meaning(self):
        leaf = ["category_id", "in", [self.tag.id]]
        for domain in ([leaf], json.dumps([leaf]), str([tuple(leaf)]), [[leaf]], leaf):
            self.assertEqual([row["id"] for row in self.search(domain=domain)["result"]["records"]], self.partner.ids)

    def test_broken_domains_give_neither_all_rows_nor_none(self):
        for domain in (
            "garbage",
            ["|", ["name", "=", "x"]],
            [["name", "="]],
            [["name", "~", "x"]],
            7,
            "__import__('os')",
        ):
            self.assert_denied(self.search(domain=domain), "invalid_arguments")

    def test_repairs(self):
        named = {"domain": [["id", "=", self.partner.id]]}
        expected = [{"id": self.partner.id, "name": "Quill", "email": False}]
        for arguments in (
            {"fields": {"item": ["name", "email"]}},
            {"fields": "name,email", "order": None, "limit": "5"},
        ):
            self.assertEqual(self.search(**named, **arguments)["result"]["records"], expected)

    def test_unknown_names_get_a_suggestion(self):
        self.assert_denied(self.search(filter=[]), "invalid_arguments", "filters")
        self.assert_denied(self.search(model="account.invoice"), "invalid_arguments", "account.move")
        self.assert_denied(self.search(model="contact"), "invalid_arguments", "res.partner")
        self.assert_denied(self.search(model="sale.order", fields=["salesperson"]), "invalid_arguments", "user_id")
        self.assert_denied(self.call("serch"), "unknown_tool", "search")

    def test_rows_are_capped_with_the_true_total(self):
        total = self.env["res.country"].search_count([])
        for limit, rows in ((0, limits.DEFAULT_ROWS), (10_000, limits.ROWS)):
            found = self.search(model="res.country", limit=limit)["result"]
            self.assertEqual((len(found["records"]), found["total"]), (rows, total))
            self.assertIn(f"offset {rows}", found["notes"][0])
        self.assert_denied(self.search(limit=-1), "invalid_arguments")

    def test_read_never_gives_a_shorter_list(self):
        self.assert_denied(self.call("read", model="res.country", ids=list(range(1, limits.IDS + 2))), "limit")
        self.assert_denied(
            self.call("read", model="res.partner", ids=[self.partner.id, 2**30]), "not_found", str(2**30)
        )
        self.assert_denied(self.call("read", model="res.partner", id=True), "invalid_arguments")

    def test_size_and_nesting(self):
        deep = []
        for _level in range(5000):
            deep = [deep]
        for arguments in (
            {"domain": deep},
            {"domain": "[" * 100_000},
            {"order": "x" * (limits.ARGUMENT_BYTES + 1)},
            {"domain": [["id", ">", 0]] * (limits.CONDITIONS + 1)},
            {"domain": [["parent_id." * (limits.PATH_HOPS + 1) + "name", "=", "x"]]},
        ):
            self.assert_denied(self.search(**arguments), "limit")
        lines = [{"name": "n"}] * limits.IDS
        self.assert_denied(self.update(self.partner, child_ids=lines), "limit")

    @mute_logger("odoo.sql_db")
    def test_a_heavy_query_is_stopped_and_the_transaction_lives(self):
        self.set_setting("query_seconds", 1)
        self.patch(
            self.registry["res.country"],
            "search_fetch",
            lambda model, *a, **k: model.env.cr.execute("SELECT pg_sleep(60)"),
        )
        self.assert_denied(self.search(model="res.country"), "limit", "too long")
        self.env.cr.execute("SHOW statement_timeout")
        self.assertEqual(self.env.cr.fetchone(), ("0",))

    def test_nothing_raises_and_nothing_is_an_internal_error(self):
        dice = random.Random(20)
        for code in ("delete", "action"):
            self.capability(code).enabled = True
        self.set_setting("calls_per_minute", 100_000)
        self.patch(self.registry["ai.violation"], "_record", lambda *_arguments: None)
        names = [
            "name",
            "id",
            "parent_id",
            "category_id",
            "create_date",
            "type",
            "color",
            "active",
            "comment",
            "child_ids",
        ]
        atoms = [
            None,
            True,
            False,
            0,
            -1,
            3,
            2**40,
            1.5,
            float("nan"),
            "",
            " ",
            "x",
            "%",
            "'",
            "\0",
            "\ud800",
            "2026-01-01",
        ]
        atoms += [
            self.partner.id,
            "=",
            "in",
            "ilike",
            "child_of",
            "any",
            ">",
            "|",
            "!",
            "name:sum",
            "create_date:month",
            *names,
        ]

        def junk(depth=0):
            kind = dice.random()
            if kind < 0.6 or depth > 2:
                return dice.choice(atoms)
            if kind < 0.85:
                return [junk(depth + 1) for _ in range(dice.randrange(4))]
            return {dice.choice([*names, "add", "remove"]): junk(depth + 1) for _ in range(dice.randrange(3))}

        def plausible(name):
            operator = dice.choice(["=", "!=", "in", "not in", "ilike", "<", "child_of", "any"])
            return {
                "model": "res.partner",
                "ids": self.partner.ids,
                "domain": [[dice.choice(names), operator, junk()]],
                "values": {dice.choice(names): junk()},
            }.get(name, junk())

        gate = self.env["ai.gate"].with_user(self.writer)
        tools, seen = gate.list_tools(), set()
        for _call in range(1200):
            tool = dice.choice(tools)
            schema = tool["schema"]
            given = [
                n for n in schema["properties"] if n in (*schema.get("required", ()), "domain") or dice.random() < 0.15
            ]
            arguments = {name: plausible(name) if dice.random() < 0.9 else junk() for name in given}
            outcome = gate.call_tool(tool["name"], arguments if dice.random() < 0.97 else junk())
            self.assertNotEqual(outcome.get("code"), "internal", (tool["name"], arguments))
            json.dumps(outcome, allow_nan=False)
            seen.add(outcome["status"])
        self.assertEqual(seen, {"ok", "pending", "refused", "error"})
