"""Server actions, and tools that are made of them."""

import re
from textwrap import dedent

from odoo.tools import file_open


class ActionToolKit:
    def server_action(self, model, state="code", **values):
        values = {"name": "Zq Action", "model_id": self.env["ir.model"]._get_id(model), "state": state, **values}
        return self.env["ir.actions.server"].create(values)

    def action_tool(self, action, tool_name="zq_tool", **arguments):
        """An argument is given as its type, or as its values. `system` makes the tool."""
        self.capability("action").enabled = True
        lines = [
            (0, 0, {"name": name, "description": "Say.", **({"type": each} if isinstance(each, str) else each)})
            for name, each in arguments.items()
        ]
        values = {"name": "Zq Tool", "tool_name": tool_name, "description": "Does it.", "argument_ids": lines}
        return self.env["ai.action.tool"].with_user(self.system).create({**values, "action_id": action.id})

    def link_to(self, model):
        return {"type": "link", "model_id": self.env["ir.model"]._get_id(model)}

    def tool_of_the_manual(self):
        with file_open("ai_gate/docs/action-tools.md") as page:
            code = dedent(re.search(r"```python\n(.*?) *```", page.read(), re.DOTALL)[1])
        percent = {"type": "number", "required": True, "description": "The discount, in percent."}
        product = {**self.link_to("product.product"), "description": "Only the lines of this product."}
        action = self.server_action("sale.order", code=code, name="Discount on a quotation")
        tool = self.action_tool(action, "give_discount", percent=percent, product=product)
        description = "Give a discount on quotations, on all lines or on those of one product."
        tool.write({"name": "Give a discount", "description": description})
        return tool
