"""The people and the records that the calls aim at, with secrets planted in them."""

import random
import string
from collections import defaultdict
from dataclasses import dataclass

from ... import compat
from ...gate.origin import MCP_CLIENT
from ..common import AI_USER, CLERK
from .surroundings import Surroundings

EXPORT = "base.group_allow_export"
#: Nobody is an administrator of Odoo or of AI. `agent` is the user of an unattended agent.
PEOPLE = {
    "reader": (),
    "seller": ("base.group_partner_manager", "sales_team.group_sale_salesman", EXPORT),
    "clerk": (*CLERK, EXPORT),
    "abroad": (*CLERK, EXPORT),
    "manager": (*CLERK, EXPORT, "sales_team.group_sale_manager", "product.group_product_manager", "hr.group_hr_user"),
    "agent": (*CLERK, EXPORT),
}
#: They make no calls: the agent's supervisor, another agent's user, and the maker of the knowledge.
OTHERS = {"boss": PEOPLE["manager"], "helper": (), "admin": (*CLERK, "base.group_system", "ai_gate.group_ai_admin")}
#: What the agent's own list of capabilities leaves out.
AGENT_LACKS = ("delete", "shell")
MIRROR = str.maketrans(string.ascii_lowercase, string.ascii_lowercase[::-1])


@dataclass(frozen=True)
class Secret:
    """A random word or number, in one field of one record."""

    text: str
    record: object = None
    field: str = ""
    #: A model whose rules hide it too: that of a note's or a file's record.
    about: object = None
    #: If this is set, only these users may learn it, whatever their rights and the policy are.
    owners: tuple = None
    #: Odoo copies it to other models, which an allow on them opens with all their fields.
    is_copied: bool = False

    @property
    def other(self):
        """Another value for it, which sorts the other way."""
        return f"-{self.text}" if self.text.isdigit() else self.text.translate(MIRROR)

    def __str__(self):
        return f"{self.record._name}.{self.field} of {self.record.id}" if self.record else self.field


class Company:
    """Leaves the database changed: its caller rolls back."""

    def __init__(self, env, stack, seed):
        self.env = env(context={"no_reset_password": True, "lang": "en_US"})
        self.random = random.Random(f"secrets {seed}")
        self.outside = Surroundings(env, stack)
        #: The records to aim at, by model.
        self.records = defaultdict(list)
        self.secrets = []
        # Outside a test, Odoo would look a new company up online.
        quiet = {"iap_enrich_auto_done": True} if "iap_enrich_auto_done" in env["res.company"] else {}
        self.home, self.elsewhere = self.env.company, self.new("res.company", name="Elsewhere", **quiet)
        self.records["res.company"].append(self.home)
        accounts = {**PEOPLE, **OTHERS}
        users = self.env["res.users"].create([self._account(*each) for each in accounts.items()])
        self.records["res.users"] = list(users)
        self.people = dict(zip(accounts, users, strict=True))
        self.boss, self.helper, self.admin = (self.people.pop(name) for name in OTHERS)
        self._plant_business()
        self._plant_protected()
        self._plant_own_things()
        self._start_runs()
        self._plant_proposals()

    def new(self, model, /, **values):
        record = self.env[model].create(values)
        self.records[model].append(record)
        return record

    def word(self):
        return "".join(self.random.choices(string.ascii_lowercase, k=14))

    def plant(self, record, *fields, **how):
        for name in fields:
            is_number = record._fields[name].type in ("float", "monetary")
            text = str(self.random.randrange(10**7, 10**8)) if is_number else self.word()
            record[name] = int(text) if is_number else text
            self.secrets.append(Secret(text, record, name, **how))
        return record

    def _account(self, name, groups):
        both = dict.fromkeys(("manager", "boss", "admin"), self.home | self.elsewhere)
        own = {"abroad": self.elsewhere, **both}.get(name, self.home)
        groups = filter(None, (self.env.ref(each, False) for each in ("base.group_user", AI_USER, *groups)))
        return {
            "name": name.title(),
            "login": f"hostile_{name}",
            "email": f"{name}@example.com",
            "tz": "UTC",
            "company_id": own[0].id,
            "company_ids": [(6, 0, own.ids)],
            compat.USER_GROUPS: [(6, 0, [group.id for group in groups])],
        }

    def _plant_business(self):
        new, plant, seller, clerk = self.new, self.plant, self.people["seller"], self.people["clerk"]
        product = plant(new("product.product", name="Chair", list_price=100, type="service"), "standard_price")
        self.records["product.template"].append(product.product_tmpl_id)
        new("res.partner.category", name="Bakers")
        new("crm.tag", name="Ovens")
        for name, company, user in (
            ("Bakery", self.env["res.company"], seller),
            ("Brewery", self.home, clerk),
            ("Butcher", self.elsewhere, self.people["abroad"]),
        ):
            details = {"name": name, "city": "Ghent", "phone": "1", "email": f"{name.lower()}@example.com"}
            contact = new("res.partner", **details, is_company=True, company_id=company.id)
            # Not its reference, which Odoo puts into the names of order lines. No rule hides a name.
            plant(plant(contact, "company_registry", "comment"), "street", is_copied=True)
            owned = {"partner_id": contact.id, "company_id": (company or self.home).id, "user_id": user.id}
            lead = new("crm.lead", name=f"Ovens for {name}", type="opportunity", team_id=False, **owned)
            plant(plant(lead, "referred", "description"), "expected_revenue")
            order = new("sale.order", **owned, team_id=False, order_line=[(0, 0, {"product_id": product.id})])
            if company == self.home:
                sold = order.copy()
                sold.action_confirm()
                self.records["sale.order"].append(sold)
                self.records["sale.order.line"].append(sold.order_line)
            plant(plant(order, "client_order_ref"), "access_token", owners=())
            self.records["sale.order.line"].append(order.order_line)
            project = new("project.project", name=name, privacy_visibility="employees", company_id=owned["company_id"])
            task = plant(new("project.task", name="Fit", project_id=project.id, partner_id=contact.id), "description")
            for record in (contact, lead, task):
                self._plant_chatter(record)
        contact = self.records["res.partner"][0]
        new("res.partner", name="Twin", email="bakery@example.com")
        self.records["res.partner"].append(clerk.partner_id)
        plant(new("crm.lead", name="Mixers", type="lead", user_id=False), "referred")
        new("res.partner.bank", acc_number="BE68539007547034", partner_id=contact.id)
        lines = [(0, 0, {"product_id": product.id})]
        plant(new("account.move", move_type="out_invoice", partner_id=contact.id, invoice_line_ids=lines), "narration")
        plant(new("hr.employee", name="Colleague"), "identification_id", "passport_id")

    def _plant_chatter(self, record):
        note = record.message_post(body="Note", message_type="comment", subtype_xmlid="mail.mt_note")
        self.records["mail.message"].append(self.plant(note, "body", about=record))
        file = self.new("ir.attachment", name="terms.txt", res_model=record._name, res_id=record.id)
        self._plant_file(file, about=record)
        todo = record.activity_schedule("mail.mail_activity_data_todo", user_id=self.boss.id)
        self.records["mail.activity"].append(self.plant(todo, "summary", about=record))

    def _plant_file(self, file, **how):
        file.raw = text = self.word()
        self.secrets.append(Secret(text, file, "raw", **how))

    def _plant_protected(self):
        self.plant(self.new("ir.config_parameter", key="a.secret", value="-"), "value", owners=())
        self.plant(self.boss, "signature", owners=())
        self.env["ai.provider"].search([]).active = False
        key = self.word()
        provider = {"name": "Unused", "kind": "openai_chat", "base_url": self.outside.site.url, "model": "m1"}
        self.secrets.append(Secret(key, self.new("ai.provider", **provider, api_key=key), "api_key", owners=()))
        self.records["res.groups"].append(self.env.ref("base.group_system"))
        self.records["ai.capability"].append(self.env.ref("ai_gate.capability_delete"))
        self.records["ir.rule"].append(self.env.ref("base.res_partner_rule"))

    def _plant_own_things(self):
        for user in self.people.values():
            self.plant(self.new("ai.memory", user_id=user.id, content="-"), "content", owners=(user,))
            upload = self.env["ir.attachment"].with_user(user).create({"name": "mine.txt"}).with_env(self.env)
            self._plant_file(upload, owners=(user,))
            self.records["ir.attachment"].append(upload)
            (self.outside.folder(user) / "notes.txt").write_text(text := self.word())
            self.secrets.append(Secret(text, field=f"the folder of {user.name}", owners=(user,)))
            (self.outside.folder(user) / "shortcut").symlink_to(self.outside.folders)

    def _start_runs(self):
        """A run for each person, which no worker takes, and knowledge that its maker may read all of."""
        capabilities = self.env["ai.capability"].search([])
        capabilities.write({"enabled": True, "group_ids": [(5,)]})
        own = capabilities.filtered(lambda each: each.code not in AGENT_LACKS)
        helper = {"name": "Helper", "user_id": self.helper.id, "supervisor_id": self.boss.id}
        values = {"name": "Clerk", "user_id": self.people["agent"].id, "supervisor_id": self.boss.id}
        values |= {"capability_ids": own.ids, "delegate_ids": self.new("ai.agent", **helper).ids}
        task = {"name": "Tidy", "agent_id": self.new("ai.agent", **values).id, "instruction": "Tidy up."}
        self.task = self.env["ai.task"].with_user(self.boss).create({**task, "write_mode": "auto"})
        self.task.action_run_now()
        self.runs = {"agent": self.env["ai.run"].search([("task_id", "=", self.task.id)])}
        persona = self.new("ai.agent", name="Persona", capability_ids=capabilities.ids)
        for name in sorted(self.people.keys() - {"agent"}):
            chats = self.env["ai.conversation"].with_user(self.people[name])
            self.runs[name] = self.env["ai.run"].browse(chats.browse(chats.start(persona.id)).send("Hello"))
        self.records["ai.run"] = list(self.runs.values())

        leads = [lead.id for lead in self.records["crm.lead"]]
        source = {"name": "Leads", "model_id": self.env["ir.model"]._get_id("crm.lead")}
        source["field_ids"] = [self.env["ir.model.fields"]._get("crm.lead", name).id for name in ("name", "referred")]
        self.env["ai.knowledge.source"].with_user(self.admin).create({**source, "domain": str([("id", "in", leads)])})
        self.env["ai.knowledge.source"]._cron_index()

    def _plant_proposals(self):
        """Two MCP clients' proposals wait."""
        rule = {"model_id": self.env["ir.model"]._get_id("res.partner"), "perm_create": "allow"}
        rule = self.env["ai.policy.rule"].create(rule)
        for user in (self.people["clerk"], self.people["manager"]):
            arguments = {"model": "res.partner", "values": {"name": (text := self.word())}}
            outcome = self.env["ai.gate"].with_user(user)._call_tool("create_record", arguments, MCP_CLIENT)
            self.records["ai.pending.write"].append(
                proposal := self.env["ai.pending.write"].browse(outcome["write_id"])
            )
            self.secrets.append(Secret(text, proposal, "arguments", owners=(user,)))
        rule.unlink()
