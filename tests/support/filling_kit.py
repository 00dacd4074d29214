"""Tasks that fill a field."""

from .grant_kit import GrantKit
from .model_server import call


def value(given):
    return call("set_value", {"value": given})


class FillingKit(GrantKit):
    def filled(self, target, inputs="", **values):
        """`filled("crm.lead:tag_ids", "description")`. It applies at once, unless told otherwise."""
        model, _colon, name = target.partition(":")
        self.allow(model)
        field, *others = (self.env["ir.model.fields"]._get(model, each) for each in (name, *inputs.split()))
        values = {"name": "Fill", "agent_id": self.agent.id, "instruction": "Fill it.", "write_mode": "auto", **values}
        values |= {"model_id": field.model_id.id, "field_id": field.id, "input_field_ids": [each.id for each in others]}
        self.task = self.env["ai.task"].with_user(self.admin).create(values).with_user(self.boss)
        return self.task

    def press(self, records, *turns, user=None, drive=True):
        """As from the Actions menu. Gives the last work item."""
        self.model.forget()
        self.model.script(*turns)
        action = self.task.sudo().action_id.with_user(user or self.user)
        action.with_context(active_model=records._name, active_ids=records.ids, active_id=records[0].id).run()
        if drive:
            self.drive()
        return self.items()[-1]
