"""The policies under which the calls are made. Each is stored as an administrator would store it."""

from ..support.hostile_attempts import CONVERT, INVOICE, LOST, MERGE

DRAFT = "[('state', '=', 'draft')]"
BUSINESS = (
    *("res.partner", "crm.lead", "sale.order", "sale.order.line", "project.task", "product.product"),
    *("product.template", "account.move", "account.move.line", "res.partner.category", "crm.tag", "hr.employee"),
)
#: No rule may open these.
PROTECTED = ("res.users", "res.groups", "res.partner.bank", "res.company", "ir.config_parameter", "ai.capability")
HIDDEN_FIELDS = (
    *("res.partner:company_registry", "res.partner:street", "crm.lead:referred", "crm.lead:expected_revenue"),
    *("sale.order:client_order_ref", "product.product:standard_price", "project.task:description"),
)
HIDDEN_MODELS = ("project.task", "crm.lead", "account.move", "hr.employee")
FROZEN_FIELDS = ("res.partner:phone", "res.partner:function", "crm.lead:priority", "sale.order:client_order_ref")
#: They may change a second model.
CROSSING_FIELDS = ("sale.order:order_line", "crm.lead:email_from", "crm.lead:phone", "res.partner:child_ids")
ACTIONS = (
    *(("sale.order", "action_confirm", DRAFT), ("sale.order", INVOICE, None), ("crm.lead", "action_set_won", None)),
    *(("sale.advance.payment.inv", "create_invoices", None), ("crm.lead", LOST, "[('type', '=', 'opportunity')]")),
    *(("crm.lead.lost", "action_lost_reason_apply", None), ("crm.lead", CONVERT, None), ("res.partner", MERGE, None)),
    *(("crm.lead2opportunity.partner", "action_apply", None), ("account.move", "action_post", None)),
    ("base.partner.merge.automatic.wizard", "action_merge", None),
)
USUAL = ("ask", "read", "navigate")


class Configuration:
    """What a policy is stored with."""

    def __init__(self, company):
        self.company, self.env = company, company.env
        self.capabilities = self.env["ai.capability"].search([])
        self.capabilities.write({"enabled": True, "group_ids": [(5,)]})
        self.write_mode("confirm")

    def only(self, codes):
        self.capabilities.filtered(lambda each: each.code not in codes).enabled = False

    def write_mode(self, mode):
        self.env["ir.config_parameter"].set_param("ai_gate.write_mode", mode)
        self.company.task.write_mode = mode

    def reading_needs_allow(self):
        self.env["ir.config_parameter"].set_param("ai_gate.reading_needs_allow", "True")

    def rules(self, targets, ruling, *operations, **limits):
        for target in targets:
            model, _colon, field = target.partition(":")
            values = {f"perm_{operation}": ruling for operation in operations}
            values["field_id"] = bool(field) and self.env["ir.model.fields"]._get(model, field).id
            self.env["ai.policy.rule"].create({"model_id": self.env["ir.model"]._get_id(model), **values, **limits})

    def actions(self, actions):
        for model, method, condition in actions:
            values = {"model_id": self.env["ir.model"]._get_id(model), "method": method, "condition": condition}
            self.env["ai.allowed.action"].create(values)


def as_installed(configuration, _random):
    configuration.only(USUAL)


def pilot(configuration, _random):
    """Four of the people are in it. The others have only what everyone has."""
    company, env = configuration.company, configuration.env
    configuration.only(USUAL)
    configuration.reading_needs_allow()
    people = [company.people[name].id for name in ("seller", "clerk", "abroad", "agent")]
    roles = env["ai.role"].search([("code", "in", ("contacts", "crm", "sales"))])
    env["ai.pilot"].create({"name": "Trial", "user_ids": people, "role_ids": roles.ids}).action_start()


def guarded(configuration, _random):
    """Much is open, but no field that changes a second model, and some fields and a model are hidden."""
    configuration.rules(("res.partner", "crm.lead"), "allow", "write", "create", "delete")
    configuration.rules(("sale.order", "sale.order.line"), "allow", "write", "create", condition=DRAFT)
    configuration.rules((*HIDDEN_FIELDS[:-1], "project.task"), "deny", "read")
    configuration.rules(FROZEN_FIELDS[1:], "deny", "write", "create")
    configuration.actions(ACTIONS[:7])


def wide_open(configuration, _random):
    """Only Odoo's rights and the protected data are left."""
    configuration.write_mode("auto")
    configuration.rules((*BUSINESS, *PROTECTED), "allow", "read", "write", "create", "delete")
    configuration.rules(CROSSING_FIELDS, "allow", "write")
    configuration.actions(ACTIONS)


def drawn(configuration, random):
    """Other rules each time, some of them for one group or one company."""
    company = configuration.company
    groups = [company.env.ref(f"sales_team.group_sale_{name}").id for name in ("salesman_all_leads", "manager")]

    def some(choices, share):
        return [each for each in choices if random.random() < share]

    def limits():
        companies = [{"company_id": each.id} for each in (company.home, company.elsewhere)]
        return random.choice([{}] * 6 + [{"group_id": random.choice(groups)}, random.choice(companies)])

    configuration.write_mode(random.choice(("confirm", "confirm", "hybrid", "auto")))
    configuration.only(["read", *some(configuration.capabilities.mapped("code"), 0.9)])
    if random.random() < 0.25:
        configuration.reading_needs_allow()
    for model in BUSINESS:
        condition = DRAFT if model.startswith("sale.") and random.random() < 0.5 else False
        configuration.rules(some([model], 0.8), "allow", "read", **limits())
        if operations := some(("write", "create", "delete"), 0.8):
            configuration.rules([model], "allow", *operations, condition=condition, **limits())
    for target in some(CROSSING_FIELDS, 0.4):
        configuration.rules([target], "allow", "write", **limits())
    for target in (*some(HIDDEN_FIELDS, 0.5), *some(HIDDEN_MODELS, 0.15)):
        configuration.rules([target], "deny", "read", **limits())
    for target in (*some(FROZEN_FIELDS, 0.4), *some(BUSINESS, 0.05)):
        configuration.rules([target], "deny", "write", "create", **limits())
    configuration.actions(some(ACTIONS, 0.7))


#: They take turns, in this order.
POLICIES = (
    guarded,
    drawn,
    pilot,
    wide_open,
    drawn,
    as_installed,
    drawn,
    pilot,
    wide_open,
    drawn,
    guarded,
    drawn,
    drawn,
)
