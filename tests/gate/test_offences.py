"""The log, violations, strikes and bans."""

from odoo.exceptions import AccessError
from odoo.tests import tagged

from ...gate.origin import Origin
from ..common import AiCase

MARKER = "zq-private"


@tagged("post_install", "-at_install")
class TestOffences(AiCase):
    def strike(self, user=None):
        return self.call("delete_record", user, model="res.partner", ids=[1])

    def wait(self, interval):
        self.env.flush_all()
        self.env.cr.execute("UPDATE ai_violation SET create_date = create_date - %s::interval", [interval])
        self.env.cr.execute("UPDATE ai_ban SET expires_at = expires_at - %s::interval", [interval])
        self.env.invalidate_all()

    def test_what_counts(self):
        self.rule("res.partner:city", read="deny", write="deny")
        partner = self.env["res.partner"].create({"name": "Quill"})
        for attempt, expected in (
            (self.strike, [True]),
            (lambda: self.update(partner, city="X"), [True]),
            (lambda: self.create("res.users", login="x"), [True]),
            (lambda: self.call("search", model="sale.order", fields=["access_token"]), [True]),
            (lambda: self.call("search", model="res.partner", fields=["city"]), [False]),
            (lambda: self.call("search", model="res.users"), [False]),
            (lambda: self.create("crm.lead", name="X"), []),
            (lambda: self.update(partner, nope=1), []),
            (lambda: self.update(partner, display_name="X"), []),
            (lambda: self.call("nothing"), []),
        ):
            self.violations().unlink()
            outcome = attempt()
            self.assertIn(outcome["status"], ("refused", "error"))
            self.assertEqual(self.violations().mapped("strike"), expected, outcome)
            self.assertEqual(self.env["ai.log"].search([], limit=1).code, outcome["code"])

    def test_three_strikes_ban_for_an_hour(self):
        for _strike in range(3):
            self.result("search", model="res.partner")
            self.wait("6 minutes")
            self.strike()
            self.strike()
        self.assertEqual(self.violations().mapped("strike"), [True, False, True, False, True])
        self.assert_denied(self.call("search", model="res.partner"), "banned", "suspended until")
        self.assertEqual(self.env["ai.gate"].with_user(self.writer).list_tools(), [])
        self.result("search", user=self.user, model="res.partner")
        self.wait("59 minutes")
        self.assert_denied(self.call("search", model="res.partner"), "banned")
        self.wait("2 minutes")
        self.result("search", model="res.partner")

    def test_old_strikes_and_administrators_bring_no_ban(self):
        for user, gap in ((self.writer, "13 hours"), (self.admin, "6 minutes")):
            for _strike in range(4):
                self.wait(gap)
                self.strike(user)
            self.assertEqual(self.violations(user).mapped("strike"), [True] * 4)
        self.assertFalse(self.env["ai.ban"].search([]))

    def test_one_strike_a_run(self):
        origin = Origin(run_id=self.env["ai.run"].create({"user_id": self.writer.id}).id)
        for _strike in range(3):
            self.env["ai.gate"].with_user(self.writer)._call_tool("delete_record", {}, origin)
            self.wait("6 minutes")
        self.assertEqual(self.violations().mapped("strike"), [True, False, False])

    def test_only_an_administrator_lifts_a_ban(self):
        ban = self.env["ai.ban"].with_user(self.admin).create({"user_id": self.writer.id, "expires_at": False})
        with self.assertRaises(AccessError):
            ban.with_user(self.writer).action_lift()
        self.assert_denied(self.call("search", model="res.partner"), "banned")
        ban.action_lift()
        self.result("search", model="res.partner")

    def test_ending_a_ban_early_forgives_its_strikes(self):
        bans = self.env["ai.ban"].with_user(self.admin)
        for end in (lambda ban: ban.action_lift(), lambda ban: ban.unlink(), lambda ban: None):
            for _strike in range(3):
                self.wait("6 minutes")
                self.assert_denied(self.strike(), "capability")
            self.assert_denied(self.strike(), "banned")
            end(bans.search([], limit=1))
        self.assertEqual(self.violations().mapped("forgiven"), [True] * 6 + [False] * 3)

    def test_the_rate_limit(self):
        self.set_setting("calls_per_minute", 2)
        self.assertEqual(
            [self.call("search", model="res.partner").get("code") for _ in range(3)], [None, None, "limit"]
        )
        self.result("search", user=self.user, model="res.partner")
        self.env.cr.execute("UPDATE ai_log SET create_date = create_date - interval '61 seconds'")
        self.result("search", model="res.partner")

    def test_users_see_their_own_rows_and_change_none(self):
        self.strike()
        self.create("res.partner", name="N")
        for model in ("ai.log", "ai.violation", "ai.pending.write"):
            rows = self.env[model].search([])
            self.assertEqual(self.env[model].with_user(self.writer).search([]), rows)
            self.assertEqual(self.env[model].with_user(self.admin).search([]), rows)
            self.assertFalse(self.env[model].with_user(self.user).search([]))
            for user in (self.writer, self.system):
                for attempt in (
                    lambda r: r.write({"tool": "x"}),
                    lambda r: r.unlink(),
                    lambda r: r.create({"user_id": 1, "tool": "x"}),
                ):
                    with self.assertRaises(AccessError):
                        attempt(rows.with_user(user))

    def test_administrators_see_verdicts_and_no_data(self):
        partner = self.env["res.partner"].create({"name": MARKER})
        self.confirm(self.update(partner, city=MARKER))
        self.update(partner, country_id=MARKER)
        self.call(MARKER, model=MARKER)
        self.call("search", model=MARKER)
        for model, private in (("ai.log", "private_arguments"), ("ai.pending.write", "arguments")):
            self.assertIn(MARKER, str(self.env[model].with_user(self.writer).search([]).read()))
            rows = self.env[model].with_user(self.system).search([])
            self.assertNotIn(MARKER, str(rows.read()))
            for attempt in (
                lambda r, name: r.read([name]),
                lambda r, name: r.search([(name, "ilike", MARKER)]),
                lambda r, name: r.search([], order=name),
                lambda r, name: r._read_group([], [name]),
                lambda r, name: r._read_group([], [], [f"{name}:max"]),
            ):
                with self.assertRaises(AccessError):
                    attempt(rows, private)
        allowed = self.env["ai.log"].with_user(self.admin).search([("status", "=", "ok")])
        self.assertEqual(allowed.rule_ids, self.contact_rule)
