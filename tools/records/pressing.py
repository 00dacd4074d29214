"""Pressing a button, and answering the dialogs that follow. It all happens inside the gate's sandbox."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from odoo import _, models

from ...api import Invalid, Operation, ReadAccess, Result
from ...gate.faults import Faults
from ...gate.policy.actions import AllowedAction
from ...gate.verdict import Denial
from ...gate.writes.sandbox.sandbox import Sandbox, SandboxEscape
from ..dialogs.description import Description
from ..dialogs.dialog import Dialog
from ..dialogs.merging import names_a_login
from ..dialogs.window import Opened, open_window
from .allow_list import AllowList

#: As a dialog's `button`: leave the dialog, as its cross does.
CLOSE = "close"
#: What a call gives for one dialog: `values` and `button`.
Answer = dict[str, Any]


@dataclass
class Pressed:
    """How far the buttons got."""

    #: What the last of them has Odoo show.
    opened: Opened | None = None
    #: That, described, if it is a dialog that the caller could answer.
    unanswered: Result | None = None
    #: It is a dialog with nothing to press, such as the last page of a wizard.
    is_notice: bool = False
    #: The caller left a dialog without pressing any of its buttons.
    closed: bool = False
    details: list[tuple[str, str]] = field(default_factory=list)
    #: A delicate field was set.
    waits: bool = False
    with_login: bool = False


class Pressing:
    def __init__(self, access: ReadAccess, records: models.BaseModel, method: str, kwargs: dict[str, Any]) -> None:
        self.access = access
        self.env = access.env
        self.allowed = AllowList(access)
        self.records = records.with_context(**access.context.form_contexts.get(records._name, {}))
        self.method = method
        self.kwargs = kwargs

    def press(self, answers: Sequence[Answer]) -> Pressed:
        if not self.allowed.of(self.records, self.method):
            raise self.allowed.refusal([(self.records._name, self.method), *self._missing(None, answers)])
        pressed = Pressed(self._open())
        for place, answer in enumerate(answers):
            if not (pressed.opened and pressed.opened.is_dialog):
                self._no_dialog(answers[place:])
                return pressed
            dialog = self._dialog(pressed.opened)
            if "button" not in answer or self._closes(dialog, answer):
                return self._leave(pressed, dialog, answers[place:])
            self._answer(pressed, dialog, answers[place:])
        if pressed.opened and self._can_be_answered(pressed.opened):
            self._describe(pressed, self._dialog(pressed.opened))
        return pressed

    def _open(self) -> Opened | None:
        if not self.method.isidentifier():
            return open_window(self.access, self.records, self.method)
        # What else the method returns is not passed on, since no policy has filtered it.
        return Opened.by(self.records, getattr(self.records, self.method)(**self.kwargs))

    def _can_be_answered(self, opened: Opened) -> bool:
        return opened.is_wizard(self.env) and not self.access.context.protection.model_kind(opened.model or "")

    def _dialog(self, opened: Opened) -> Dialog:
        if kind := self.access.context.protection.model_kind(opened.model or ""):
            raise self.access.protected(kind, opened.model or "", Operation.ACTION)
        if not opened.is_wizard(self.env):
            raise Invalid(f"This opens {opened.model}, which is no dialog to fill in. Use the record tools for it.")
        return Dialog(self.access, opened)

    def _no_dialog(self, answers: Sequence[Answer]) -> None:
        if any(each.get("values") or each.get("button", CLOSE) == CLOSE for each in answers):
            raise Invalid("Odoo opens no dialog, or no further one, to take this. Leave it out of `dialog`.")
        buttons = ", ".join(each["button"] for each in answers)
        self.access.note(_("Odoo opens no dialog here, so “%s” is not pressed.", buttons))

    def _closes(self, dialog: Dialog, answer: Answer) -> bool:
        return answer["button"] == CLOSE and all(each.name != CLOSE for each in dialog.buttons())

    def _leave(self, pressed: Pressed, dialog: Dialog, answers: Sequence[Answer]) -> Pressed:
        """Without a button, the caller only looks at the dialog with its values in."""
        answer, *later = answers
        if later or ("button" in answer and answer.get("values")):
            raise Invalid(f'Only the last dialog can go without a `button`, or have "{CLOSE}", which takes no values.')
        if "button" in answer:
            pressed.opened, pressed.closed = None, True
        else:
            dialog.fill(answer.get("values", {}))
            self._describe(pressed, dialog)
        return pressed

    def _answer(self, pressed: Pressed, dialog: Dialog, answers: Sequence[Answer]) -> None:
        answer, model = answers[0], dialog.model
        # What is not allowed is refused, whatever else is wrong with it.
        if self._not_allowed(dialog, answer):
            raise self.allowed.refusal(self._missing(dialog, answers))
        dialog.fill(answer.get("values", {}))
        button = dialog.button(answer["button"])
        if not (entries := self.allowed.of(model, button.name)):
            raise self.allowed.refusal([(model._name, button.name)])
        self._check_added_records(dialog)
        description = Description(dialog, self.records)
        pressed.details += [*description.details(), (_("Button"), button.label or button.name)]
        pressed.waits |= dialog.values.waits
        pressed.with_login |= names_a_login(dialog.form)
        self._pass_on_notes(description)
        pressed.opened = self._submit(dialog, answer["button"], entries)

    def _submit(self, dialog: Dialog, text: str, entries: Sequence[AllowedAction] = ()) -> Opened | None:
        button = dialog.button(text)
        extra = dialog.form.evaluate(button.node.get("context") or "{}")
        wizard = dialog.save()
        if entries:
            self.allowed.fitting(entries, wizard)
        wizard = wizard.with_context(**extra)
        return Opened.by(wizard, getattr(wizard, button.name)())

    def _check_added_records(self, dialog: Dialog) -> None:
        """A dialog may let more records be chosen, such as contacts to merge. The opener's condition binds them too."""
        record = dialog.form.record
        chosen = [
            record[name]._origin for name in dialog.typed if record._fields[name].comodel_name == self.records._name
        ]
        if chosen:
            self.allowed.fitting(self.allowed.of(self.records, self.method), self.records.union(*chosen))

    def _describe(self, pressed: Pressed, dialog: Dialog) -> None:
        description = Description(dialog, self.records)
        buttons = [
            {"name": each.name, "label": each.label, "allowed": bool(self.allowed.of(dialog.model, each.name))}
            for each in dialog.buttons()
        ]
        pressed.is_notice = not buttons
        pressed.unanswered = {
            "model": dialog.model._name,
            "title": description.without_hidden(dialog.title),
            "fields": description.shown_fields(),
            "buttons": buttons,
        }
        self._pass_on_notes(description)

    def _pass_on_notes(self, description: Description) -> None:
        for note in description.access.findings.notes:
            self.access.note(description.without_hidden(note))

    def _missing(self, dialog: Dialog | None, answers: Sequence[Answer]) -> list[tuple[str, str]]:
        """The buttons that these answers name and that are not allowed, from this dialog on or from the start.

        Only a press tells which dialog comes next. So they are tried, in a sandbox that is never kept.
        """
        missing = self._not_allowed(dialog, answers[0]) if dialog else []
        with suppress(Denial, SandboxEscape), Faults(self.env).explained(), Sandbox(self.env):
            for place in range(1 if dialog else 0, len(answers)):
                if dialog:
                    dialog.fill(answers[place - 1].get("values", {}))
                opened = self._submit(dialog, answers[place - 1].get("button", "")) if dialog else self._open()
                if not opened:
                    break
                dialog = self._dialog(opened)
                missing += self._not_allowed(dialog, answers[place])
        return list(dict.fromkeys(missing))

    def _not_allowed(self, dialog: Dialog, answer: Answer) -> list[tuple[str, str]]:
        named = dialog.called(answer.get("button", CLOSE), hidden_too=True)
        if any(self.allowed.of(dialog.model, each.name) for each in named):
            return []
        return [(dialog.model._name, min(named, key=lambda each: dialog.form.is_invisible(each.node)).name)]
