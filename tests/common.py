"""The people and the policy that most tests start from. Other addons may use it to test their own tools."""

from odoo.addons.base.models import res_users
from odoo.tests import TransactionCase, new_test_user

from ..gate import dispatcher
from ..prompting.result_text import for_model
from .support.model_server import call, say
from .support.run_kit import RunKit
from .support.web_site import Page, Site

__all__ = ["AI_USER", "CLERK", "AiCase", "AiSetup", "Page", "RunKit", "Site", "call", "say"]

AI_USER = "ai_gate.group_ai_user"
#: Rights that a test's users get where the app is installed. None of them is an administrator's.
CLERK = (
    "base.group_partner_manager",
    "sales_team.group_sale_salesman_all_leads",
    "account.group_account_invoice",
    "project.group_project_user",
)


class AiSetup:
    """`user` may only read. `writer` may create and change contacts. `admin` runs AI; `system` runs Odoo too."""

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        # Odoo 17 would spend half a second on each password of a test.
        cls.classPatch(res_users, "MIN_ROUNDS", 1)
        cls.writers = cls.env["res.groups"].create({"name": "Test Writers"})
        cls.user = cls.person("ai_user")
        cls.writer = cls.person("ai_writer")
        cls.writer.write({"groups_id": [(4, cls.writers.id)]})
        cls.admin = cls.person("ai_admin", "ai_gate.group_ai_admin")
        cls.system = cls.person("ai_system", "ai_gate.group_ai_admin", "base.group_system")
        cls.capability("write").write({"enabled": True, "group_ids": [(6, 0, cls.writers.ids)]})
        cls.contact_rule = cls.rule("res.partner", write="allow", create="allow", group_id=cls.writers.id)

    @classmethod
    def person(cls, login, *groups):
        installed = [name for name in (AI_USER, *CLERK, *groups) if cls.env.ref(name, raise_if_not_found=False)]
        quiet = cls.env(context={"no_reset_password": True})
        user = new_test_user(
            quiet,
            login,
            ",".join(installed),
            password=login,
            name=login.replace("_", " ").title(),
            email=f"{login}@example.com",
            tz="UTC",
        )
        if "odoobot_state" in user._fields:
            user.odoobot_state = "disabled"
        return user.with_env(cls.env)

    @classmethod
    def grant(cls, user, *groups):
        """Give these groups, as far as this Odoo has them."""
        found = filter(None, (cls.env.ref(name, raise_if_not_found=False) for name in groups))
        user.write({"groups_id": [(4, group.id) for group in found]})

    @classmethod
    def capability(cls, code):
        return cls.env.ref(f"ai_gate.capability_{code}")

    @classmethod
    def rule(cls, target, **values):
        """`rule("res.partner:email", read="deny")`"""
        model, _colon, field = target.partition(":")
        values = {
            f"perm_{key}" if key in ("read", "write", "create", "delete") else key: v for key, v in values.items()
        }
        values["model_id"] = cls.env["ir.model"]._get_id(model)
        if field:
            values["field_id"] = cls.env["ir.model.fields"]._get(model, field).id
        return cls.env["ai.policy.rule"].create(values)

    @classmethod
    def allow(cls, *targets):
        """Open models for create and write, and fields for write."""
        return cls.env["ai.policy.rule"].union(
            *(cls.rule(target, write="allow", create="inherit" if ":" in target else "allow") for target in targets)
        )

    @classmethod
    def allow_action(cls, model, method, **values):
        cls.capability("action").enabled = True
        return cls.env["ai.allowed.action"].create(
            {"model_id": cls.env["ir.model"]._get_id(model), "method": method, **values}
        )

    def add_tool(self, tool):
        """Offer a tool during this test, as another addon would."""
        gate = self.registry["ai.gate"]
        original = gate._get_tools
        self.patch(gate, "_get_tools", lambda model: [*original(model), tool])

    def set_setting(self, name, value):
        self.env["ir.config_parameter"].set_param(f"ai_gate.{name}", str(value))


class AiCase(AiSetup, TransactionCase):
    def call(self, tool, user=None, context=None, agent=None, **arguments):
        """As a request would: with nothing in the cache that someone else's rights put there."""
        self.env.flush_all()
        self.env.cr.flush()
        self.env.invalidate_all()
        gate = self.env(user=user or self.writer, context=context or {})["ai.gate"]
        return gate.call_tool(tool, arguments, agent and agent.id)

    def told(self, tool, **arguments):
        """The text that a model would be sent for this call."""
        self.env.invalidate_all()
        call_context = self.env(user=self.writer, context={})["ai.gate"]._call_context()
        return for_model(dispatcher.complete(call_context, dispatcher.dispatch(call_context, tool, arguments)))

    def result(self, tool, **arguments):
        outcome = self.call(tool, **arguments)
        self.assertEqual(outcome["status"], "ok", outcome)
        return outcome["result"]

    def assert_denied(self, outcome, code, *words):
        self.assertEqual(outcome.get("code"), code, outcome)
        for word in words:
            self.assertIn(word, outcome["message"])

    def update(self, records, user=None, context=None, **values):
        return self.call("update_record", user, context, model=records._name, ids=records.ids, values=values)

    # pylint: disable-next=method-required-super  # This is no model.
    def create(self, model, user=None, context=None, **values):
        return self.call("create_record", user, context, model=model, values=values)

    def proposal(self, outcome):
        """The proposal of a call that waits, as its requester has it."""
        self.assertEqual(outcome["status"], "pending", outcome)
        proposal = self.env["ai.pending.write"].browse(outcome["write_id"])
        return proposal.with_user(proposal.user_id)

    def confirm(self, outcome):
        proposal = self.proposal(outcome)
        self.env.invalidate_all()
        proposal.action_confirm()
        self.assertEqual(proposal.state, "applied", proposal.message)
        self.env.cr.flush()
        self.env.invalidate_all()
        return proposal

    def made(self, outcome):
        """Confirm a create, and give the record."""
        proposal = self.confirm(outcome)
        return self.env[proposal.sudo().model_id.model].browse(proposal._outcome()["result"]["id"])

    def shown(self, outcome, model):
        """The changes that a preview lists for a model's records, each as {field: (old, new)}."""
        self.assertIn("preview", outcome)
        records = [record for record in outcome["preview"]["records"] if record["model"] == model]
        return [{change["field"]: (change["old"], change["new"]) for change in record["changes"]} for record in records]

    def violations(self, user=None):
        return self.env["ai.violation"].search([("user_id", "=", (user or self.writer).id)], order="id")
