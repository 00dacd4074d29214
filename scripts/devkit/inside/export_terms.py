"""Runs in Odoo's shell: export the addon's texts, and merge them into the translations."""

import io
from pathlib import Path
from typing import Any

import polib

from odoo.tools.translate import trans_export

#: They would change the file at each export.
VOLATILE = ("POT-Creation-Date", "PO-Revision-Date")


def main(env: Any, folder: str) -> dict[str, int]:
    exported = io.BytesIO()
    trans_export(None, ["ai_gate"], exported, "po", env.cr)
    template = polib.pofile(exported.getvalue().decode())
    template.metadata = {name: value for name, value in template.metadata.items() if name not in VOLATILE}
    template.save(f"{folder}/ai_gate.pot")
    untranslated = {}
    for path in sorted(Path(folder).glob("*.po")):
        translation = polib.pofile(str(path))
        translation.merge(template)
        translation[:] = sorted((entry for entry in translation if not entry.obsolete), key=lambda entry: entry.msgid)
        translation.save()
        untranslated[path.name] = len(translation.untranslated_entries())
    return untranslated
