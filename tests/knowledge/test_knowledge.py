"""Sources are indexed, follow their records, and answer by words and by meaning."""

import random

from odoo.exceptions import AccessError, ValidationError
from odoo.tests import tagged

from ...models import ai_knowledge_source_indexing
from ...runner.indexing import splitting
from ..common import AiCase
from ..support import sample_files
from ..support.agent_kit import AgentKit
from ..support.knowledge_kit import KnowledgeKit, by_meaning
from ..support.model_server import call, refuse, say
from ..support.outside_kit import OutsideKit
from ..support.web_site import Page


@tagged("post_install", "-at_install")
class TestKnowledge(KnowledgeKit, AgentKit, OutsideKit, AiCase):
    def setUp(self):
        super().setUp()
        self.policy = self.lead("Policy", "<p>Goods can be <b>returned</b> within 30 days.</p>")
        self.pump = self.lead("Pump", "The pump is broken at the seal, within days.")

    def with_embeddings(self):
        self.provider.embedding_model, self.model.embed = "e1", by_meaning

    def upload(self, name, data):
        return self.env["ir.attachment"].with_user(self.system).create({"name": name, "raw": data})

    def test_a_question_finds_its_passage_by_the_stems_of_its_words(self):
        self.assertEqual(self.call("search_knowledge", query="returns")["code"], "unavailable")
        source = self.lead_source()
        [best, other] = self.passages("How many days for returning goods?")
        expected = {"title": "Policy", "model": "crm.lead", "id": self.policy.id, "field": "description"}
        self.assertEqual(best, {"text": "Goods can be *returned* within 30 days.", **expected})
        self.assertEqual(
            (other["title"], self.titles("days", limit=1), self.titles("the ' & !")), ("Pump", ["Policy"], [])
        )
        self.assertEqual(
            (source.progress, source.document_count, source.is_busy, source.problems), (100, 2, False, False)
        )

    def test_each_text_is_read_in_its_own_language(self):
        self.env["res.lang"]._activate_lang("es_ES")
        self.lead("Normas", "Las devoluciones se aceptan en la tienda durante los treinta días que siguen a la compra.")
        product = self.env["product.template"].create({"name": "Zq", "description_sale": "Waterproof boots"})
        product.with_context(lang="es_ES").description_sale = "Botas impermeables"
        self.lead_source()
        self.source("product.template:description_sale", domain="[('name', '=', 'Zq')]")
        self.assertEqual(self.titles("¿aceptamos una devolución?"), ["Normas"])
        found = [each["text"] for query in ("bota", "boot") for each in self.passages(query)]
        self.assertEqual(found, ["Botas impermeables", "Waterproof boots"])

    def test_edits_and_deletions_are_followed_and_the_old_text_never_shows(self):
        self.lead_source()
        triggers = self.env["ir.cron.trigger"].search_count([])
        self.edit(self.policy, description="Goods are never taken back.")
        self.pump.unlink()
        self.assertEqual(self.env["ir.cron.trigger"].search_count([]), triggers + 1)
        result = self.result("search_knowledge", query="days")
        self.assertEqual(result["passages"], [])
        self.assertIn("have changed", result["notes"][0])
        self.lead("New", "Open on all days.")
        self.index()
        self.assertEqual((self.titles("days"), self.titles("taken")), (["New"], ["Policy"]))
        self.edit(self.policy, referred="other")
        self.index()
        self.assertEqual(self.env["ai.knowledge.passage"].search([]).mapped("title"), ["New"])

    def test_archived_records_are_found_only_if_the_domain_takes_them(self):
        self.pump.active = False
        source = self.lead_source()
        self.assertEqual(self.titles("pump"), [])
        source.domain = "[('referred', '=', 'test'), ('active', 'in', [True, False])]"
        self.index()
        self.assertEqual(self.titles("pump"), ["Pump"])

    def test_a_record_that_is_indexed_can_still_be_deleted_by_ai(self):
        self.capability("delete").enabled = True
        self.rule("res.partner", delete="allow")
        self.contacts[0].message_post(body="A note", message_type="comment")
        self.source("res.partner:city", with_chatter=True, domain=f"[('id', '=', {self.contacts[0].id})]")
        self.confirm(self.call("delete_record", model="res.partner", ids=self.contacts[0].ids))
        self.assertEqual(self.titles("note"), [])

    def test_files_mail_and_pages_are_outside_text_and_lead_to_their_source(self):
        self.pump.with_user(self.writer).message_post(body="A colleague's gasket", message_type="comment")
        self.pump.message_post(body="A customer's washer", message_type="email")
        manual = self.upload("manual.pdf", sample_files.pdf("Tighten the flange"))
        manual.write({"res_model": "crm.lead", "res_id": self.pump.id})
        handbook = self.upload("handbook.docx", sample_files.word("Parking is free"))
        url = self.site.serve(Page("<title>Shipping</title><p>We ship by barge.</p><script>secret</script>"))
        self.lead_source(with_chatter=True, with_attachments=True)
        self.source(kind="files", attachment_ids=handbook.ids)
        self.source(kind="pages", urls=url)
        for query, title, link, is_outside in (
            ("gasket", "Pump", None, False),
            ("washer", "Pump", None, True),
            ("flange", "manual.pdf", f"/web/content/{manual.id}?download=true", True),
            ("parking", "handbook.docx", f"/web/content/{handbook.id}?download=true", True),
            ("barge", "Shipping", url, True),
        ):
            [passage] = self.passages(query)
            run = self.ask(self.converse(self.user), call("search_knowledge", {"query": query}), say("So."))
            self.assertEqual((passage["title"], passage.get("url"), run.tainted), (title, link, is_outside))
        self.assertEqual(handbook.with_user(self.user).raw, handbook.raw)

    def test_a_file_that_is_taken_off_is_gone_and_a_printed_report_is_left_out(self):
        file = self.upload("a.txt", b"Parking is free")
        self.source(kind="files", attachment_ids=file.ids).attachment_ids = False
        self.assertEqual((self.titles("parking"), file.exists().ids), ([], []))
        order = self.env["sale.order"].create({"partner_id": self.contacts[0].id})
        for name in (f"Order {order.name}.pdf", "terms.pdf"):
            self.upload(name, sample_files.pdf("Flange")).write({"res_model": order._name, "res_id": order.id})
        self.source("sale.order:", with_attachments=True, domain=f"[('id', '=', {order.id})]")
        self.assertEqual(self.titles("flange"), ["terms.pdf"])

    def test_what_cannot_be_read_is_named_and_holds_up_nothing(self):
        files = self.upload("bad.pdf", b"%PDF-1.4 cut") | self.upload("good.txt", b"Parking is free")
        self.assertIn("“bad.pdf” is damaged", self.source(kind="files", attachment_ids=files.ids).problems)
        url = self.site.serve(Page("<p>We ship by barge.</p>"))
        pages = self.source(kind="pages", urls=url)
        self.site.serve(Page(status=503))
        pages.action_index()
        self.index()
        self.assertIn("503", pages.problems)
        self.assertEqual(len(self.titles("parking barge")), 2)
        self.configure(private_hosts="")
        visits = len(self.site.visits)
        self.assertTrue(self.source(kind="pages", urls=url).problems)
        self.assertEqual(len(self.site.visits), visits)

    def test_a_source_that_could_not_work_is_refused(self):
        attached = self.upload("a.txt", b"A").copy({"res_model": "crm.lead", "res_id": self.pump.id})
        for target, values in (
            ("res.users:signature", {}),
            ("crm.lead:expected_revenue", {}),
            ("crm.lead:", {}),
            ("res.country:name", {"with_chatter": True}),
            ("crm.lead:name", {"domain": "[('nope', '=', 1)]"}),
            (None, {"kind": "pages", "urls": "file:///etc/hosts"}),
            (None, {"kind": "files", "attachment_ids": attached.ids}),
        ):
            with self.subTest(target), self.assertRaises(ValidationError):
                self.source(target, **values)
        with self.assertRaises(AccessError):
            self.lead_source().with_user(self.admin).domain = "[]"

    def test_indexing_goes_on_where_its_time_ran_out(self):
        self.patch(ai_knowledge_source_indexing, "CRON_SECONDS", 0)
        source = self.lead_source()
        result = self.result("search_knowledge", query="days")
        self.assertEqual((source.is_busy, result["passages"]), (True, []))
        self.assertIn("still being indexed", result["notes"][0])
        self.patch(ai_knowledge_source_indexing, "BUTTON_SECONDS", 600)
        source.action_index()
        self.assertEqual((source.is_busy, len(self.titles("days"))), (False, 2))

    def test_with_embeddings_other_words_find_it_too(self):
        self.lead_source()
        self.assertEqual(self.titles("money back"), [])
        self.with_embeddings()
        self.lead_source().search([], order="id")[0].unlink()
        self.assertEqual(self.titles("money back")[0], "Policy")
        self.assertEqual(self.titles("a leak")[0], "Pump")

        self.model.embedded.clear()
        self.edit(self.policy, phone="1")
        self.edit(self.pump, description="Repaired.")
        self.index()
        self.assertEqual(self.model.embedded, ["Pump\nRepaired."])

    def test_a_provider_that_is_down_delays_and_loses_nothing(self):
        self.with_embeddings()
        self.model.embed = lambda _text: refuse(503)
        source = self.lead_source()
        self.assertIn("Embeddings are delayed", source.problems)
        result = self.result("search_knowledge", query="pump")
        self.assertEqual((len(result["passages"]), "words alone" in result["notes"][0]), (1, True))
        self.model.embed = lambda text: refuse(400) if "seal" in text else by_meaning(text)
        self.index()
        self.assertEqual((source.embedding_progress, self.titles("refund")), (50, ["Policy"]))
        self.assertIn("refused to embed", source.problems)
        self.model.embed = by_meaning
        source.action_index()
        self.index()
        self.assertEqual((source.embedding_progress, source.problems), (100, False))

    def test_a_new_embedding_model_is_never_compared_with_the_old(self):
        self.with_embeddings()
        self.lead_source()
        self.provider.embedding_model, self.model.embed = "e2", lambda text: by_meaning(text)[::-1]
        self.assertEqual(self.titles("refund"), [])
        self.set_setting("stopped", True)
        self.model.embedded.clear()
        self.index()
        self.assertEqual(self.model.embedded, [])
        self.set_setting("stopped", False)
        self.index()
        self.assertEqual(self.titles("refund")[0], "Policy")

    def test_a_rehearsal_searches_too(self):
        self.with_embeddings()
        self.lead_source()
        self.model.script(call("search_knowledge", {"query": "refund"}), say("30 days."))
        self.task.action_rehearse()
        self.drive()
        self.assertIn("30 days", self.model.requests[-1].results[0])

    def test_passages_are_pieces_of_the_text_and_leave_nothing_out(self):
        dice = random.Random(17)
        for _text in range(50):
            text = "".join(
                dice.choices(["word", " ", ". ", "\n", "\n\n", "x" * 900], [60, 30, 5, 2, 1, 1], k=dice.randrange(900))
            )
            pieces = list(splitting.passages(text))
            self.assertEqual("".join("".join(pieces).split()), "".join(text.split()))
            self.assertTrue(all(piece in text and len(piece) <= splitting.PASSAGE_CHARS for piece in pieces))
