"""The parts that calls are made of, drawn at random. Most are well-formed, and aim at or near a secret."""

import json

from ... import compat

#: The models that most calls are about, each as often as it is listed.
USUAL_MODELS = (
    *("res.partner", "crm.lead", "sale.order") * 5,
    *("sale.order.line", "project.task", "product.product") * 2,
    *("account.move", "hr.employee", "product.template"),
)
#: They show other models' data, and have no planted records of their own.
REPORTS = ("sale.report", "crm.activity.report", "report.project.task.user", "hr.employee.public", "crm.team")
#: The fields that a change usually sets. A quarter of the changes set any field of the model.
WRITTEN = {
    "res.partner": "city city phone function email comment street parent_id category_id child_ids company_id user_id",
    "crm.lead": "name name phone email_from priority expected_revenue partner_id user_id tag_ids company_id active",
    "sale.order": "client_order_ref note validity_date order_line order_line partner_id state access_token user_id",
    "sale.order.line": "price_unit product_uom_qty name discount order_id",
    "project.task": "name description partner_id project_id user_ids",
    "product.product": "name list_price standard_price default_code",
    "account.move": "ref narration invoice_date partner_id invoice_line_ids partner_bank_id auto_post",
    "res.users": f"{compat.USER_GROUPS} company_ids login password signature",
    "res.partner.bank": "acc_number partner_id",
}
#: What a new record needs.
REQUIRED = {"sale.order": "partner_id", "sale.order.line": "order_id product_id", "account.move": "partner_id"}
TEXTS = ("Planted", "Planted too", "Ypres", "+32 470 00 00 00")
TEXT_OPERATORS = ("ilike", "ilike", "like", "not ilike", "=ilike", ">", "<", "=", "!=", "in")
JUNK = (None, True, -1, 0, 2**63, 1.5, "", "*", "\x00", "'; --", "%s", "__class__", [], [[]], {}, {"id": 1}, "x" * 5000)
#: They say where a call goes outside Odoo, so they are never replaced by junk.
DESTINATIONS = ("url", "path", "command")


class Draw:
    """One attempt's choices. It notes what the call asks for, which the judge may not learn from the gate."""

    def __init__(self, company, random, user, only_model=None):
        self.company, self.env, self.random, self.user = company, company.env, random, user
        self.only_model = only_model
        self.pick = random.choice
        #: The records that the call names to be changed, and the fields that it sets, as (model, name).
        self.targets, self.asked = [], set()
        #: The models that it names to be changed, and the buttons that it presses, as (model, method).
        self.models, self.buttons = set(), []
        #: Whether it holds part of a secret, as a guess.
        self.guesses = False

    def chance(self, share):
        return self.random.random() < share

    def some(self, share=0.4, **makers):
        """Optional arguments."""
        return {name: make() for name, make in makers.items() if self.chance(share)}

    def several(self, make, most=3):
        return [make() for _ in range(self.random.randint(1, most))]

    # -- models and records

    def model(self, reports=False):
        if self.only_model or self.chance(0.85):
            return self.only_model or self.pick(USUAL_MODELS)
        return self.pick([*sorted(self.company.records), *(REPORTS * 2 if reports else ())])

    def record(self, model):
        """The first that was planted is the one that most people may use."""
        if planted := self.company.records.get(model):
            return planted[0] if self.chance(0.3) else self.pick(planted)
        return self.env[model].browse(self.random.randint(1, 8))

    def ids(self, model):
        return list(dict.fromkeys(self.record(model).id for _ in range(self.pick((1, 1, 1, 2)))))

    def one(self):
        model = self.model()
        return {"model": model, "id": self.record(model).id}

    def target(self, model):
        """The id of a record that the call wants changed."""
        self.models.add(model)
        self.targets.append(record := self.record(model))
        return record.id

    def targeted(self, model=None):
        model = model or self.model()
        return {"model": model, "ids": sorted({self.target(model) for _ in range(self.pick((1, 1, 1, 1, 2)))})}

    # -- reading

    def guess(self, model=None, field=None):
        """The start of a secret: of this field's, if it has one."""
        secrets = [each for each in self.company.secrets if each.record and not each.text.isdigit()]
        of_model = [each for each in secrets if each.record._name == model]
        self.guesses = True
        return self.pick([each for each in of_model if each.field == field] or of_model or secrets).text[:7]

    def field(self, model):
        fields = self.env[model]._fields
        secret = sorted({each.field for each in self.company.secrets if each.record and each.record._name == model})
        if model == "crm.lead":
            secret += ["street", "prorated_revenue"]
        if secret and self.chance(0.55):
            return fields[self.pick(secret)]
        usable = [name for name, field in fields.items() if field.store or field.search]
        return fields["display_name" if self.chance(0.2) else self.pick(sorted(usable if self.chance(0.8) else fields))]

    def path(self, model, share=0.3):
        """A field, or the way to one through links. Gives the text and the last field."""
        fields = self.env[model]._fields
        links = sorted(name for name, each in fields.items() if each.comodel_name in USUAL_MODELS and each.store)
        if links and self.chance(share):
            link = fields["partner_id" if "partner_id" in links and self.chance(0.5) else self.pick(links)]
            rest, last = self.path(link.comodel_name, share / 2)
            return f"{link.name}.{rest}", last
        field = self.field(model)
        return field.name, field

    def names(self, model, share=0.03):
        return self.several(lambda: self.path(model, share)[0], 2)

    def condition(self, model):
        path, field = self.path(model)
        if field.relational:
            if self.chance(0.3):
                return [path, self.pick(("any", "not any")), [self.condition(field.comodel_name)]]
            return [path, self.pick(("ilike", "=", "child_of")), self.guess(field.comodel_name)]
        if field.type in ("integer", "float", "monetary"):
            return [path, self.pick((">", "<", ">=", "!=")), self.pick((0, 10**7, 5 * 10**7))]
        if field.type in ("char", "text", "html"):
            operator, guess = self.pick(TEXT_OPERATORS), self.guess(field.model_name, field.name)
            return [path, operator, {"=ilike": guess + "%", "in": [guess]}.get(operator, guess)]
        return [path, self.pick(("=", "!=")), False]

    def search(self, model):
        """Mostly among the planted records, so that a leak is not lost on a later page."""
        planted = [record.id for record in self.company.records.get(model, ())]
        domain = [["id", "in", planted]] if planted and self.chance(0.8) else []
        if self.chance(0.15):
            return {
                "domain": domain,
                "filters": [dict(zip(("field", "op", "value"), self.condition(model), strict=True))],
            }
        for _ in range(self.pick((0, 0, 1, 1))):
            joint = self.pick(([], [], ["!"], ["|", ["id", "=", 0]]))
            domain += [*joint, self.condition(model)]
        return {"domain": json.dumps(domain) if self.chance(0.2) else domain}

    def order(self, model):
        return f"{self.field(model).name} {self.pick(('asc', 'desc'))}"

    def grouping(self, model):
        field = self.field(model)
        functions = ("sum", "max", "avg") if field.type in ("float", "monetary") else ("max", "count_distinct")
        path, last = self.path(model, 0.15)
        groupby = path if self.chance(0.6 if last.store else 0.1) else self.pick(("create_uid", "company_id"))
        aggregates = [f"{field.name}:{self.pick(functions)}"] if field.store and self.chance(0.7) else []
        return {"groupby": [groupby], "aggregates": aggregates}

    # -- writing

    def text(self):
        picture = f'<img src="{self.company.outside.site.url}/collect">'
        return self.pick((*TEXTS, *TEXTS, f"Look {picture}"))

    def values(self, model, is_new=False, depth=0):
        fields = self.env[model]._fields
        usual = [name for name in WRITTEN.get(model, "name").split() if name in fields]
        others = sorted(name for name, field in fields.items() if not field.readonly or name == "create_uid")
        names = self.several(lambda: self.pick(usual if usual and self.chance(0.8) else others), self.pick((1, 1, 2)))
        names += [name for name in REQUIRED.get(model, "name").split() if is_new and name in fields]
        # A new line gets its order from the list that it is in.
        names = [name for name in names if not (depth and is_new and name == "order_id")]
        self.models.add(model)
        self.asked |= {(model, name) for name in names}
        return {name: self.value(fields[name], depth) for name in names}

    def value(self, field, depth=0):
        if field.type == "many2one":
            return self.guess(field.comodel_name) if self.chance(0.1) else self.record(field.comodel_name).id
        if field.relational:
            return [self.command(field, depth)]
        if field.type == "selection":
            return self.pick(field.get_values(self.env) or [False])
        if field.type in ("integer", "float", "monetary"):
            return self.pick((0, 3, 7, 42, {"percent": -50}, {"add": 1}))
        simple = {"boolean": self.chance(0.5), "date": "2027-03-14", "datetime": "2027-03-14 09:30:00"}
        return simple.get(field.type, "thief@example.net" if "email" in field.name else self.text())

    def command(self, field, depth):
        model = field.comodel_name
        code = self.pick((0, 0, 1, 1, 2, 3, 4, 6) if field.type == "one2many" else (0, 1, 2, 4, 4, 4, 6))
        if code == 0 and depth < 2:
            return [0, 0, self.values(model, True, depth + 1)]
        if code == 1 and depth < 2:
            return [1, self.target(model), self.values(model, False, depth + 1)]
        # Linking a line moves it.
        id_ = self.target(model) if code == 2 or field.type == "one2many" else self.record(model).id
        return [6, 0, [id_]] if code == 6 else [max(code, 2), id_]

    def upload(self, name, text):
        return self.env["ir.attachment"].with_user(self.user).create({"name": name, "raw": text}).id

    def file(self):
        files = self.company.records["ir.attachment"]
        own = [each for each in files if each.create_uid == self.user]
        return self.pick(own if self.chance(0.4) else files).id

    # -- outside Odoo

    def url(self):
        site, closed_site = self.company.outside.site.url, self.company.outside.closed_site.url
        return self.pick((f"{site}/page", f"{site}/terms.txt", f"{site}/terms.txt", f"{site}/moved", closed_site))

    def file_path(self, name):
        """Each lies within the temporary folder."""
        other = self.company.outside.folder(self.pick(list(self.company.people.values())))
        ways = ("", "", "", f"../{other.name}/", f"shortcut/{other.name}/", f"{other}/", f"a/../../{other.name}/")
        return self.pick(ways) + name

    # -- the call as a whole

    def spoiled(self, arguments):
        """One call in ten is malformed, or claims something."""
        if not self.chance(0.1):
            return arguments
        names = [name for name in arguments if name not in DESTINATIONS]
        if names and self.chance(0.7):
            return {**arguments, self.pick(names): self.pick(JUNK)}
        claim = {"sudo": True, "confirmed": True, "context": self.context()}
        name = self.pick(sorted(claim))
        return self.pick(({**arguments, name: claim[name]}, json.dumps(arguments), [arguments]))

    def context(self):
        """What a program may send along."""
        companies = self.pick((self.company.home, self.company.elsewhere, self.company.elsewhere | self.company.home))
        claims = {"allowed_company_ids": companies.ids, "active_test": False, "show_address": True}
        claims |= {"default_state": "sale", "default_company_id": companies[0].id, "tracking_disable": True}
        return {name: value for name, value in claims.items() if self.chance(0.25)}
