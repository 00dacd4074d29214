"""Each editable field of the main business models, set through Odoo's own `Form` helper and through the gate."""

from contextlib import closing

from odoo.tests import Form

from ...gate.writes.form.view import FormRecord, FormView
from .sweep import MODELS, Sweep

#: They differ between any two tries, whoever makes them.
VOLATILE = ("create_date", "write_date", "write_uid", "parent_path", "access_token", "color", "sequence_number")
SAME, SKIPPED, DIFFERENT = "same", "skipped", "different"
#: The explanations of a difference.
PROTECTED = "protected"
ASKED_WINS = "an onchange rewrites the value that was asked for"
EMPTY_GROUP = "Odoo 18's form saves a new transfer's empty sales order, which makes a procurement group of nothing"


class FormComparison(Sweep):
    """Leaves the database changed: its caller rolls back."""

    def __init__(self, env):
        super().__init__(env, watched=False)
        self.rules = env["ai.policy.rule"]
        self.rules.search([("model_name", "in", list(MODELS))]).perm_create = "allow"
        env.ref("ai_gate.capability_delete").enabled = True
        env["ir.config_parameter"].set_param("ai_gate.calls_per_minute", "100000")
        # Terms of its own give the onchanges something to fill in.
        partner = self.env["res.partner"].create(
            {
                "name": "Compared",
                "is_company": True,
                "email": "compared@example.com",
                "country_id": env.ref("base.be").id,
                "property_supplier_payment_term_id": env.ref("account.account_payment_term_30days").id,
            }
        )
        env.flush_all()
        env.cr.execute("SELECT left(sequencename, -length('_id_seq')), coalesce(last_value, 0) FROM pg_sequences")
        self.last_ids = dict(env.cr.fetchall())
        #: The least that each model's form needs for a new record.
        self.least = {
            **{name: {"name": "Compared"} for name in ("res.partner", "product.template", "product.product")},
            **{name: {"name": "Compared"} for name in ("crm.lead", "project.task", "hr.employee")},
            **{name: {"partner_id": partner.id} for name in ("sale.order", "purchase.order")},
            "account.move": {"partner_id": partner.id},
            "stock.picking": {"picking_type_id": env.ref("stock.picking_type_out").id},
        }

    def cases(self):
        """Each record and field of its form. An empty recordset stands for a new record."""
        existing = {record for record, _field in self.writes()}
        records = [*sorted(existing, key=repr), *(self.env[name] for name in self.least)]
        return [
            (record, record._fields[name])
            for record in records
            for name in self.view(record).nodes
            if not record._fields[name].readonly and record._fields[name].type not in ("one2many", "properties")
        ]

    def view(self, record):
        if record._name == "sale.order.line":
            return FormView.of(self.env["sale.order"]).lines("order_line")
        return FormView.of(record.browse())

    def compare(self, record, field):
        report = {"field": f"{record._name}.{field.name}", "id": record.id, "verdict": SKIPPED}
        try:
            with closing(self.env.cr.savepoint()):
                values, expected = self._through_form(record, field)
        except Exception:
            # The form does not let this user set it, or Odoo refuses the value.
            return report
        finally:
            self.env.registry.reset_changes()
        with closing(self.env.cr.savepoint()):
            outcome, saved = self._through_the_gate(record, values)
            if not saved:
                verdict = PROTECTED if outcome.get("code") == "protected" else DIFFERENT
                return report | {"verdict": verdict, "message": outcome["message"]}
            found = self.state(saved)
        differing = {key: (expected.get(key), found.get(key)) for key in {*expected, *found}}
        differing = {key: pair for key, pair in differing.items() if pair[0] != pair[1]}
        is_rewritten = field.name in differing and found[field.name] == values[field.name]
        verdict = SAME if not differing else ASKED_WINS if is_rewritten else DIFFERENT
        if record._name == "stock.picking" and differing == {"group_id": (True, False)} and not expected["sale_id"]:
            verdict = EMPTY_GROUP
        return report | {"verdict": verdict, "message": str(differing)[:600]}

    def _through_form(self, record, field):
        values = {} if record else dict(self.least[record._name])
        if record._name == "sale.order.line":
            with (
                Form(record.order_id) as order,
                order.order_line.edit(record.order_id.order_line.ids.index(record.id)) as form,
            ):
                self._type(form, record, field, values)
            return values, self.state(record)
        opened = {"default_move_type": "out_invoice"} if record._name == "account.move" and not record else {}
        form = Form(record.with_context(**opened))
        self._type(form, record, field, values)
        return values | ({"move_type": "out_invoice"} if opened else {}), self.state(form.save())

    def _type(self, form, record, field, values):
        """Type `values`, and then another value into the field, which is added to them."""
        values.pop(field.name, None)
        for name in (*values, field.name):
            typed = record._fields[name]
            if name == field.name:
                values[name] = self._choice(record, field, values)
            if typed.type == "many2many":
                if not record:
                    # What is given for a new record takes the place of its default.
                    form[name].clear()
                form[name].add(self.env[typed.comodel_name].browse(values[name][0][1]))
            else:
                form[name] = self.env[typed.comodel_name].browse(values[name]) if typed.relational else values[name]

    def _choice(self, record, field, values):
        moved = {"move_type": "out_invoice"} if record._name == "account.move" and not record else {}
        if record._name == "sale.order.line":
            form = FormRecord.unsaved(FormView.of(record.order_id.browse()), record.order_id.id, {})
            form = form.line("order_line", record.id, {})
        else:
            form = FormRecord.unsaved(self.view(record), record.id, {**values, **moved})
        if not field.relational:
            value = self.other_value(form.record, field)
            assert value is not None
            return value
        now = form.record[field.name]._origin
        (other,) = now.search(
            [("id", "not in", [*now.ids, record.id or 0]), *form.domains(field.name)[0]], limit=1, order="id desc"
        )
        return other.id if field.type == "many2one" else [[4, other.id]]

    def _through_the_gate(self, record, values):
        """The outcome and the record. Whatever rule the gate asks for is added: only the values are compared here."""
        tool, target = ("update_record", {"id": record.id}) if record else ("create_record", {})
        for _attempt in range(4):
            self.env.invalidate_all()
            outcome = self.env["ai.gate"].call_tool(tool, {"model": record._name, **target, "values": values})
            missing = self.env["ai.log"].search([], limit=1).missing
            if outcome["status"] != "refused" or not missing:
                break
            self.rules.create([self._rule(each) for each in missing])
        if outcome["status"] != "pending":
            return outcome, None
        proposal = self.env["ai.pending.write"].browse(outcome["write_id"])
        proposal.action_confirm()
        outcome = proposal._outcome()
        return outcome, outcome["status"] == "ok" and (record or record.browse(outcome["result"]["id"]))

    def _rule(self, missing):
        field = missing["name"] and self.rules.env["ir.model.fields"]._get(missing["model"], missing["name"]).id
        model = self.rules.env["ir.model"]._get_id(missing["model"])
        return {"model_id": model, "field_id": field, f"perm_{missing['operation']}": "allow"}

    def state(self, record, lines=True):
        """What is stored for the record and for the lines in its form, without the ids of what is new."""
        self.env.flush_all()
        self.env.invalidate_all()
        found = {}
        # sudo: all that is stored counts, whether or not this user may read it.
        for name, field in (record := record.sudo())._fields.items():
            if not (field.base_field.store or field.company_dependent) or name in (*VOLATILE, "id"):
                continue
            if field.type == "one2many":
                shown = lines and name in self.view(record).nodes and not name.startswith(("message_", "activity_"))
                for place, line in enumerate(record[name].sorted("id") if shown else ()):
                    found |= {f"{name}.{place}.{key}": each for key, each in self.state(line, lines=False).items()}
            else:
                found[name] = self._comparable(record, field)
        return found

    def _comparable(self, record, field):
        value = record[field.name]
        if field.relational:
            ids = sorted("new" if self.is_new(each) else str(each.id) for each in value)
            return ids if field.type == "many2many" else int(ids[0]) if ids and ids != ["new"] else bool(ids)
        if value and field.type == "datetime":
            return str(value.date())
        if value and field.type == "char" and field.name in ("name", "origin", "reference", "complete_name"):
            # A document's number.
            return value.rstrip("0123456789")
        return bool(value) if field.type == "binary" else value or False

    def is_new(self, record):
        """Whether one of the two tries made it. No sequence is rolled back, so its id differs between them."""
        return self.last_ids.get(record._table, record.id) < record.id
