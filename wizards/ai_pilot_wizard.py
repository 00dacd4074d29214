from typing import Any

from odoo import _, api, fields, models
from odoo.exceptions import UserError

from .. import compat
from ..gate.access.read_access import ReadAccess
from ..gate.policy.presets import PRESETS, Opening
from ..gate.verdict import Operation
from ..settings import PREFIX, Settings

MODES = [("confirm", "Confirm every change"), ("hybrid", "Create at once, confirm the rest"), ("auto", "Apply at once")]


class AiPilotWizard(models.TransientModel):
    """Starts a pilot that has no roles: it opens some kinds of records, and no button."""

    _name = "ai.pilot.wizard"
    _description = "Start an AI Pilot"

    group_name = fields.Char(
        "Group", default="AI Writers", required=True, help="It is made if no pilot has made it yet."
    )
    user_ids = fields.Many2many("res.users", string="People", domain=[("share", "=", False)])
    write_mode = fields.Selection(
        MODES,
        required=True,
        default=lambda self: Settings.load(self.env).write_mode,
        help="It holds for everyone who may write through AI.",
    )
    contacts = fields.Boolean(default=True)
    leads = fields.Boolean("Leads and Opportunities")
    quotations = fields.Boolean(help="Confirmed orders stay closed.")
    invoices = fields.Boolean("Draft Invoices and Bills", help="Posted ones stay closed.")
    products = fields.Boolean()
    model_ids = fields.Many2many(
        "ir.model", string="Other Models", domain=[("transient", "=", False)], help="Opened for create and write."
    )
    installed = fields.Char(default=lambda self: ",".join(self._installed()), readonly=True)
    warning = fields.Char(default=lambda self: self._warning(), readonly=True)

    @api.model
    def _installed(self) -> list[str]:
        return [name for name, preset in PRESETS.items() if preset[0].model in self.env]

    @api.model
    def _warning(self) -> str | bool:
        write = self.env.ref("ai_gate.capability_write")
        if write.enabled and not write.group_ids:
            return str(_("Writing is now enabled for all AI users. The pilot will limit it to its group."))
        return False

    def action_start(self) -> dict[str, Any]:
        """Make the pilot, its group and its rules. Run again, it adds only what is missing."""
        self.ensure_one()
        self.env["ai.pilot"]._check_manager()
        openings = self._openings()
        if not self.user_ids or any(self.user_ids.mapped("share")):
            raise UserError(_("Choose at least one person, and internal users only."))
        group = self._group()
        pilot = self.env["ai.pilot"]._for_group(group)
        # Those who were put in the group by hand stay in it.
        pilot.user_ids |= self.user_ids | group[compat.GROUP_USERS].filtered(lambda user: not user.share)
        write = self.env.ref("ai_gate.capability_write")
        # Unlike a pilot with roles, this dialog always leaves Write on and limited to groups, as its warning says.
        write._give_to(group)
        write.group_ids |= group
        if self.write_mode != Settings.load(self.env).write_mode:
            self.env["ir.config_parameter"].set_param(PREFIX + "write_mode", self.write_mode)
        rules = self.env["ai.policy.rule"]
        for each in openings:
            rules |= rules._allow(each.model, None, {Operation.WRITE, Operation.CREATE}, group.id, each.condition)
            rules |= rules._allow(each.model, None, {Operation.READ}, group.id)
            for field in filter(self.env[each.model]._fields.get, each.fields):
                rules |= rules._allow(each.model, field, {Operation.WRITE}, group.id)
        rules._open_to_notes()
        pilot._adopt(rules, capabilities=write)
        action = self.env["ir.actions.actions"]._for_xml_id("ai_gate.action_ai_policy_rule")
        return {**action, "context": {"search_default_group_id": group.id}, "target": "main"}

    def _openings(self) -> list[Opening]:
        openings = [opening for name in self._installed() if self[name] for opening in PRESETS[name]]
        access = ReadAccess(self.env["ai.gate"]._call_context())
        for other in self.model_ids:
            model = self.env[other.model]
            if not model._auto or access.protection_kind(model) or access.context.protection.is_frozen(model._name):
                raise UserError(_("%s is protected, or cannot be changed. No rule opens it to AI.", other.name))
            openings.append(Opening(model._name))
        if not openings:
            raise UserError(_("Choose at least one kind of record."))
        return openings

    def _group(self) -> models.BaseModel:
        """Never a group that grants anything else, since the chosen people are put in it."""
        name, pilots = self.group_name.strip(), self.env["ai.pilot"]
        group = self.env["res.groups"].search([("name", "=", name)], limit=1)
        if not group:
            return pilots._new_group(name)
        if not pilots._is_plain_group(group):
            raise UserError(_("The group “%s” exists, and grants other rights. Choose another name.", name))
        group.implied_ids = self.env.ref("ai_gate.group_ai_user")
        return group
