"""A server action as a tool: it takes the gate's steps, and does no more than its user could."""

import json
from dataclasses import replace

from odoo.exceptions import AccessError, ValidationError
from odoo.tests import tagged
from odoo.tools import mute_logger

from ... import compat
from ...gate.origin import MCP_CLIENT
from ...prompting.mcp_tools import McpTools
from ...tools.catalog import TOOLS
from ..common import AiCase, Page, Site, call, say
from ..support.action_tool_kit import ActionToolKit
from ..support.grant_kit import GrantKit
from ..support.trade_kit import TradeCase

MOVE = "records.write({'city': arguments['city']})"


@tagged("post_install", "-at_install")
class TestActionTools(ActionToolKit, TradeCase):
    def code_tool(self, code, model="res.partner", **arguments):
        return self.action_tool(self.server_action(model, code=code), **arguments)

    def update_action(self, model, path, value, **values):
        values = {"evaluation_type": "equation", "update_path": path, "value": value, **values}
        return self.server_action(model, "object_write", **values)

    def use(self, records=None, user=None, **arguments):
        ids = (records or self.customer).ids
        self.env.invalidate_all()
        return self.env(user=user or self.user, context={})["ai.gate"].call_tool("zq_tool", {"ids": ids, **arguments})

    def offered(self, user=None):
        tools = self.env["ai.gate"].with_user(user or self.user).list_tools()
        return [each for each in tools if each["name"] == "zq_tool"]

    def test_the_manuals_example(self):
        self.tool_of_the_manual()
        ink = self.env["product.product"].create({"name": "Zq Ink", "list_price": 10, "taxes_id": False})
        self.order.order_line = [(0, 0, {"product_id": ink.id})]
        discount = {"ids": self.order.ids, "percent": "10", "product": "zq nib"}
        outcome = self.call("give_discount", self.user, **discount)
        [order] = self.shown(outcome, "sale.order")
        self.assertEqual((order["Percent"][1], order["Product"][1]), ("10.0", "Zq Nib"))
        self.assertEqual(self.shown(outcome, "sale.order.line")[0]["discount"], ("0.00", "10.00"))
        self.assertEqual(self.order.amount_total, 30)
        proposal = self.confirm(outcome)
        self.assertEqual(self.order.order_line.mapped("discount"), [10, 0])
        result = proposal._outcome()["result"]
        self.assertEqual((result["done"], result["returned"]), (True, {"totals": {self.order.name: 28}}))
        self.assertRecordValues(self.env["ai.log"].search([], limit=1), [{"tool": "give_discount", "status": "ok"}])
        self.assert_denied(self.call("give_discount", **discount | {"percent": 50}), "odoo_error", "between 0 and 20")

    def test_its_listing(self):
        minimum = {"type": "number", "required": True}
        self.code_tool(
            "", minimum=minimum, size={"type": "selection", "choices": "S, L"}, boss=self.link_to("res.users")
        )
        [tool] = self.offered()
        self.assertEqual((tool["capability"], tool["schema"]["required"]), ("action", ["ids", "minimum"]))
        self.assertIn("res.partner", tool["description"])
        properties = tool["schema"]["properties"]
        self.assertEqual(properties["minimum"], {"type": "number", "description": "Say."})
        self.assertEqual(
            (properties["size"]["enum"], "res.users" in properties["boss"]["description"]), (["S", "L"], True)
        )

    def test_arguments_are_read_like_values_and_a_tool_that_changes_nothing_answers_at_once(self):
        size = {"type": "selection", "choices": "Small, Large"}
        kinds = {"note": "text", "share": "number", "count": "integer", "rush": "boolean", "day": "date", "size": size}
        links = {"firm": self.link_to("res.partner"), "boss": self.link_to("res.users")}
        self.code_tool("result = dict(arguments, year=arguments['day'] and arguments['day'].year)", **kinds, **links)
        given = {"note": 7, "share": "1,5", "count": "3", "rush": "no", "day": "31.01.2030", "size": "large"}
        returned = self.use(**given, firm="Quill & Ink", boss="Ai Writer")["result"]["returned"]
        plain = {
            "note": "7",
            "share": 1.5,
            "count": 3,
            "rush": False,
            "day": "2030-01-31",
            "size": "Large",
            "year": 2030,
        }
        named = {"firm": [[self.customer.id, "Quill & Ink"]], "boss": [[self.writer.id, "Ai Writer"]]}
        self.assertEqual(returned, plain | named)
        self.assertEqual(self.use()["result"]["returned"], dict.fromkeys(plain) | {"firm": [], "boss": []})
        self.assertFalse(self.env["ai.pending.write"].search([("tool", "=", "zq_tool")]))
        wrong = {"note": {"a": 1}, "share": True, "count": 1.5, "rush": "maybe", "day": "1/2/2030", "size": "Huge"}
        for name, value in (wrong | {"firm": "Quill", "boss": [1, 2]}).items():
            with self.subTest(name):
                self.assert_denied(self.use(**{name: value}), "invalid_arguments", f"{name}: ")

    def test_a_required_argument_and_the_records_must_be_there(self):
        self.code_tool(MOVE, city={"type": "text", "required": True})
        for arguments in ({}, {"city": None}, {"city": " "}):
            self.assert_denied(self.use(**arguments), "invalid_arguments", "city")
        self.assert_denied(self.call("zq_tool", city="Bruges"), "invalid_arguments", "ids")
        self.assert_denied(self.call("zq_tool", ids=[2**30], city="Bruges"), "not_found")

    def test_nothing_that_a_call_sends_reaches_the_context(self):
        self.code_tool("result = [sorted(env.context), env.su, env.uid]", default_city="text", context="text")
        for key in ("active_ids", "active_model", "tracking_disable", "arguments", "model", "kwargs"):
            self.assert_denied(self.use(**{key: "1"}), "invalid_arguments", "Unknown argument")
        gate = self.env(user=self.user, context={"default_zip": "1", "active_ids": [1]})["ai.gate"]
        given = {"ids": self.customer.ids, "default_city": "X", "context": "{'su': 1}"}
        keys, is_sudo, uid = gate.call_tool("zq_tool", given)["result"]["returned"]
        own = {"active_id", "active_ids", "active_model", "allowed_company_ids", "lang", "tz", "mail_notify_force_send"}
        self.assertEqual((set(keys), is_sudo, uid), (own, False, self.user.id))

    def test_the_read_policy_binds_its_records_its_links_and_what_it_returns(self):
        code = "result = [env['crm.lead'].search([], limit=1), 'Write to ' + record.email]"
        self.code_tool(code, deal=self.link_to("crm.lead"))
        self.rule("res.partner:email", read="deny")
        self.set_setting("reading_needs_allow", True)
        self.assert_denied(self.use(), "policy", "allow on res.partner")
        self.rule("res.partner", read="allow")
        self.assert_denied(self.use(deal="Nibs"), "policy", "allow on crm.lead")
        self.assertEqual(self.use()["result"]["returned"], [["(hidden)"], "Write to (hidden)"])

    def test_a_result_that_is_not_plain_or_a_faulty_code_changes_nothing(self):
        self.set_setting("write_mode", "auto")
        action = self.code_tool("").action_id
        for code in ("result = env", "result = 'x' * 300000", "result = []\nresult.append(result)"):
            action.code = f"record.write({{'city': 'Bruges'}})\n{code}"
            self.assert_denied(self.use(), "odoo_error", "cannot be passed on")
        action.code = "record.write({'city': 'Bruges'})\n{}[record.email]"
        with mute_logger("odoo.addons.ai_gate.gate.faults"):
            outcome = self.use()
        self.assertEqual((outcome["code"], "quill@" in str(outcome), self.customer.city), ("internal", False, "Ghent"))

    def test_it_is_only_for_those_who_may_run_it(self):
        step = self.server_action("res.partner", code=MOVE)
        action = self.server_action("res.partner", "multi", child_ids=[(6, 0, step.ids)])
        tool = self.action_tool(action, city="text")
        self.assertEqual(len(self.offered()), 1)
        for record, name in ((action, compat.ACTION_GROUPS), (step, compat.ACTION_GROUPS), (tool, "group_id")):
            with self.subTest(record):
                record[name] = self.writers
                self.assertEqual([len(self.offered(user)) for user in (self.user, self.writer)], [0, 1])
                self.assert_denied(self.use(city="Bruges"), "unavailable")
                record[name] = False
        self.capability("action").enabled = False
        self.assertFalse(self.offered())
        self.assert_denied(self.use(city="Bruges"), "capability")

    def test_a_group_on_the_action_gives_no_right_to_its_records(self):
        action = self.update_action("res.country", "name", "'Nowhere'", **{compat.ACTION_GROUPS: self.writers.ids})
        self.action_tool(action)
        self.assertFalse(self.offered(self.writer))
        action.write({"model_id": self.env["ir.model"]._get_id("crm.lead"), "update_path": "name"})
        self.assertIn("crm.lead", self.offered(self.writer)[0]["description"])
        rule = {"name": "No", "model_id": action.model_id.id, "domain_force": "[(0, '=', 1)]", "perm_read": False}
        self.env["ir.rule"].create(rule)
        self.assert_denied(self.use(self.lead, self.writer), "access")

    def test_no_step_gets_the_sudo_that_odoo_gives_it(self):
        self.set_setting("write_mode", "auto")
        self.customer.country_id = country = self.env.ref("base.be")
        rename = self.server_action("res.partner", code="record.country_id.write({'name': 'Nowhere'})")
        stage = {"crud_model_id": self.env["ir.model"]._get_id("crm.stage"), "value": "Nowhere"}
        tool = self.action_tool(rename)
        for action in (
            self.server_action("res.partner", "multi", child_ids=[(6, 0, rename.ids)]),
            self.update_action("res.partner", "country_id.name", "'Nowhere'"),
            self.server_action("res.partner", "object_create", **stage),
        ):
            with self.subTest(action.state):
                tool.action_id = action
                self.assert_denied(self.use(), "access")
        self.assertEqual(country.name, "Belgium")

    def test_steps_run_in_order_and_an_update_has_a_value_for_each_record(self):
        tags = {"crud_model_id": self.env["ir.model"]._get_id("res.partner.category"), "value": "Zq Moved"}
        tags["link_field_id"] = self.env["ir.model.fields"]._get("res.partner", "category_id").id
        to_do = self.env.ref("mail.mail_activity_data_todo")
        activity = {"activity_type_id": to_do.id, "activity_user_type": "specific", "activity_user_id": self.writer.id}
        steps = (
            self.server_action("res.partner", code="result = records.mapped('city')", sequence=2)
            | self.update_action("res.partner", "city", "arguments['prefix'] + record.city", sequence=1)
            | self.server_action("res.partner", "object_create", **tags, sequence=3)
            | self.server_action("res.partner", "next_activity", **activity, sequence=4)
        )
        self.action_tool(self.server_action("res.partner", "multi", child_ids=[(6, 0, steps.ids)]), prefix="text")
        both = self.customer | self.customer.copy({"city": "Bruges"})
        result = self.confirm(self.use(both, prefix="New "))._outcome()["result"]
        self.assertEqual((result["returned"], both.mapped("city")), (["New Ghent", "New Bruges"],) * 2)
        self.assertEqual(both.category_id.mapped("name"), ["Zq Moved"] * 2)
        self.assertEqual(result["created"]["mail.activity"], sorted(both.activity_ids.ids))

    def test_a_deny_and_security_data_hold_even_against_sudo(self):
        self.set_setting("write_mode", "auto")
        action = self.code_tool("records.sudo().write({'city': 'Bruges'})").action_id
        self.rule("res.partner:city", write="deny")
        self.assert_denied(self.use(), "policy", "side effect")
        join = f"user.sudo().write({{'{compat.USER_GROUPS}': [(4, {self.writers.id})]}})"
        for code in (join, "env['ai.action.tool'].sudo().search([]).write({'active': False})"):
            action.code = code
            self.assert_denied(self.use(), "protected")
        self.assertEqual((self.customer.city, self.writers in self.user[compat.USER_GROUPS]), ("Ghent", False))

    def test_an_edit_after_the_preview_is_never_applied_unseen(self):
        step = self.server_action("res.partner", code=MOVE)
        self.action_tool(self.server_action("res.partner", "multi", child_ids=[(6, 0, step.ids)]), city="text")
        # Neither shows in the effects: a note is bookkeeping, and what commits has no dry run.
        for code, previewed in ((MOVE, True), (f"{MOVE}\nenv.cr.commit()", False)):
            with self.subTest(code):
                step.code = code
                outcome = self.use(city="Bruges")
                self.assertEqual(outcome["preview"]["previewed"], previewed)
                step.code += "\nrecord.message_post(body='Unseen')"
                proposal = self.proposal(outcome)
                proposal.action_confirm()
                self.assertEqual((proposal.state, self.customer.city), ("stale", "Ghent"))

    def test_a_deleted_action_or_one_that_was_made_unfit_ends_the_tool(self):
        tool = self.code_tool(MOVE, city="text")
        proposal = self.proposal(self.use(city="Bruges"))
        tool.action_id.model_id = self.env["ir.model"]._get("res.users")
        self.assert_denied(self.use(user=self.system, city="Bruges"), "unavailable", "protected")
        tool.action_id.unlink()
        proposal.action_confirm()
        self.assertEqual((proposal.state, self.offered()), ("failed", []))
        self.assertIn("no server action", tool.warning)

    def test_a_webhook_waits_goes_out_once_and_sends_nothing_hidden(self):
        site = Site()
        self.addCleanup(site.close)
        self.set_setting("write_mode", "auto")
        self.env.cr.postcommit.clear()
        city = self.env["ir.model.fields"]._get("res.partner", "city")
        self.action_tool(
            self.server_action("res.partner", "webhook", webhook_url=site.serve(Page()), webhook_field_ids=city.ids)
        )
        outcome = self.use()
        self.assertIn("webhook “Zq Action”", outcome["preview"]["outgoing"][0])
        self.confirm(outcome)
        self.assertEqual(site.visits, [])
        self.env.cr.postcommit.run()
        self.assertEqual([json.loads(visit.body)["city"] for visit in site.visits], ["Ghent"])
        self.rule("res.partner:city", read="deny")
        self.assert_denied(self.use(), "policy", "city")

    def test_mail_followers_and_delicate_fields_wait_in_every_mode(self):
        self.set_setting("write_mode", "auto")
        values = {"name": "Hello", "model_id": self.env["ir.model"]._get_id("res.partner"), "subject": "Zq Hello"}
        template = self.env["mail.template"].create({**values, "body_html": "Hi", "partner_to": "{{ object.id }}"})
        mailing = self.server_action("res.partner", "mail_post", template_id=template.id, mail_post_method="email")
        tool, sent = self.action_tool(mailing), [("subject", "=", "Zq Hello")]
        outcome = self.use()
        self.assertIn("Quill & Ink", outcome["preview"]["outgoing"][0])
        template.body_html = "Pay to another account"
        proposal = self.proposal(outcome)
        proposal.action_confirm()
        self.assertEqual((proposal.state, self.env["mail.mail"].search_count(sent)), ("stale", 0))
        self.confirm(self.use())
        self.assertEqual(self.env["mail.mail"].search(sent).recipient_ids, self.customer)

        tool.action_id = self.server_action("res.partner", "followers", partner_ids=self.admin.partner_id.ids)
        outcome = self.use()
        self.assertEqual(self.shown(outcome, "res.partner"), [{"Followers": ("", "Zq Action")}])
        self.confirm(outcome)
        self.assertIn(self.admin.partner_id, self.customer.message_partner_ids)

        tool.action_id = self.server_action("account.move", code="records.write({'auto_post': 'at_date'})")
        self.proposal(self.use(self.env["account.move"].create({"move_type": "out_invoice"})))

    def test_only_settings_users_make_one_and_only_a_sound_one(self):
        tool = self.code_tool(MOVE, city="text")
        self.assertEqual(tool.with_user(self.admin).argument_ids.name, "city")
        for record in (tool, tool.argument_ids):
            with self.assertRaises(AccessError):
                record.with_user(self.admin).description = "Mine"
        self.assert_denied(self.call("search", self.system, model=tool._name), "protected")
        for record, values in (
            *((tool, {"tool_name": name}) for name in ("search", "mcp_x", "Has Space", "x" * 65)),
            *((tool, {"action_id": self.server_action(model).id}) for model in ("res.groups", "res.partner.bank")),
            (tool, {"action_id": self.update_action("res.partner", False, "1").id}),
            *((tool.argument_ids, {"name": name}) for name in ("ids", "model", "a b")),
            (tool.argument_ids, {"type": "selection", "choices": " , "}),
            (tool.argument_ids, {"type": "link"}),
            (tool.argument_ids, self.link_to("ir.config_parameter")),
        ):
            with self.subTest(values), self.assertRaises(ValidationError):
                record.write(values)
        self.assertEqual(tool.copy().argument_ids.name, "city")

    def test_an_addons_tool_of_the_same_name_counts(self):
        tool = self.code_tool(MOVE, city="text")
        self.add_tool(replace(TOOLS[0], name="zq_tool"))
        self.assertEqual([each["capability"] for each in self.offered()], ["read"])
        tool.invalidate_recordset()
        self.assertIn("Another tool", tool.warning)

    def test_the_same_action_still_runs_from_the_menu(self):
        action = self.code_tool("records.write({'city': arguments.get('city') or 'Home'})", city="text").action_id
        menu = {"active_model": "res.partner", "active_ids": self.customer.ids, "arguments": {"city": "Forged"}}
        action.with_user(self.user).with_context(**menu).run()
        self.assertEqual(self.customer.city, "Home")

    def test_an_mcp_client_gets_it_and_its_change_waits(self):
        self.set_setting("write_mode", "auto")
        self.code_tool(MOVE, city="text")
        client = McpTools(self.env(user=self.user), MCP_CLIENT)
        [listed] = [each for each in client.listing() if each["name"] == "zq_tool"]
        self.assertFalse(listed["annotations"]["readOnlyHint"])
        text, is_error = client.call("zq_tool", {"id": self.customer.id, "city": "Bruges"})
        self.assertEqual((is_error, "Nothing is changed yet" in text, self.customer.city), (False, True, "Ghent"))


@tagged("post_install", "-at_install")
class TestActionToolsOfAgents(ActionToolKit, GrantKit, AiCase):
    def setUp(self):
        super().setUp()
        self.tool = self.action_tool(self.server_action("res.partner", code=MOVE), city="text")
        self.task.sudo().agent_id.capability_ids |= self.capability("action")

    def move(self, city):
        return call("zq_tool", {"ids": self.contacts[0].ids, "city": city})

    def test_a_grant_covers_only_the_version_that_earned_it(self):
        grant = self.granted(self.move("Bruges"))
        self.assertRecordValues(self.attempt(self.move("Liège")), [{"state": "applied", "grant_id": grant.id}])
        self.tool.action_id.code += "\nrecords.write({'zip': '1'})"
        self.assertEqual(self.attempt(self.move("Namur")).state, "pending")

    def test_a_rehearsal_only_tries_it(self):
        self.model.script(self.move("Namur"), say("Done."))
        self.task.action_rehearse()
        self.drive()
        self.env.invalidate_all()
        self.assertEqual(self.env["ai.pending.write"].search([("tool", "=", "zq_tool")]).state, "rehearsed")
        self.assertNotEqual(self.contacts[0].city, "Namur")

    def test_an_action_that_queues_work_cannot_be_one(self):
        with self.assertRaisesRegex(ValidationError, "cannot be run"):
            self.tool.action_id = self.server_action("res.partner", "ai_gate_queue", ai_task_id=self.task.id)
