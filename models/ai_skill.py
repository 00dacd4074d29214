import re
from typing import Any

from odoo import _, api, fields, models
from odoo.exceptions import ValidationError

from ..gate.access.read_access import ReadAccess

CODE = re.compile(r"[a-z0-9_]{1,40}")
INSTRUCTION_CHARS = 10_000


class AiSkill(models.Model):
    _name = "ai.skill"
    _description = "AI Skill"
    _order = "code"

    name = fields.Char(required=True, translate=True)
    code = fields.Char(
        compute="_compute_code",
        store=True,
        readonly=False,
        required=True,
        precompute=True,
        copy=False,
        help="What the model calls it. It should say what the skill is about.",
    )
    active = fields.Boolean(default=True)
    description = fields.Char("Use When", help="Tells the model which questions it is for.")
    instructions = fields.Text(required=True, help="The model follows them. Every AI user can read them.")
    model_name = fields.Char(
        "Needs Model", help="It is offered only where this model is installed, and to those who may read it through AI."
    )
    available = fields.Boolean("Installed", compute="_compute_available")

    _sql_constraints = [("code_unique", "UNIQUE(code)", "Each skill has a code of its own.")]

    @api.depends("name")
    def _compute_code(self) -> None:
        for skill in self:
            skill.code = skill.code or "_".join(re.findall(r"[a-z0-9]+", (skill.name or "").lower()))[:40]

    @api.depends("model_name")
    def _compute_available(self) -> None:
        for skill in self:
            skill.available = not skill.model_name or skill.model_name in self.env

    @api.constrains("code", "instructions")
    def _check_texts(self) -> None:
        for skill in self:
            if not CODE.fullmatch(skill.code or ""):
                raise ValidationError(_("A skill's code has up to 40 small letters, digits and underscores."))
            if len(skill.instructions) > INSTRUCTION_CHARS:
                raise ValidationError(_("A skill's instructions have at most %s characters.", INSTRUCTION_CHARS))

    def copy(self, default: dict[str, Any] | None = None) -> Any:
        return super().copy({"name": _("%s (copy)", self.name), **(default or {})})

    @api.model
    def _offered(self, access: ReadAccess) -> Any:
        skills = self.search([("active", "=", True)]).filtered("available")
        return skills.filtered(lambda skill: not skill.model_name or access.can_read(access.env[skill.model_name]))
