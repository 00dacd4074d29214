"""Making what was checked, with the user's own rights."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psycopg2
from lxml import etree
from psycopg2 import errorcodes

from odoo import Command, api

from .. import compat
from ..gate.verdict import Failed
from ..language import translator
from . import specs, views
from .draft import Step
from .specs import Spec

#: Everyone who wants a table queues behind a change that waits for it.
LOCK_SECONDS = 5
PERMISSIONS = ("perm_write", "perm_create", "perm_unlink")


@contextmanager
def altering(env: api.Environment) -> Iterator[None]:
    """All of the block happens or none of it, in the database and in the models that this process holds."""
    try:
        with env.cr.savepoint():
            env.cr.execute("SET LOCAL lock_timeout = %s", [LOCK_SECONDS * 1000])
            yield
            env.cr.execute("SET LOCAL lock_timeout = DEFAULT")
    except Exception as error:
        if env.registry.registry_invalidated:
            compat.rebuild_models(env)
        env.registry.clear_cache("default", "templates")
        if isinstance(error, psycopg2.Error) and error.pgcode == errorcodes.LOCK_NOT_AVAILABLE:
            _ = translator(env)
            raise Failed(
                "busy", _("Odoo is busy with these records. Nothing was changed; try again shortly.")
            ) from None
        raise


class Builder:
    def __init__(self, env: api.Environment) -> None:
        # Labels are stored as the source text, so that they show in every language until they are translated.
        self.env = env(context={**env.context, "lang": "en_US"})

    def build(self, step: Step) -> dict[str, Any]:
        """Gives the links to what was made, as values of an `ai.customization`."""
        return {"field": self._field, "view": self._view, "model": self._model}[step.spec["kind"]](step)

    def _field(self, step: Step) -> dict[str, Any]:
        return {"field_id": self._fields(step.model, [step.spec]).id}

    def _fields(self, model: str, given: list[Spec]) -> Any:
        model_id = self.env["ir.model"]._get_id(model)
        return self.env["ir.model.fields"].create(
            [{"model_id": model_id, **_field_values(model, spec)} for spec in given]
        )

    def _view(self, step: Step) -> dict[str, Any]:
        base = views.find(self.env, step.model, views.whole_type(step.spec), step.spec.get("view"))
        inheriting = {"inherit_id": base.id, "mode": "extension", "priority": views.PRIORITY}
        return {"view_ids": self._views(step, inheriting).ids}

    def _views(self, step: Step, values: dict[str, Any]) -> Any:
        return self.env["ir.ui.view"].create(
            [
                {
                    "name": f"{step.model}.{view_type} (AI customization)",
                    "model": step.model,
                    "type": views.odoo_type(view_type),
                    "arch": etree.tostring(arch, encoding="unicode", pretty_print=True),
                    **values,
                }
                for view_type, arch in step.arches.items()
            ]
        )

    def _model(self, step: Step) -> dict[str, Any]:
        spec = step.spec
        chatter = dict.fromkeys(("is_mail_thread", "is_mail_activity"), spec["chatter"])
        name = Command.create({"name": "x_name", "field_description": "Name", "ttype": "char", "copied": True})
        model = self.env["ir.model"].create({"name": spec["label"], "model": step.model, "field_id": [name], **chatter})
        # An amount needs its currency to be there, and lines their link back.
        for is_late in (False, True):
            self._fields(
                step.model, [each for each in spec["fields"] if (each["type"] in ("monetary", "one2many")) is is_late]
            )
        rights = dict.fromkeys(spec["readers"], False) | dict.fromkeys([*spec["editors"], "base.group_system"], True)
        for xml_id, edits in rights.items():
            values = {"name": f"{step.model} {xml_id}", "model_id": model.id, "group_id": self.env.ref(xml_id).id}
            self.env["ir.model.access"].create({**values, "perm_read": True, **dict.fromkeys(PERMISSIONS, edits)})
        made = self._views(step, {})
        action = self.env["ir.actions.act_window"].create(
            {"name": spec["label"], "res_model": step.model, "view_mode": f"{compat.LIST},form"}
        )
        parent = self.env.ref(spec["menu"]).id if "menu" in spec else False
        menu = self.env["ir.ui.menu"].create(
            {"name": spec["label"], "parent_id": parent, "action": f"{action._name},{action.id}", "sequence": 90}
        )
        return {"custom_model_id": model.id, "view_ids": made.ids, "action_id": action.id, "menu_id": menu.id}


def _field_values(model: str, spec: Spec) -> dict[str, Any]:
    values = {
        "name": spec["name"],
        "field_description": spec["label"],
        "ttype": spec["type"],
        "help": spec.get("help"),
        "relation": spec.get("relation"),
        "relation_field": spec.get("inverse"),
        "copied": spec["type"] != "one2many",
    }
    options = specs.selection(spec.get("options", []))
    values["selection_ids"] = [
        Command.create({"value": key, "name": label, "sequence": place}) for place, (key, label) in enumerate(options)
    ]
    if spec["type"] == "many2many":
        # Odoo's own name for the table is the same for every field between two models.
        digest = hashlib.sha256(f"{model}:{spec['name']}".encode()).hexdigest()[:8]
        values |= {"relation_table": f"{spec['name']}_{digest}_rel", "column1": "id1", "column2": "id2"}
    return values
