"""Asking for a customization as an administrator, and seeing it as a plain user does."""

from lxml import etree

from ... import compat
from ..common import AiCase

TIER = {"model": "res.partner", "label": "Loyalty tier", "type": "selection", "options": ["Bronze", "Gold"]}


def op(name, field=None, **more):
    return {"op": name, **({"field": field} if field else {}), **more}


class CustomizeCase(AiCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.capability("customize").enabled = True

    def setUp(self):
        # Before the test's savepoint is made, so that it runs after the rollback.
        self.addCleanup(self.forget_models)
        super().setUp()
        self.set_setting("write_mode", "auto")

    def forget_models(self):
        if self.registry.registry_invalidated:
            compat.rebuild_models(self.env)
            self.registry.registry_invalidated = False
        self.registry.clear_cache("templates")

    def propose(self, tool, **arguments):
        return self.env["ai.gate"].with_user(self.system).call_tool(tool, arguments)

    def apply(self, tool, **arguments):
        made = self.confirm(self.propose(tool, **arguments))._outcome()["result"].get("customizations", ())
        return self.env["ai.customization"].with_user(self.system).browse([each["id"] for each in made])

    def change(self, *operations, model="res.partner", **more):
        return self.apply("change_view", model=model, operations=list(operations), **more)

    def view(self, view_type="form", model="res.partner"):
        """As a plain user's browser gets it."""
        view_type = compat.LIST if view_type == "list" else view_type
        return etree.fromstring(self.env[model].with_user(self.user).get_view(view_type=view_type)["arch"])

    def undo(self, customizations):
        for customization in customizations.sorted("id", reverse=True):
            self.apply("undo_customization", id=customization.id)
