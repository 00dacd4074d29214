from collections.abc import Collection
from typing import Any

from odoo import SUPERUSER_ID, Command, _, api, fields, models
from odoo.exceptions import AccessError, UserError, ValidationError
from odoo.tools.sql import table_exists

from .. import compat
from ..language import translator
from ..settings import Settings

STATES = [("draft", "Draft"), ("running", "Running"), ("ended", "Ended")]
WITH_ARCHIVED = {"active_test": False}
#: Only the pilot sets these. Whoever could choose its group could have people put into any group.
OWN_FIELDS = ("state", "group_id", "started_at", "ended_at", "grant_ids", "capability_ids", "new_ai_user_ids")


class AiPilot(models.Model):
    """Some people get some roles, through a group that no other pilot has."""

    _name = "ai.pilot"
    _inherit = ["mail.thread"]
    _description = "AI Pilot"
    _order = "id desc"

    name = fields.Char(required=True, tracking=True)
    state = fields.Selection(STATES, "Status", default="draft", required=True, readonly=True, copy=False, tracking=True)
    user_ids = fields.Many2many("res.users", string="People", context=WITH_ARCHIVED, tracking=True)
    role_ids = fields.Many2many("ai.role", string="Roles", tracking=True)
    group_id = fields.Many2one("res.groups", readonly=True, copy=False, ondelete="restrict")
    started_at = fields.Datetime("Started on", readonly=True, copy=False)
    ended_at = fields.Datetime("Ended on", readonly=True, copy=False)

    grant_ids = fields.One2many("ai.pilot.grant", "pilot_id", readonly=True)
    capability_ids = fields.Many2many("ai.capability", string="Capabilities Given", readonly=True, copy=False)
    new_ai_user_ids = fields.Many2many(
        "res.users",
        "ai_pilot_new_ai_user_rel",
        string="New AI Users",
        readonly=True,
        copy=False,
        context=WITH_ARCHIVED,
        help="The people who have the assistant only because of a pilot.",
    )

    available_role_ids = fields.Many2many("ai.role", string="Roles on Offer", compute="_compute_from_roles")
    role_rule_ids = fields.Many2many("ai.role.rule", string="Records", compute="_compute_from_roles")
    role_action_ids = fields.Many2many("ai.role.action", string="Buttons", compute="_compute_from_roles")
    role_read_model_ids = fields.Many2many("ir.model", string="Models Read", compute="_compute_role_read_model_ids")
    role_capability_ids = fields.Many2many(
        "ai.capability",
        string="Capabilities",
        compute="_compute_from_roles",
        help="The roles need these. The pilot switches them on for its own people, and for nobody else.",
    )
    warning = fields.Text(compute="_compute_warning")
    proposal_count = fields.Integer("Proposals", compute="_compute_counts")
    refusal_count = fields.Integer("Refusals", compute="_compute_counts")
    missing_rule_count = fields.Integer("Missing Rules", compute="_compute_counts")

    _sql_constraints = [("group_unique", "UNIQUE(group_id)", "Each pilot has a group of its own.")]

    @api.depends("role_ids")
    def _compute_from_roles(self) -> None:
        # pylint: disable-next=no-search-all  # There are only a few.
        self.available_role_ids = self.env["ai.role"].search([]).filtered("available")
        for pilot in self:
            roles = pilot.role_ids._origin
            lines = roles._lines()
            pilot.role_rule_ids = [line.id for line in lines if line._name == "ai.role.rule"]
            pilot.role_action_ids = [line.id for line in lines if line._name == "ai.role.action"]
            pilot.role_capability_ids = roles._capabilities()

    @api.depends("role_ids")
    def _compute_role_read_model_ids(self) -> None:
        """Empty while AI may read all that its user may."""
        is_needed = Settings.load(self.env).reading_needs_allow
        for pilot in self:
            names = pilot.role_ids._origin._models_read() if is_needed else []
            pilot.role_read_model_ids = self.env["ir.model"].search([("model", "in", names)], order="name")

    @api.depends("grant_ids.problem", "capability_ids.enabled", "capability_ids.group_ids")
    def _compute_warning(self) -> None:
        _ = translator(self.env)
        for pilot in self:
            lacking = [each for each in pilot.capability_ids if not each._is_on_for(pilot.group_id)]
            problems = dict.fromkeys(filter(None, pilot.grant_ids.mapped("problem")))
            sentences = [
                *(_("The capability %s has been switched off for this pilot.", each.name) for each in lacking),
                *(_("Left out: %s", problem) for problem in problems),
            ]
            pilot.warning = "\n".join(sentences) or False

    @api.constrains("user_ids")
    def _check_people(self) -> None:
        if any(user.share for user in self.user_ids):
            raise ValidationError(_("Only internal users can take part in a pilot."))

    @api.model_create_multi
    def create(self, vals_list: list[dict[str, Any]]) -> Any:
        if not self.env.su:
            # Given outright, since a caller can also set defaults.
            unset = {**dict.fromkeys(OWN_FIELDS, False), "state": "draft"}
            vals_list = [{**vals, **unset} for vals in vals_list]
        return super().create(vals_list)

    def write(self, vals: dict[str, Any]) -> Any:
        if not self.env.su and not vals.keys().isdisjoint(OWN_FIELDS):
            raise AccessError(_("Only starting and ending a pilot change its status, its group and what it gave."))
        result = super().write(vals)
        for pilot in self.filtered(lambda pilot: pilot.state == "running"):
            if "user_ids" in vals:
                pilot._set_members(pilot.user_ids)
            if "role_ids" in vals:
                pilot._give_roles()
        return result

    def unlink(self) -> Any:
        if self.group_id:
            self._check_manager()
        # A menu or a view that lost its last group would show to everyone.
        groups = self.group_id.with_context(**{"ir.ui.menu.full_list": True})
        unused = groups.filtered(lambda each: self._is_plain_group(each) and not (each.menu_access or each.view_access))
        result = super().unlink()
        unused.unlink()
        return result

    @api.ondelete(at_uninstall=False)
    def _unlink_except_running(self) -> None:
        if "running" in self.mapped("state"):
            raise UserError(_("End the pilot before you delete it."))

    def _register_hook(self) -> None:
        """Odoo calls this once all addons are loaded, so a role takes in an app that was installed later."""
        super()._register_hook()
        # The table is absent between pulling this version's code and upgrading the database.
        if not self.pool.ready and table_exists(self.env.cr, self._table):
            self._follow_roles()

    # -- starting and ending

    def action_start(self) -> None:
        self._check_manager()
        for pilot in self.filtered(lambda pilot: pilot.state != "running"):
            if not pilot.user_ids or not pilot.role_ids:
                raise UserError(_("Choose at least one person and one role."))
            pilot._check_people()
            group = pilot.group_id or pilot._new_group(_("AI Pilot: %s", pilot.name))
            pilot._store(state="running", group_id=group.id, started_at=fields.Datetime.now(), ended_at=False)
            pilot._set_members(pilot.user_ids)
            pilot._give_roles()

    def action_end(self) -> None:
        self._check_manager()
        for pilot in self.filtered(lambda pilot: pilot.state == "running"):
            pilot._set_members(self.env["res.users"])
            pilot._set_capabilities(self.env["ai.capability"])
            # sudo: nobody may change grants directly. An AI administrator may archive their rules anyway.
            pilot.sudo().grant_ids._take_back()
            pilot._store(state="ended", ended_at=fields.Datetime.now())

    @api.model
    def _check_manager(self) -> None:
        if not (self.env.su or (self.env.is_system() and self.env.user.has_group("ai_gate.group_ai_admin"))):
            raise AccessError(_("A pilot makes a group, so it needs an AI administrator who has Settings rights."))

    def _store(self, **values: Any) -> None:
        # sudo: `write` keeps the pilot's own fields from everyone else. No value here is a caller's.
        self.sudo().write(values)

    # -- its group

    @api.model
    def _new_group(self, name: str) -> Any:
        values = {"name": name, "implied_ids": [Command.link(self.env.ref("ai_gate.group_ai_user").id)]}
        # Without the caller's defaults, which could put others in it.
        return self.env(context={"lang": self.env.lang})["res.groups"].create(values)

    @api.model
    def _is_plain_group(self, group: Any) -> bool:
        """Whether it grants nothing in Odoo but the assistant."""
        # An addon's code can grant things to its group. An export gives any group an id, in the module `__export__`.
        is_an_addons = any(not name.startswith("__") for name in group._get_external_ids()[group.id])
        others = group.implied_ids - self.env.ref("ai_gate.group_ai_user")
        return not (is_an_addons or others or group.model_access or group.rule_groups)

    def _set_members(self, people: Any) -> None:
        """Odoo 17 leaves people an implied group when they leave, so the pilot notes who got AI through it."""
        self._check_manager()
        group, ai_user = self.group_id.with_context(**WITH_ARCHIVED), self.env.ref("ai_gate.group_ai_user")
        members = group[compat.GROUP_USERS]
        new = self.new_ai_user_ids & people
        for user in members - people:
            lost = group | ai_user if user in self.new_ai_user_ids else group
            # Odoo puts back what the user's other groups imply.
            user.write({compat.USER_GROUPS: [Command.unlink(each.id) for each in lost]})
        new_elsewhere = self.search([("state", "=", "running")]).new_ai_user_ids
        for user in people - members:
            had_ai = ai_user in user[compat.USER_GROUPS] and user not in new_elsewhere
            user.write({compat.USER_GROUPS: [Command.link(group.id)]})
            if not had_ai and ai_user in user[compat.USER_GROUPS]:
                new |= user
        self._store(new_ai_user_ids=[Command.set(new.ids)])

    @api.model
    def _group_for(self, group_ids: Collection[int], model: str) -> int | None:
        """Of a user's running pilots, the group that a missing rule on this model would belong to."""
        # sudo: only a group's id is given, for the log.
        pilots = self.sudo().search([("state", "=", "running"), ("group_id", "in", list(group_ids))], order="id")
        on_model = pilots.filtered(
            lambda pilot: any(
                rule.model_name == model and rule.perm_read != "allow" for rule in pilot.grant_ids.rule_id
            )
        )
        return (on_model or pilots)[:1].group_id.id or None

    # -- what it gives

    @api.model
    def _follow_roles(self) -> None:
        for pilot in self.search([("state", "=", "running")]):
            pilot._give_roles()

    def _give_roles(self) -> None:
        # sudo: nobody may change grants directly, and only AI administrators get here, who may edit all the rest.
        # As the superuser, so that nobody's own defaults widen a rule.
        pilot = self.with_env(self.env(user=SUPERUSER_ID, context={"lang": self.env.lang}))
        pilot.env["ai.pilot.grant"]._follow_roles(pilot)
        pilot._set_capabilities(pilot.role_ids._capabilities() | pilot.grant_ids.capability_id)

    def _set_capabilities(self, needed: Any) -> None:
        """Only the difference, so that one which an administrator has switched off since stays off."""
        if needed == self.capability_ids:
            return
        for capability in self.capability_ids - needed:
            capability._take_from(self.group_id)
        for capability in needed - self.capability_ids:
            capability._give_to(self.group_id)
        self._store(capability_ids=[Command.set(needed.ids)])

    @api.model
    def _for_group(self, group: Any) -> Any:
        """The running pilot of a group that was set up without roles. It is made if there is none."""
        pilot = self.search([("group_id", "=", group.id)])
        if pilot.state == "running":
            return pilot
        pilot._store(group_id=False)
        pilot.flush_recordset()
        members = group.with_context(**WITH_ARCHIVED)[compat.GROUP_USERS].filtered(lambda user: not user.share)
        pilot = self.create({"name": group.name, "user_ids": [Command.set(members.ids)]})
        pilot._store(state="running", group_id=group.id, started_at=fields.Datetime.now())
        return pilot

    def _adopt(self, rules: Any = (), actions: Any = (), capabilities: Any = ()) -> None:
        """Make these end with the pilot, though no role gave them."""
        links = [
            *({"rule_id": rule.id} for rule in rules if rule not in self.grant_ids.rule_id),
            *({"action_id": action.id} for action in actions if action not in self.grant_ids.action_id),
            *({"capability_id": each.id} for each in capabilities if each not in self.grant_ids.capability_id),
        ]
        self._store(
            grant_ids=[Command.create(link) for link in links],
            capability_ids=[Command.link(each.id) for each in capabilities],
        )

    # -- watching

    def _events(self, date_field: str = "create_date") -> list[Any]:
        """A domain for what the pilot's people did while it ran."""
        until = [(date_field, "<=", self.ended_at)] if self.ended_at else []
        return [("user_id", "in", self.user_ids.ids), (date_field, ">=", self.started_at), *until]

    def _refusals(self) -> list[Any]:
        return [*self._events(), ("status", "=", "refused")]

    def _of_group(self) -> list[Any]:
        return [("group_id", "=", self.group_id.id)]

    @api.depends("user_ids", "started_at", "ended_at")
    def _compute_counts(self) -> None:
        self.update({"proposal_count": 0, "refusal_count": 0, "missing_rule_count": 0})
        for pilot in self.filtered("started_at"):
            pilot.proposal_count = self.env["ai.pending.write"].search_count(pilot._events())
            pilot.refusal_count = self.env["ai.log"].search_count(pilot._refusals())
            if pilot.state == "running":
                pilot.missing_rule_count = self.env["ai.missing.rule"].search_count(pilot._of_group())

    def _open(self, xml_id: str, domain: list[Any], **defaults: Any) -> dict[str, Any]:
        action = self.env["ir.actions.actions"]._for_xml_id(f"ai_gate.{xml_id}")
        return {**action, "domain": domain, "context": defaults}

    def action_view_proposals(self) -> dict[str, Any]:
        return self._open("action_ai_pending_write", self._events())

    def action_view_refusals(self) -> dict[str, Any]:
        return self._open("action_ai_log", self._refusals())

    def action_view_missing_rules(self) -> dict[str, Any]:
        return self._open("action_ai_missing_rule", self._of_group())

    def action_view_report(self) -> dict[str, Any]:
        return self._open("action_ai_pilot_report", self._events("date"))

    def action_view_rules(self) -> dict[str, Any]:
        return self._open("action_ai_policy_rule", self._of_group(), default_group_id=self.group_id.id)

    def action_view_actions(self) -> dict[str, Any]:
        return self._open("action_ai_allowed_action", self._of_group(), default_group_id=self.group_id.id)
