import random
from datetime import timedelta
from typing import Any

from odoo import SUPERUSER_ID, _, api, fields, models
from odoo.exceptions import UserError, ValidationError

from ..gate.origin import Origin, Place
from ..gate.policy.rules import Unevaluable
from ..gate.writes.checks import conditions
from ..gate.writes.grants import ChangeKind, Grant, GrantUse
from ..runner.budget import day_start
from .ai_change_kind_mixin import KIND_FIELDS

ACTIVE, SUSPENDED = "active", "suspended"
USUAL_LIFE = timedelta(days=90)
PERCENT = 100
NUMBERS = ("integer", "float", "monetary")
#: The first key of the advisory lock under which a grant is used. The second is its id.
LOCK = 0x41494752
USED_TODAY = """SELECT id, grant_records, coalesce(grant_amount, 0) FROM ai_pending_write
                 WHERE grant_id = %s AND grant_records > 0 AND create_date >= %s"""


class AiGrant(models.Model):
    """Lets one kind of change by one agent be applied without its supervisor, within bounds. It opens no rule."""

    _name = "ai.grant"
    _inherit = ["ai.change.kind.mixin", "mail.thread", "mail.activity.mixin"]
    _description = "AI Grant"
    _order = "id desc"
    _rec_name = "change"
    _rec_names_search = ["agent_id", "model_id", "names"]

    agent_id = fields.Many2one(required=True, ondelete="cascade", index=True)
    tool = fields.Char(required=True)
    model_id = fields.Many2one(required=True)
    operation = fields.Selection(required=True)
    active = fields.Boolean(default=True, tracking=True)
    task_ids = fields.Many2many("ai.task", string="Tasks", help="It holds for these, and for their work items.")
    condition = fields.Char(tracking=True, help="Each record must match, before a change and after it.")
    daily_records = fields.Integer("Records a Day", default=50, required=True, tracking=True)
    amount_field = fields.Char(tracking=True, help="The number that gives each record's amount.")
    daily_amount = fields.Float("Amount a Day", tracking=True, help="For all of a day's records together.")
    currency_id = fields.Many2one("res.currency", default=lambda self: self.env.company.currency_id, required=True)
    date_end = fields.Date(
        "Last Day", default=lambda _self: fields.Date.today() + USUAL_LIFE, required=True, tracking=True
    )
    sample_percent = fields.Integer("Sample", default=10, required=True, tracking=True)

    granted_by_id = fields.Many2one("res.users", "Granted by", readonly=True, copy=False, tracking=True)
    setups = fields.Json(readonly=True, copy=False, help="Those of its tasks when it was granted.")
    suspension = fields.Char("Why It Is Suspended", readonly=True, copy=False, tracking=True)
    state = fields.Selection(
        [(ACTIVE, "Active"), (SUSPENDED, "Suspended"), ("ended", "Ended")], "Status", compute="_compute_state"
    )
    records_today = fields.Integer(compute="_compute_records_today", compute_sudo=True)

    @api.depends("active", "date_end", "suspension")
    def _compute_state(self) -> None:
        for grant in self:
            is_over = not grant.active or (grant.date_end and grant.date_end < day_start().date())
            grant.state = "ended" if is_over else SUSPENDED if grant.suspension else ACTIVE

    def _compute_records_today(self) -> None:
        for grant in self:
            grant.records_today = sum(records for records, _amount in grant._origin._used_today(self.env.cr).values())

    @api.constrains("daily_records", "daily_amount", "amount_field", "sample_percent", "condition", "task_ids")
    def _check_bounds(self) -> None:
        for grant in self:
            model = self.env[grant.model_name]
            if grant.daily_records <= 0 or not 0 < grant.sample_percent <= PERCENT:
                raise ValidationError(_("A grant needs a number of records above 0, and a sample of 1 to 100 percent."))
            if grant.daily_amount < 0 or bool(grant.amount_field) != bool(grant.daily_amount):
                raise ValidationError(_("Give both an amount above 0 and its field, or neither."))
            if grant.amount_field and getattr(model._fields.get(grant.amount_field), "type", "") not in NUMBERS:
                raise ValidationError(_("The amount field must be one of the record's own numbers."))
            if grant.task_ids.agent_id - grant.agent_id:
                raise ValidationError(_("A grant holds only for tasks of its own agent."))
            try:
                conditions.check(model, conditions.cleaned(grant.condition) or "[]")
            except Unevaluable as error:
                raise ValidationError(_("The condition is not a usable domain: %s", error)) from None

    @api.model_create_multi
    def create(self, vals_list: list[dict[str, Any]]) -> Any:
        grants = super().create(vals_list)
        if not all(grant.task_ids for grant in grants):
            raise ValidationError(_("Name the tasks that the grant holds for."))
        grants._grant()
        return grants

    def write(self, vals: dict[str, Any]) -> Any:
        if vals.keys() & {"agent_id", *KIND_FIELDS}:
            raise UserError(_("A grant's agent and kind of change are fixed. Make another grant."))
        if not self.env.su and vals.keys() & {"granted_by_id", "setups", "suspension"}:
            raise UserError(_("Use the grant's buttons to suspend or resume it."))
        result = super().write(vals)
        if "task_ids" in vals:
            self.filtered(lambda grant: not grant.suspension)._grant()
        elif vals.keys() & {"active", "date_end"}:
            self._suspend_outdated()
        return result

    def action_resume(self) -> bool:
        """Grant it anew, for the model and the instructions as they are now."""
        self._grant()
        self.activity_unlink(["ai_gate.activity_suspended"])
        return True

    def action_suspend(self) -> bool:
        self.agent_id._check_director()
        # sudo: a field that only these buttons set, on a grant that the caller directs.
        return self.sudo().write({"suspension": _("%s suspended it.", self.env.user.name)})

    def _grant(self) -> None:
        self.agent_id._check_director()
        # sudo: as in `action_suspend`.
        for grant in self.sudo():
            grant.write({"granted_by_id": self.env.uid, "setups": grant.task_ids._setups(), "suspension": False})

    # -- for the gate

    @api.model
    def _setup_of(self, origin: Origin) -> str:
        """Empty unless the run is its task's own, with the model and the instructions that this has now."""
        if origin.place not in (Place.TASK, Place.ITEM):
            return ""
        # sudo: the run that makes the call. Only a digest comes of it.
        run = self.env["ai.run"].sudo().browse(origin.run_id)
        return str(run.setup) if [run.setup] == run.task_id._setups() and not run.outage_code else ""

    @api.model
    def _covering(self, agent_id: int, kind: ChangeKind) -> Any:
        """The active grants for this kind of change, or for one with more fields."""
        same = [(name, "=", value) for name, value in self._kind_values(kind).items() if name != "names"]
        # sudo: grants bind an agent, whose user may not read them.
        grants = self.sudo().search([("agent_id", "=", agent_id), *same], order="id")
        return grants.filtered(lambda grant: grant.state == ACTIVE and kind.names <= grant._names())

    @api.model
    def _for_change(self, origin: Origin, kind: ChangeKind) -> list[Grant]:
        if not origin.unattended or origin.is_rehearsal or not (grants := self._covering(origin.agent_id, kind)):
            return []
        setup = self._setup_of(origin)
        return [
            Grant(each.id, conditions.cleaned(each.condition), each.amount_field or None, each.currency_id.id)
            for each in grants
            if setup in (each.setups or ())
        ]

    def _has_room(self, use: GrantUse) -> bool:
        """Workers take turns from here until they commit.

        This transaction cannot see what the one before it has committed meanwhile, so a second cursor looks too.
        A counter on the grant would do without that, but would have all but one of the workers start again.
        """
        self.env.cr.execute("SELECT pg_advisory_xact_lock(%s, %s)", [LOCK, self.id])
        with self.pool.cursor() as latest:
            latest.execute("SELECT FROM ai_grant WHERE id = %s AND write_date != %s", [self.id, self.write_date])
            if latest.rowcount:
                return False
            used = self._used_today(latest) | self._used_today(self.env.cr)
        records, amount = map(sum, zip((use.records, use.amount), *used.values(), strict=True))
        return records <= self.daily_records and self.currency_id.compare_amounts(amount, self.daily_amount) <= 0

    def _used_today(self, cr: Any) -> dict[int, tuple[int, float]]:
        """By proposal: its records and their amount. What was undone still counts."""
        self.env["ai.pending.write"].flush_model(["grant_id", "grant_records", "grant_amount"])
        cr.execute(USED_TODAY, [self.id or 0, day_start()])
        return {id_: (records, amount if self.amount_field else 0) for id_, records, amount in cr.fetchall()}

    def _draws_sample(self) -> bool:
        return random.random() * PERCENT < self.sample_percent

    # -- suspending

    def _suspend(self, reason: str) -> None:
        for grant in self.with_user(SUPERUSER_ID).filtered(lambda grant: grant.state == ACTIVE):
            grant.suspension = reason
            grant.activity_schedule(
                "ai_gate.activity_suspended", summary=reason, user_id=grant.agent_id.supervisor_id.id
            )

    @api.model
    def _suspend_outdated(self) -> None:
        """Call it after any change to what `ai.task._setups` rests on."""
        # sudo: the addon's own rows, which are only made stricter.
        grants = self.sudo().search([("suspension", "=", False), ("date_end", ">=", day_start().date())])
        outdated = grants.filtered(lambda grant: not set(grant.task_ids._setups()) <= set(grant.setups or ()))
        outdated._suspend(_("The agent's model, instructions or supervisor, or a task's instruction, has changed."))
