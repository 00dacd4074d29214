"""Knowledge and filled fields under Odoo's own scheduled actions, with edits that are really committed."""

from support.model_server import ModelServer, call

from .batch import SET_UP
from .harness import LiveCase, wait_until


class TestInTheBackground(LiveCase):
    workers = 2

    def field(self, name):
        return self.odoo.ref(f"base.field_res_partner__{name}")

    def found(self, query):
        outcome = self.user.call("ai.gate", "call_tool", "search_knowledge", {"query": query})
        return [each["id"] for each in outcome["result"]["passages"]]

    def test_a_source_is_indexed_and_follows_an_edit(self):
        contact = self.admin.call("res.partner", "create", {"name": "Mill", "comment": "Grinds spelt"})
        values = {"name": "Notes", "model_id": self.odoo.ref("base.model_res_partner")}
        self.admin.call("ai.knowledge.source", "create", {**values, "field_ids": [self.field("comment")]})
        self.assertEqual(wait_until(lambda: self.found("spelt"), "the index", every=0.5), [contact])
        self.odoo.sql("DELETE FROM ir_cron_trigger")
        self.admin.call("res.partner", "write", [contact], {"comment": "Grinds rye"})
        self.assertEqual(self.found("spelt"), [])
        # The edit has asked for this, a little later.
        self.odoo.sql("UPDATE ir_cron_trigger SET call_at = call_at - interval '1 minute'")
        self.odoo.wake_cron_workers()
        self.assertEqual(wait_until(lambda: self.found("rye"), "the edit", every=0.5), [contact])

    def test_a_new_record_has_its_field_filled(self):
        with ModelServer() as model:
            model.script(call("set_value", {"value": "Miller"}))
            task, _action = self.odoo.instance.shell(SET_UP, url=model.url, parallel=2)
            values = {"model_id": self.odoo.ref("base.model_res_partner"), "field_id": self.field("function")}
            self.admin.call("ai.task", "write", [task], {**values, "on_create": True})
            contact = self.pilot.call("res.partner", "create", {"name": "Jo"})
            self.assertEqual(wait_until(lambda: self.pilot.value("res.partner", contact, "function")), "Miller")
            self.admin.call("ai.task", "write", [task], {"on_create": False})
