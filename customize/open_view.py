"""A view, or a part of one, as it would be after the planned customizations, opened for more operations."""

import copy
from typing import TYPE_CHECKING, Any

from odoo.tools.template_inheritance import apply_inheritance_specs

from . import views
from .editor import Editor
from .kanban import CardEditor
from .specs import Spec
from .subviews import Subview

if TYPE_CHECKING:
    from .draft import Draft


class OpenView:
    def __init__(self, draft: "Draft", given: Spec, lang: str = "en_US") -> None:
        """`given` has the arguments that name the view. Its own labels are in `lang`."""
        env, self.model, self.type = draft.env, given["model"].strip(), views.whole_type(given)
        facts = draft.facts(self.model)
        #: None for a model that is only planned.
        self.view: Any = views.find(env, self.model, self.type, given.get("view")) if self.model in env else None
        self.before = draft.arch(self.model, self.type, self.view and self.view.with_context(lang=lang))
        self.part = Subview.find(self.before, facts, given.get("type"), given.get("lines"))
        #: The model whose fields the part shows.
        self.part_model = self.part.lines.relation if self.part.lines else self.model
        arch, translations = (
            self.part.arch_in(self.before),
            views.translations(self.view, env.lang) if self.view else {},
        )
        editor = CardEditor if self.part.type == "kanban" else Editor
        self.editor = editor(arch, self.part.type, draft.facts(self.part_model), translations)
        self.editor.takes_records |= bool(self.part.lines and arch.get("editable"))

    def extension(self) -> Any:
        """The inherited view that does the editor's operations."""
        return self.part.rebased(self.editor.data)

    def after(self) -> Any:
        return apply_inheritance_specs(copy.deepcopy(self.before), self.extension())

    def outline_after(self) -> list[str]:
        """Of the part as Odoo will combine it, so that a preview shows what the extension really does."""
        layout = self.editor.layout
        return type(layout)(self.part.arch_in(self.after()), layout.facts, layout.translations).outline()
