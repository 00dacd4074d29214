"""Window actions: what a button opens, with the context that the browser would give it."""

import json
import re
from dataclasses import dataclass
from typing import Any

from odoo import api, models
from odoo.addons.web.controllers.utils import clean_action
from odoo.tools import safe_eval

from ... import compat
from ...api import Invalid, ReadAccess, Refused, translator
from ...gate.policy.protected import Protection
from ...gate.writes.form.view import FormRecord, FormView, Node

WINDOW = "ir.actions.act_window"
XML_ID = re.compile(r"\w+\.\w+")
#: The keys that the browser does not pass on from one action to the next.
OWN_KEYS = re.compile(r"(default_|search_default_|show_).+|.+_view_ref|group_by|active_ids?|orderedBy")


@dataclass(frozen=True)
class Opened:
    """What a button has Odoo show next."""

    #: As the browser takes it. A window's context is evaluated.
    action: dict[str, Any]

    @classmethod
    def by(cls, records: models.BaseModel, returned: Any) -> "Opened | None":
        """From what a button of these records returned."""
        kind = str(returned.get("type")) if isinstance(returned, dict) else ""
        if not kind.startswith("ir.actions.") or kind == "ir.actions.act_window_close":
            return None
        action = clean_action(returned, records.env)
        if kind == WINDOW:
            kept = {key: value for key, value in records.env.context.items() if not OWN_KEYS.fullmatch(key)}
            around = {**kept, "active_model": records._name, "active_id": records[:1].id, "active_ids": records.ids}
            own = action.get("context") or {}
            if isinstance(own, str):
                own = safe_eval.safe_eval(own.strip(), {**around, "context": around, "uid": records.env.uid})
            action["context"] = {**around, **own}
        return cls(action)

    @property
    def model(self) -> str | None:
        """None unless it is a window."""
        return self.action.get("res_model") if self.action["type"] == WINDOW else None

    @property
    def is_dialog(self) -> bool:
        return bool(self.model) and self.action.get("target") == "new"

    def is_wizard(self, env: api.Environment) -> bool:
        """Whether it is the form of a transient model. Any other form edits a record, which the policy governs."""
        return self.is_dialog and env[self.model]._transient and self.action["views"][0][1] == "form"

    def for_browser(self) -> dict[str, Any]:
        """The language, time zone and companies are left to the browser, whose own may differ."""
        action = json.loads(json.dumps(self.action, default=str))
        for key in ("lang", "tz", "allowed_company_ids") if self.model else ():
            action["context"].pop(key, None)
        return dict(action)


def is_window_of(model: models.BaseModel, xml_id: str, protection: Protection) -> bool:
    """Whether it is a window action in the model's Action menu or on its form, for anyone, and not a protected one."""
    action = _window(model.env, xml_id)
    if not action or protection.model_kind(action.res_model):
        return False
    # sudo: the form's definition, before it is cut down to one user's groups.
    whole = FormView(model, model.sudo()._get_view(view_type="form")[0])
    return action.binding_model_id.model == model._name or bool(_buttons(whole, action, xml_id))


def open_window(access: ReadAccess, records: models.BaseModel, xml_id: str) -> Opened | None:
    """Raises unless Odoo offers this user the window on these records."""
    action, _ = _window(records.env, xml_id), translator(access.env)
    groups = action[compat.ACTION_GROUPS].ids
    if groups and access.context.groups.isdisjoint(groups):
        raise Refused("access", _("Your Odoo access rights do not let you open %s.", xml_id))
    form = FormRecord(FormView.of(records.browse()), records[:1])
    buttons = _buttons(form.view, action, xml_id) if len(records) == 1 else []
    button = next((node for node in buttons if not form.is_invisible(node)), None)
    if button is None and action.binding_model_id.model != records._name:
        raise Invalid(
            f"{xml_id} takes one record at a time."
            if len(records) > 1
            else f"Odoo does not show this user the button {xml_id} on this record, as it is now."
        )
    opened = Opened.by(records, records.env["ir.actions.actions"]._for_xml_id(xml_id))
    if opened and button is not None:
        opened.action["context"] = {**form.evaluate(button.get("context") or "{}"), **opened.action["context"]}
    return opened


def _window(env: api.Environment, xml_id: str) -> Any:
    found = env.ref(xml_id, raise_if_not_found=False) if XML_ID.fullmatch(xml_id) else None
    # sudo: an action's definition, which the browser loads for any user.
    return found.sudo() if found and found._name == WINDOW else None


def _buttons(view: FormView, action: models.BaseModel, xml_id: str) -> list[Node]:
    names = (str(action.id), xml_id)
    return [node for node in view.find("button") if node.get("type") == "action" and node.get("name") in names]
