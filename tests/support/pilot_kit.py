"""Pilots to try things in. Their people start with no capability to change anything."""

from .trade_kit import TradeCase


class PilotCase(TradeCase):
    def roles(self, *codes):
        return self.env["ai.role"].search([("code", "in", codes)])

    def pilot(self, *codes, people=None):
        """A running pilot, as the administrator who started it has it."""
        values = {"name": "Trial", "user_ids": (people or self.user).ids, "role_ids": self.roles(*codes).ids}
        pilot = self.env["ai.pilot"].with_user(self.system).create(values)
        pilot.action_start()
        return pilot

    def press(self, records, method, user=None, **kwargs):
        arguments = {"model": records._name, "ids": records.ids, "method": method}
        return self.call("call_action", user or self.user, **arguments, **({"kwargs": kwargs} if kwargs else {}))

    def note(self, record, user=None):
        return self.call("post_note", user or self.user, model=record._name, ids=record.ids, body="They rang.")
