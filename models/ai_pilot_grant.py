import json
from typing import Any

from odoo import api, fields, models
from odoo.exceptions import ValidationError


class AiPilotGrant(models.Model):
    """A rule, an allowed action or a capability that a pilot gave, and takes back when it ends.

    It outlives its rule, so that one which an administrator has edited, archived or deleted is not given again.
    """

    _name = "ai.pilot.grant"
    _description = "AI Pilot Grant"

    pilot_id = fields.Many2one("ai.pilot", required=True, index=True, ondelete="cascade")
    role_values = fields.Char(help="What a role asked for, as JSON. Empty if it came from no role.")
    rule_id = fields.Many2one("ai.policy.rule")
    action_id = fields.Many2one("ai.allowed.action")
    capability_id = fields.Many2one("ai.capability", help="One that the pilot keeps whatever its roles are.")
    problem = fields.Char(help="Why the policy did not accept it.")

    @api.model
    def _follow_roles(self, pilot: Any) -> None:
        """Give what the pilot's roles open and it lacks, and take back what they no longer open."""
        wanted = {
            json.dumps(values, sort_keys=True): line
            for line in (*pilot.role_ids._lines(), *pilot.role_ids)
            for values in line._policy_values()
        }
        known = {grant.role_values: grant for grant in pilot.grant_ids if grant.role_values}
        self.browse([grant.id for asked, grant in known.items() if asked not in wanted])._take_back()
        for asked, line in wanted.items():
            grant = known.get(asked) or self.create({"pilot_id": pilot.id, "role_values": asked})
            if asked not in known or grant.problem:
                grant._give(line)

    def _give(self, line: Any) -> None:
        """One unusable line must not keep Odoo from loading, so it is left out, and the pilot's form says so."""
        values = {**json.loads(self.role_values), "group_id": self.pilot_id.group_id.id}
        try:
            with self.env.cr.savepoint():
                self.write({**line._add_to_policy(values), "problem": False})
        except ValidationError as error:
            if not self.problem:
                self.problem = f"{line.name}: {error}"

    def _take_back(self) -> None:
        """Archived and not deleted, since the log names the rules that decided each call."""
        if self:
            self.rule_id.action_archive()
            self.action_id.action_archive()
            self.unlink()
