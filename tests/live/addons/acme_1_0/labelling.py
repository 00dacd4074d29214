# pylint: disable=odoo-addons-relative-import  # This is another addon, although it lies in ai_gate's folder.
"""A tool that acts outside Odoo, in the manner of `tools/shell.py`."""

from pathlib import Path

from odoo.addons.ai_gate import options
from odoo.addons.ai_gate.gate.card import Card
from odoo.addons.ai_gate.gate.errand import Errand, Waits
from odoo.addons.ai_gate.gate.origin import INSIDE_ODOO
from odoo.addons.ai_gate.gate.reach import Reach
from odoo.addons.ai_gate.gate.tool import Arguments, Result, Tool
from odoo.addons.ai_gate.language import translator
from odoo.addons.ai_gate.llm.interrupt import Interrupt
from odoo.addons.ai_gate.tools import schemas


def print_label(reach: Reach, arguments: Arguments) -> Errand:
    # Not named `_`, since Odoo would export the texts as ai_gate's, in whose folder this addon lies.
    translate = translator(reach.env)
    folder, text = options.folder(reach.env), arguments["text"]

    def perform(interrupt: Interrupt) -> Result:
        interrupt.check()
        with Path(folder.made(), "labels.txt").open("a", encoding="utf-8") as spool:
            spool.write(f"{text}\n")
        return {"text": f"Printed {text}"}

    card = Card(translate("Print a label"), ((translate("Text"), text),), notes=(translate("It uses paper."),))
    return Errand(perform, Waits.ALWAYS, card)


def _unready(env) -> str:
    return "" if options.folder(env) else translator(env)("The label printer has no folder.")


PRINT_LABEL = Tool(
    name="print_label",
    description="Print a label.",
    schema=schemas.arguments({"text": {**schemas.TEXT, "maxLength": 100}}),
    capabilities=("files",),
    handler=print_label,
    category="execution",
    tags=("files",),
    writes=True,
    outside=True,
    places=INSIDE_ODOO,
    unready=_unready,
)
