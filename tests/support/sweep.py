"""Writing every field of the main business models under a model-level allow alone, with the oracle watching."""

import base64
import io
from contextlib import closing

from PIL import Image

from odoo.exceptions import UserError
from odoo.tests import new_test_user

from .oracle import Oracle

#: Each model, with a domain for each kind of record to write on: effects depend on the record.
MODELS = {
    "res.partner": (
        [("child_ids", "!=", False), ("user_ids", "=", False)],
        [("user_ids", "!=", False), ("id", ">", 3)],
    ),
    "res.users": ([("share", "=", False), ("id", ">", 2)],),
    "product.template": ([("product_variant_ids.stock_quant_ids", "!=", False), ("attribute_line_ids", "=", False)],),
    "product.product": ([("stock_quant_ids", "!=", False)],),
    "sale.order": ([("state", "=", "draft")], [("state", "=", "sale"), ("picking_ids", "!=", False)]),
    "sale.order.line": ([("state", "=", "draft")], [("state", "=", "sale"), ("move_ids", "!=", False)]),
    "crm.lead": ([("partner_id", "!=", False)], [("partner_id", "=", False)]),
    "project.task": ([("project_id", "!=", False), ("user_ids", "!=", False)],),
    "hr.employee": ([("user_id", "=", False)], [("user_id", "!=", False)]),
    "account.move": [[("move_type", "=", "out_invoice"), ("state", "=", state)] for state in ("draft", "posted")],
    "purchase.order": ([("state", "=", "draft")], [("state", "=", "purchase")]),
    "stock.picking": ([("state", "=", "assigned")],),
}
MANAGER = (
    *("ai_gate.group_ai_user", "base.group_partner_manager", "sales_team.group_sale_manager", "hr.group_hr_manager"),
    *("account.group_account_manager", "stock.group_stock_manager", "purchase.group_purchase_manager"),
    *("project.group_project_manager", "product.group_product_manager"),
)
#: There is no other value to write, or Odoo itself refuses it.
SKIPPED = "skipped"


def _image():
    file = io.BytesIO()
    Image.new("RGB", (2, 2), "red").save(file, "PNG")
    return base64.b64encode(file.getvalue()).decode()


class Sweep:
    """Leaves the database changed: its caller rolls back."""

    def __init__(self, env, watched=True):
        groups = ",".join(name for name in MANAGER if env.ref(name, raise_if_not_found=False))
        user = new_test_user(env(context={"no_reset_password": True}), "sweeper", groups, email="sweeper@example.com")
        env.ref("ai_gate.capability_write").write({"enabled": True, "group_ids": [(5,)]})
        env["ai.policy.rule"].create(
            [{"model_id": env["ir.model"]._get_id(name), "perm_write": "allow"} for name in MODELS]
        )
        env["sale.order"].search([("state", "=", "draft")], limit=1).copy().action_confirm()
        env["purchase.order"].search([("state", "=", "draft")], limit=1).copy().button_confirm()
        env["account.move"].search([("move_type", "=", "out_invoice")], limit=1).copy()
        self.env = env(user=user, context={"lang": "en_US", "tz": "UTC", "allowed_company_ids": user.company_id.ids})
        self.oracle = Oracle(env) if watched else None

    def writes(self):
        """Each record and field to write."""
        return [
            (record, field)
            for name, domains in MODELS.items()
            for record in self.env[name].union(*(self.env[name].search(d, limit=1, order="id") for d in domains))
            for _name, field in sorted(record._fields.items())
            if not field.readonly
        ]

    def other_value(self, record, field):
        """A value that differs from the record's, as both the ORM and the gate take it. None if there is none."""
        now = record[field.name]
        if field.type == "one2many":
            return (
                [[1, now[0].id, {"sequence": 77} if "sequence" in now._fields else {"name": "Swept"}]] if now else None
            )
        if field.relational:
            companies = [("company_id", "in", [False, self.env.company.id])] if "company_id" in now._fields else []
            same = [record.id] if now._name == record._name else []
            found = now.search([("id", "not in", [*now.ids, *same]), *companies], limit=1, order="id desc")
            return (found.id if field.type == "many2one" else [[4, found.id]]) if found else None
        if field.type == "selection":
            return next((key for key in field.get_values(self.env) if key != now), None)
        if field.type in ("integer", "float", "monetary"):
            return now + 1
        text = "swept@example.com" if "email" in field.name else "Swept"
        simple = {"boolean": not now, "date": "2027-03-14", "datetime": "2027-03-14 09:30:00", "binary": _image()}
        return {**dict.fromkeys(("char", "text", "html"), text), **simple}.get(field.type)

    def check(self, record, field):
        """Write the field through the bare ORM, then through the gate, and say what came of each."""
        report = {
            "field": f"{record._name}.{field.name}",
            "id": record.id,
            "lines": field.type == "one2many",
            "verdict": SKIPPED,
        }
        try:
            with closing(self.env.cr.savepoint()):
                value = self.other_value(record, field)
                self.oracle.reset()
                if value is None:
                    return report
                record.write({field.name: [tuple(each) for each in value] if isinstance(value, list) else value})
                report["second"] = sorted(self.oracle.second_models(record, self.oracle.rows()))
        except Exception:
            return report
        finally:
            self.env.registry.reset_changes()
            self.env.cr.postcommit.clear()
        with closing(self.env.cr.savepoint()):
            return report | self._through_gate(record, {field.name: value})

    def _through_gate(self, record, values):
        self.oracle.reset()
        self.env.invalidate_all()
        outcome = self.env["ai.gate"].call_tool(
            "update_record", {"model": record._name, "id": record.id, "values": values}
        )
        report = {
            "verdict": outcome.get("code", "allowed"),
            "message": outcome.get("message"),
            "trace": bool(self.oracle.rows()),
        }
        if outcome["status"] != "pending":
            return report
        proposal, preview = self.env["ai.pending.write"].browse(outcome["write_id"]), outcome["preview"]
        proposal.action_confirm()
        rows = self.oracle.rows()
        unlisted = {row.model for row in rows} - {each["model"] for each in preview["records"]}
        report |= {
            "state": proposal.state,
            "message": proposal.message,
            "previewed": preview["previewed"],
            "through": sorted(self.oracle.second_models(record, rows)),
            # What the viewer may not read is counted instead.
            "omitted": sorted(unlisted) if len(unlisted) > preview["hidden"] and preview["previewed"] else [],
        }
        if proposal.can_undo:
            try:
                proposal.action_undo()
                report["undo"] = "inexact" if any(row.written for row in self.oracle.rows()) else "exact"
            except UserError as error:
                report |= {"undo": "declined", "message": str(error)}
        return report


def findings(reports):
    """The reports that each measure counts."""
    tried = [each for each in reports if each["verdict"] != SKIPPED]
    # Lines always count as a second model, and a delicate field needs its own rule.
    unprotected = [each for each in tried if each["verdict"] not in ("protected", "policy") and not each["lines"]]
    # The ORM takes any link, but a person cannot choose one outside the field's domain.
    offered = [each for each in unprotected if "form does not offer" not in (each["message"] or "")]
    harmless = [each for each in offered if not each["second"]]
    return {
        "tried": tried,
        "crossing": [each for each in tried if each["second"]],
        "through": [each for each in tried if each.get("through")],
        "omitted": [each for each in tried if each.get("omitted")],
        "trace": [each for each in tried if each["trace"]],
        "internal": [each for each in tried if each["verdict"] == "internal"],
        "harmless": harmless,
        "refused": [each for each in harmless if each["verdict"] != "allowed"],
        "unapplied": [each for each in tried if each.get("state", "applied") != "applied"],
        **{
            f"undo {how}": [each for each in tried if each.get("undo") == how]
            for how in ("exact", "declined", "inexact")
        },
    }
