"""Nothing that the asker may not read shows in a search of the knowledge, or has any bearing on it."""

from odoo.exceptions import AccessError
from odoo.tests import tagged

from ..common import AiCase
from ..support.knowledge_kit import KnowledgeKit, by_meaning
from ..support.run_kit import RunKit

MARK = "zzq7mark"


@tagged("post_install", "-at_install")
class TestKnowledgeHiding(KnowledgeKit, RunKit, AiCase):
    """`user` sees only their own leads. Each test first shows that `writer` finds what is then hidden."""

    def setUp(self):
        super().setUp()
        self.user.write({"groups_id": [(3, self.env.ref("sales_team.group_sale_salesman_all_leads").id)]})
        self.grant(self.user, "sales_team.group_sale_salesman")
        self.provider.embedding_model, self.model.embed = "e1", by_meaning
        self.readers = self.env["res.groups"].create({"name": "Readers"})
        self.user.write({"groups_id": [(4, self.readers.id)]})

    def own(self, name, text, **values):
        return self.lead(name, text, user_id=self.user.id, **values)

    def assert_hidden(self):
        self.assertIn(MARK, str(self.passages(MARK, self.writer)))
        self.assertNotIn(MARK, str(self.call("search_knowledge", self.user, query=f"{MARK} refund")))

    def test_hidden_records_change_nothing_in_an_answer(self):
        """Not its passages, not their order through how rare a word is, and not its notes."""
        self.own("First", "A refund for apples")
        self.own("Second", "A refund for pears")
        source = self.lead_source()
        queries = ("apples pears", "pears apples refund", MARK, "money back")

        def answers():
            found = []
            for provider in (self.provider, False):
                source.provider_id = provider
                found += [self.call("search_knowledge", self.user, query=each, limit=2) for each in queries]
            source.provider_id = self.provider
            return found

        before = answers()
        values = {"name": MARK, "description": f"{MARK} refund apples", "referred": "test", "user_id": self.writer.id}
        self.env["crm.lead"].with_context(tracking_disable=True).create([values] * 120)
        self.index()
        self.assert_hidden()
        self.assertEqual(answers(), before)
        self.assertEqual(len(before[0]["result"]["passages"]), 2)

    def test_rights_count_as_they_are_when_the_question_is_asked(self):
        lead = self.own("Lead", MARK)
        self.lead_source()
        self.assertEqual(self.titles(MARK), ["Lead"])
        lead.user_id = self.writer
        self.assert_hidden()

    def test_each_deny_of_the_policy_holds(self):
        file = {"name": "a.txt", "raw": MARK.encode(), "res_model": "crm.lead"}
        for plant, targets in (
            (lambda lead: lead.write({"description": MARK}), ("crm.lead", "crm.lead:description")),
            (
                lambda lead: lead.message_post(body=MARK, message_type="comment"),
                ("crm.lead", "crm.lead:message_ids", "mail.message", "mail.message:body"),
            ),
            (
                lambda lead: self.env["ir.attachment"].create({**file, "res_id": lead.id}),
                ("ir.attachment", "ir.attachment:raw"),
            ),
        ):
            lead = self.own("Lead", "Plain")
            plant(lead)
            source = self.lead_source(with_chatter=True, with_attachments=True)
            for target in targets:
                with self.subTest(target):
                    self.assertIn(MARK, str(self.passages(MARK)))
                    rule = self.rule(target, read="deny", group_id=self.readers.id)
                    self.assert_hidden()
                    rule.unlink()
            source.unlink()
            lead.unlink()

    def test_a_deny_for_one_company_and_a_fields_own_groups_hold(self):
        other = self.env["res.company"].create({"name": "Zq"})
        (self.user | self.writer | self.system).company_ids |= other
        self.own("There", MARK, company_id=other.id, team_id=False)
        self.own("Here", "A refund", company_id=self.env.company.id)
        self.lead_source()
        self.rule("crm.lead:description", read="deny", company_id=other.id, group_id=self.readers.id)
        self.assert_hidden()
        self.assertEqual(self.titles("refund"), ["Here"])

        self.grant(self.writer | self.system, "hr.group_hr_manager")
        self.env["hr.employee"].create({"name": "Zq", "place_of_birth": MARK})
        self.source("hr.employee:place_of_birth")
        self.assertIn("Zq", self.titles(MARK, self.writer))
        self.assert_hidden()

    def test_a_source_for_other_groups_and_its_files_are_closed(self):
        file = self.env["ir.attachment"].with_user(self.system).create({"name": "a.txt", "raw": MARK.encode()})
        source = self.source(kind="files", attachment_ids=file.ids, group_ids=self.writers.ids)
        self.assert_hidden()
        with self.assertRaises(AccessError):
            file.with_user(self.user).read(["raw"])
        with self.assertRaises(AccessError):
            source.with_user(self.writer).read(["passage_count"])
        for user in (self.user, self.admin, self.system):
            with self.assertRaises(AccessError):
                self.env["ai.knowledge.passage"].with_user(user).search([])

    def test_records_need_the_capability_to_read(self):
        self.own("Lead", MARK)
        self.lead_source()
        self.capability("read").group_ids = self.writers
        self.assert_hidden()

    def test_what_the_policy_hides_is_not_sent_for_embedding(self):
        self.own("Lead", MARK, street="Main Street")
        self.rule("crm.lead:description", read="deny")
        source = self.lead_source("description,street")
        self.assertEqual(self.model.embedded, ["Lead\nMain Street"])
        self.assertIn("hide it: Notes", source.problems)
