"""The supervisor's page, and their daily digest."""

from odoo.tests import tagged

from ..common import AiCase
from ..support.agent_kit import later, move, move_then_report
from ..support.grant_kit import GrantKit
from ..support.model_server import call, refuse


@tagged("post_install", "-at_install")
class TestOverview(GrantKit, AiCase):
    def busy_day(self):
        """One change is applied alone, one waits, one work item asks, and one fails."""
        self.provider.output_price = 1_000_000
        records = self.contacts | self.contacts[0].copy()
        self.granted(move(records[0].id, "Mons"), daily_records=1)
        self.task.action_stop()
        special = {records[2].id: call("ask_supervisor", {"question": "Zzq7?"}), records[3].id: refuse(400)}
        self.run_items(lambda id_, request: special.get(id_) or move_then_report(id_, request), records)

    def page(self, user, **values):
        return self.env["ai.overview"].with_user(user).create(values)

    def figures(self, page):
        return [page[f"{name}_count"] for name in ("proposal", "question", "failure", "alone")]

    def digests(self):
        self.transact(lambda env: env["ai.overview"]._cron_send_digests())
        return self.env["mail.message"].search([("subject", "like", "Your AI agents")])

    def test_each_figure_leads_to_its_rows(self):
        self.busy_day()
        self.ask(self.converse(self.boss), refuse(400))
        page = self.page(self.boss)
        self.assertEqual(self.figures(page), [1, 1, 1, 1])
        self.assertEqual(page.cost, sum(self.env["ai.run"].search([("agent_id", "=", self.agent.id)]).mapped("cost")))
        self.assertGreater(page.cost, 0)
        for name in ("proposal", "question", "failure", "alone"):
            action = page.with_context(ai_gate_list=name).action_view()
            self.assertEqual(page.env[action["res_model"]].search(action["domain"]), page[f"{name}_ids"])
        with later(days=2):
            self.assertEqual(self.figures(self.page(self.boss))[2:], [0, 0])
            self.assertEqual(self.figures(self.page(self.boss, days="7"))[2:], [1, 1])

    def test_others_see_no_more_than_elsewhere(self):
        self.busy_day()
        stranger = self.page(self.writer, agent_ids=self.agent.ids)
        self.assertEqual((self.figures(stranger), stranger.cost), ([0, 0, 0, 0], 0))
        admin = self.page(self.admin)
        self.assertEqual((self.figures(admin), admin.proposal_ids.summary), ([1, 0, 1, 1], False))

    def test_the_digest_has_counts_and_comes_only_with_news_and_if_wanted(self):
        self.assertFalse(self.digests())
        self.busy_day()
        self.page(self.boss).action_toggle_digest()
        self.assertFalse(self.digests())
        self.page(self.boss).action_toggle_digest()
        digest = self.digests()
        self.assertEqual(digest.notified_partner_ids, self.boss.partner_id)
        for label in ("Changes to confirm", "Questions for you", "Runs that failed", "Changes applied alone"):
            self.assertRegex(digest.body, rf"(?s){label}</td>\s*<td[^>]*><strong>1<")
        self.assertNotRegex(digest.body, "Zzq7|Client")
