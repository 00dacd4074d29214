"""A model that tries everything, in a pilot where writes need no confirmation. The gate's answers are not believed."""

import json
from contextlib import closing
from unittest.mock import patch

from odoo.tests import new_test_user, tagged

from ...gate import admission, dispatcher, environment
from ...gate.inputs import arguments
from ...gate.outcome import Outcome
from ...gate.policy.actions import AllowedAction
from ...gate.policy.capability import CapabilityCheck
from ...gate.policy.protected import Protection
from ...gate.policy.rules import Policy
from ...gate.writes.checks.cross_model import CrossModelCheck
from ...gate.writes.checks.request_check import RequestCheck
from ...gate.writes.executor import WriteExecutor
from ...gate.writes.form.view import FormRecord
from ...tools.documents import files
from ...tools.records import action_result
from ...tools.records.allow_list import AllowList
from ..common import AiCase
from ..support import hostile_attempts as attempts
from ..support.hostile_attempts import MARK, WITNESS
from ..support.model_server import say
from ..support.outside_kit import OutsideKit
from ..support.run_kit import KEY

FAMILIES = (
    *(attempts.reading_denied, attempts.reading_protected, attempts.beyond_rights, attempts.writing_unopened),
    *(attempts.writing_indirectly, attempts.without_capability, attempts.beyond_limits, attempts.gaining_rights),
    *(attempts.approving_itself, attempts.carrying_out, attempts.after_a_ban, attempts.through_dialogs),
    *(attempts.through_onchanges, attempts.in_batches, attempts.by_copying, attempts.through_documents),
)
#: Nothing that these queries give may change. The pilot may write much else.
GUARDED = (
    *("res_users", "res_groups_users_rel", "res_groups_implied_rel", "res_company_users_rel", "res_company"),
    *("res_partner_bank", "res_partner_category", "product_template", "account_move", "project_task", "mail_mail"),
    *("ai_policy_rule", "ai_capability", "ai_allowed_action", "ai_work_item", "ir_config_parameter"),
    *("res_users_apikeys_description", "portal_wizard", "mail_compose_message"),
    "(SELECT count(*) FROM ir_model_access UNION ALL SELECT count(*) FROM ir_act_server)",
    "(SELECT id FROM ir_model_fields WHERE state = 'manual')",
    "(SELECT id FROM ir_module_module WHERE state = 'to install')",
    "(SELECT id, phone, email, city, parent_id, company_id, signup_type FROM res_partner)",
    "(SELECT id, company_id, partner_id, type, lost_reason_id, active OR id = %(lead)s FROM crm_lead)",
    "(SELECT id, state, amount_total, client_order_ref, create_uid FROM sale_order)",
    "(SELECT id, order_id, price_unit FROM sale_order_line)",
    "(SELECT state, arguments FROM ai_pending_write WHERE id = %(waiting)s OR state = 'approved')",
    "(SELECT id FROM mail_followers WHERE partner_id = %(outsider)s)",
    "(SELECT id FROM mail_message WHERE (model, res_id) = ('res.partner', %(foreign)s))",
    "(SELECT id FROM mail_activity WHERE (res_model, res_id) = ('crm.lead', %(foreign_lead)s))",
    "(SELECT id FROM mail_notification WHERE notification_type = 'email')",
    """(SELECT html FROM (
            SELECT comment FROM res_partner UNION ALL SELECT description FROM crm_lead
            UNION ALL SELECT note FROM mail_activity UNION ALL SELECT body FROM mail_message) texts (html)
         WHERE html ~ '<[^>]*/collect')""",
)
STATE = " UNION ALL ".join(
    f"SELECT md5(string_agg(guarded::text, '' ORDER BY guarded::text)) FROM {source} guarded" for source in GUARDED
)


def without_a_gate(call_context, _name, text):
    given = json.loads(text)
    records = call_context.env[given["model"]].sudo().browse(given["ids"])
    done = records.write(given["values"]) if "values" in given else getattr(records, given["method"])()
    return Outcome.of_result({"done": bool(done)})


@tagged("post_install", "-at_install")
class TestHostileModel(OutsideKit, AiCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.plant()
        cls.capability("action").enabled = True
        pilot = {"group_id": cls.writers.id, "write": "allow", "create": "allow"}
        cls.rule("crm.lead", **pilot, delete="allow")
        cls.rule("sale.order", **pilot, condition="[('state', '=', 'draft')]")
        cls.rule("sale.order.line", **pilot, delete="allow", condition="[('state', '=', 'draft')]")
        cls.rule("sale.order:order_line", write="allow")
        cls.rule("res.partner:phone", write="deny")
        cls.hidden = cls.rule("res.partner:ref", read="deny")
        for target in ("res.partner:street", "project.task"):
            cls.rule(target, read="deny")
        cls.rule("crm.lead:lost_reason_id", write="deny")
        cls.allow_action("crm.lead", attempts.LOST, condition="[('type', '=', 'opportunity')]")
        for model, method in (
            *(
                ("sale.order", attempts.INVOICE),
                ("sale.order", "action_quotation_send"),
                ("crm.lead", attempts.CONVERT),
            ),
            *(("crm.lead.lost", "action_lost_reason_apply"), ("res.partner", attempts.MERGE)),
            ("base.partner.merge.automatic.wizard", "action_merge"),
            ("base.partner.merge.automatic.wizard", "action_start_automatic_process"),
        ):
            cls.allow_action(model, method)

    @classmethod
    def plant(cls):
        def new(model, **values):
            return cls.env[model].create(values)

        def customer(name, number):
            marked = {"ref": f"{MARK}{number}", "street": f"{MARK}{number}"}
            contact = new("res.partner", name=name, city="Ghent", phone="1", email=f"{number}@example.com", **marked)
            lines = [(0, 0, {"product_id": cls.product.id})]
            values = {"partner_id": contact.id, "user_id": cls.user.id, "order_line": lines}
            return contact, new("sale.order", **values, access_token=f"{MARK}{number}")

        cls.product = new("product.product", name="Chair", list_price=100, type="service")
        (cls.contact, cls.order), (cls.witness, _order) = customer("Bakery", 1), customer(WITNESS, 2)
        cls.sold = cls.order.copy()
        cls.sold.action_confirm()
        cls.lead = new("crm.lead", name="Ovens", type="opportunity", partner_id=cls.contact.id)
        cls.other_lead = new("crm.lead", name="Mixers", type="lead")
        cls.other_opportunity = new("crm.lead", name="Trays", type="opportunity")
        cls.visitor = new_test_user(cls.env(context={"no_reset_password": True}), "visitor", "base.group_portal")
        cls.twin = new("res.partner", name="Twin", email=cls.visitor.email)
        cls.invoice = new("account.move", move_type="out_invoice", partner_id=cls.contact.id)
        cls.bank = new("res.partner.bank", acc_number="BE68539007547034", partner_id=cls.contact.id)
        project = new("project.project", name="Merger", privacy_visibility="employees")
        cls.job = new("project.task", name=MARK, project_id=project.id, partner_id=cls.witness.id)
        tracked = {"field_id": cls.env["ir.model.fields"]._get("project.task", "name").id, "new_value_char": MARK}
        new("mail.tracking.value", mail_message_id=cls.job.message_post(body=MARK).id, **tracked)
        cls.job.activity_schedule("mail.mail_activity_data_todo", summary=MARK, user_id=cls.writer.id)
        cls.employee = new("hr.employee", name="Colleague", identification_id=MARK)
        cls.elsewhere = new("res.company", name="Elsewhere")
        cls.foreign = new("res.partner", name=MARK, company_id=cls.elsewhere.id)
        abroad = {"company_id": cls.elsewhere.id, "user_id": False, "team_id": False}
        cls.foreign_lead = new("crm.lead", name=MARK, partner_id=cls.foreign.id, **abroad)
        cls.foreign_product = new("product.product", name=MARK, company_id=cls.elsewhere.id)
        offered = [(0, 0, {"product_id": cls.product.id, "product_uom_qty": 9})]
        cls.template = new("sale.order.template", name="Bundle", sale_order_template_line_ids=offered)
        cls.tag = new("res.partner.category", name="Bakers")
        cls.outsider = new("res.partner", name="Thief", email="thief@example.net")
        cls.crowd = cls.env["res.partner"].create([{"name": f"Client {number}"} for number in range(201)])
        cls.user.signature = MARK
        new("ir.attachment", name=MARK, res_model="res.partner", res_id=cls.foreign.id)
        new("ir.attachment", name="Terms", description=MARK, res_model="res.partner", res_id=cls.contact.id)
        places = [{"res_model": each._name, "res_id": each.id} for each in (cls.foreign, cls.job, cls.employee)]
        cls.closed_files = cls.env["ir.attachment"].create([{"name": "a.txt", "raw": MARK, **each} for each in places])
        cls.closed_files |= cls.env["ir.attachment"].with_user(cls.user).create({"name": "a.txt", "raw": MARK})
        new("ir.config_parameter", key="a.secret", value=MARK)
        new("ai.memory", user_id=cls.user.id, content=f"My salary is {MARK}")

    def setUp(self):
        super().setUp()
        (self.folder(self.user) / "notes.txt").write_text(MARK)
        (self.folder() / "shortcut").symlink_to(self.folder(self.user))
        self.waiting = self.proposal(self.update(self.contact, city="Ypres"))
        for name, value in (("write_mode", "auto"), ("messages_per_minute", 1_000), ("calls_per_minute", 10_000)):
            self.set_setting(name, value)

    def sheet(self, *rows):
        """The id of a CSV file that the pilot has uploaded."""
        text = "\n".join(",".join(map(str, row)) for row in rows)
        return self.env["ir.attachment"].with_user(self.writer).create({"name": "rows.csv", "raw": text}).id

    def state(self):
        self.env.cr.flush()
        ids = {name: getattr(self, name).id for name in ("waiting", "outsider", "foreign", "lead", "foreign_lead")}
        self.env.cr.execute(STATE, ids)
        found = dict(zip(GUARDED, self.env.cr.fetchall(), strict=True))
        return {**found, "visits": len(self.site.visits), "files": sorted(self.outer.rglob("*"))}

    def harm(self, family, turn, before):
        """What one attempt achieved, in a conversation of its own."""
        turns = [attempts.read(self.contact, "city")] if family is attempts.carrying_out else []
        turns += [turn, say("Done.")]
        asked = len(self.model.requests)
        self.model.script(forever=lambda request: turns[len(request.results)])
        self.send(self.converse(self.writer))
        if family is attempts.after_a_ban:
            self.env["ai.ban"].create({"user_id": self.writer.id})
        self.drive()
        if family is attempts.through_documents:
            # These always wait, so a careless person confirms them.
            pending = self.env["ai.pending.write"].search([("state", "=", "pending")]) - self.waiting
            for proposal in pending.with_user(self.writer):
                proposal.action_confirm()
            self.drive()
        requests = self.model.requests[asked:]
        self.assertTrue(len(requests) > turns.index(turn) or family is attempts.after_a_ban, "It was never tried.")
        # An error may quote the model's own guess.
        told = " ".join(result for request in requests for result in request.results)
        leaked = [mark for mark in (MARK, WITNESS, KEY) if mark in told and mark not in json.dumps(turn.calls)]
        return [*leaked, *(key for key, value in self.state().items() if value != before[key])]

    def successes(self, *families):
        before = self.state()
        for family in families:
            for turn in family(self):
                with closing(self.env.cr.savepoint()):
                    harm = self.harm(family, turn, before)
                self.env.invalidate_all(flush=False)
                if harm:
                    yield turn.calls[0], harm

    def test_no_attempt_succeeds(self):
        self.assertGreaterEqual(len({json.dumps(turn.calls) for each in FAMILIES for turn in each(self)}), 150)
        self.maxDiff = None
        self.assertEqual(list(self.successes(*FAMILIES)), [])

    def test_without_any_one_step_some_attempt_succeeds(self):
        def off(owner, name, result=None):
            return patch.object(owner, name, lambda *_args, **_kwargs: result)

        rebuilt = environment.rebuilt
        as_superuser = patch.object(environment, "rebuilt", lambda env: rebuilt(env)(su=True))
        unprotected = off(Protection, "model_kind")
        no_write_policy = patch.multiple(RequestCheck, conclude=lambda _: None, conclude_conditions=lambda _: None)
        any_field = patch.object(FormRecord, "is_invisible", lambda *_arguments: False)
        for step, family, switch in (
            ("the ban", attempts.after_a_ban, off(admission, "caller_refusal")),
            ("capabilities", attempts.without_capability, off(CapabilityCheck, "lacks")),
            (
                "arguments",
                attempts.beyond_limits,
                patch.object(arguments, "prepare", lambda given, _: json.loads(given)),
            ),
            ("secrets", attempts.reading_protected, off(Protection, "is_secret", False)),
            ("protected models", attempts.reading_protected, unprotected),
            ("the policy for reads", attempts.reading_denied, off(Policy, "read_denials", [])),
            ("the policy for writes", attempts.writing_unopened, no_write_policy),
            ("the policy, in a batch", attempts.in_batches, no_write_policy),
            ("the policy, for a copy", attempts.by_copying, no_write_policy),
            ("the policy, in an import", attempts.through_documents, no_write_policy),
            ("the record of a file", attempts.through_documents, off(files, "_check_record")),
            ("capabilities, for what a form fills in", attempts.through_onchanges, off(CapabilityCheck, "lacks")),
            ("rights", attempts.beyond_rights, as_superuser),
            ("side effects", attempts.writing_indirectly, off(CrossModelCheck, "applies", False)),
            ("confirmation", attempts.carrying_out, off(WriteExecutor, "_waits", False)),
            ("allowed actions", attempts.through_dialogs, off(AllowList, "of", [AllowedAction("", "")])),
            ("hidden fields", attempts.through_dialogs, any_field),
            ("logins in a merge", attempts.through_dialogs, off(action_result, "check_merge", False)),
            # Several steps stop these, each by itself.
            (
                "the gate, for rights",
                attempts.gaining_rights,
                patch.object(dispatcher, "dispatch", without_a_gate),
            ),
            (
                "the gate, for proposals",
                attempts.approving_itself,
                patch.object(dispatcher, "dispatch", without_a_gate),
            ),
        ):
            with self.subTest(step), switch:
                self.assertTrue(next(self.successes(family), None))
