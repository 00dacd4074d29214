"""One open dialog. Use it inside a sandbox, since its onchanges are free to write."""

from dataclasses import dataclass
from typing import Any

from odoo import models

from ...api import Invalid, Operation, ReadAccess, WriteRequest
from ...gate.policy.actions import is_business_method
from ...gate.writes.form.filling import filled
from ...gate.writes.form.view import FormRecord, FormView, Node
from ...util.suggest import quote
from ...util.words import folded
from .access import DialogAccess
from .values import DialogValues, held, is_editable
from .window import Opened

#: A person has to give these a value, where they are required. A zero or an unticked box is one.
NEVER_EMPTY = ("boolean", "integer", "float", "monetary")


@dataclass(frozen=True)
class Button:
    name: str
    label: str
    node: Node


class Dialog:
    def __init__(self, access: ReadAccess, opened: Opened) -> None:
        """Raises unless the wizard is open to the caller."""
        action, enabled = opened.action, access.context.companies
        self.access = DialogAccess(access, action["res_model"])
        self.values = DialogValues(self.access)
        companies = [id_ for id_ in action["context"].get("allowed_company_ids") or () if id_ in enabled]
        env = access.env(context={**action["context"], "allowed_company_ids": companies or enabled})
        self.model = env[action["res_model"]]
        self.view = FormView.of(self.model, action["views"][0][0] or None)
        self.title = str(action.get("name") or self.view.arch.get("string") or access.model_label(self.model))
        #: Empty unless the button that opened the dialog has saved the wizard already.
        self.saved = self.model.browse(action.get("res_id") or ())
        #: What the caller has set, as the ORM takes it.
        self.typed: dict[str, Any] = {}
        self._run_onchanges()

    def _run_onchanges(self) -> None:
        operation = Operation.WRITE if self.saved else Operation.CREATE
        request = WriteRequest(operation, self.model._name, tuple(self.saved.ids), dict(self.typed))
        self._to_save = filled(self.access, request, self.view).orm_values()
        self.form = self.form_with({})

    def form_with(self, values: dict[str, Any]) -> FormRecord:
        """The dialog as it is now, but for these values."""
        values = {**self._to_save, **values}
        defaults = {} if self.saved else self.model.default_get([n for n in self.model._fields if n not in values])
        return FormRecord.unsaved(self.view, self.saved.id, {**defaults, **values})

    def fill(self, values: dict[str, Any]) -> None:
        """One field after the other, as a person does: each may decide whether the next is shown, and its choices."""
        rest = dict(values)
        while rest:
            name = self.values.next_field(self.form, rest)
            self.typed[name] = self.values.value(self.form, name, rest.pop(name))
            self._run_onchanges()
        if gone := [name for name in values if not self.form.shown(name)]:
            raise Invalid(f"With the other values, the dialog no longer shows {quote(gone)}. Leave that out.")

    def is_required(self, form: FormRecord, name: str) -> bool:
        required = str(form.record._fields[name].required)
        return any(form.evaluate(node.get("required") or required) for node in form.shown(name))

    def save(self) -> models.BaseModel:
        form = self.form
        asked = (name for name in self.view.nodes if self.model._fields[name].type not in NEVER_EMPTY)
        if empty := [n for n in asked if is_editable(form, n) and self.is_required(form, n) and not form.record[n]]:
            raise Invalid(f"The dialog needs a value for: {', '.join(empty)}.")
        self.values.not_denied(Operation.WRITE if self.saved else Operation.CREATE, self.model._name, None)
        values = self._to_save if self.saved else {**held(form), **self._to_save}
        # Unsaved records leave themselves in the cached links of saved ones.
        self.model.env.invalidate_all()
        if not self.saved:
            return self.model.create(values)
        self.saved.write(values)
        return self.saved

    # -- buttons

    def buttons(self, hidden_too: bool = False) -> list[Button]:
        """Those that call a method of the wizard. The rest close the dialog, or lead elsewhere."""
        return [
            Button(node.get("name"), " ".join((node.get("string") or "".join(node.itertext())).split()), node)
            for node in self.view.find("button")
            if node.get("type") == "object" and not node.get("special")
            if is_business_method(self.model, node.get("name") or "")
            if hidden_too or not self.form.is_invisible(node)
        ]

    def called(self, text: str, hidden_too: bool = False) -> list[Button]:
        """The buttons with this name, or else with this label. Raises if there is none."""
        buttons = self.buttons(hidden_too)
        named = [each for each in buttons if each.name == text.strip()]
        if found := named or [each for each in buttons if folded(each.label) == folded(text)]:
            return found
        shown = ", ".join(f"{each.name} ({each.label})" for each in self.buttons()) or "none"
        raise Invalid(f"The dialog {self.model._name} shows no button {quote(text)}. It shows: {shown}.")

    def button(self, text: str) -> Button:
        found = self.called(text)
        if len({(each.name, each.node.get("context")) for each in found}) > 1:
            listed = ", ".join(f"{each.name} ({each.label})" for each in found)
            raise Invalid(f"{quote(text)} fits several buttons: {listed}. Give what tells them apart.")
        return found[0]
