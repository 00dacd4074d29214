"""Records by their names, and selection values by their labels."""

import re
from difflib import SequenceMatcher
from typing import Any

from odoo import fields, models
from odoo.tools import escape_psql

from ... import compat
from ...util.suggest import LIKELY, MOST, quote
from ...util.words import folded
from .. import limits
from ..access.read_access import ReadAccess
from ..policy.protected import USERS
from ..verdict import Invalid

CANDIDATES = 200
STEM = 3
PAIR = 2
#: By which Odoo also finds a product, a country or an account.
CODE_FIELDS = ("default_code", "barcode", "code")


def listing(records: models.BaseModel) -> str:
    more = ", ..." if len(records) > 2 * MOST else ""
    return ", ".join(f"[{record.id}, {record.display_name!r}]" for record in records[: 2 * MOST]) + more


def only(found: models.BaseModel, value: object) -> int:
    if len(found) > 1:
        raise Invalid(f"{quote(value)} fits several {found._name}: {listing(found)}. Use the id of one.")
    return int(found.id)


def as_id(value: object) -> int | None:
    """The id in `7`, `[7, "Name"]` or `{"id": 7}`: the forms in which results show a record."""
    if isinstance(value, list) and (len(value) == 1 or (len(value) == PAIR and isinstance(value[1], str))):
        value = value[0]
    elif isinstance(value, dict) and "id" in value and set(value) <= {"id", "name", "display_name"}:
        value = value["id"]
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return value if type(value) is int and 0 < value <= limits.MAX_ID else None


class Names:
    def __init__(self, access: ReadAccess) -> None:
        self.access = access
        self.env = access.env

    def domain(self, model: models.BaseModel, operator: str, text: str) -> list[Any]:
        """Records whose name matches."""
        # Odoo's name search also looks at logins, e-mails, tax numbers and more, and would tell what they hold.
        if model._name != USERS and not self.access.context.policy.hides_anything:
            if model._rec_name or model._rec_names_search:
                return compat.name_domain(model, operator, text)
        elif name := self._name_field(model):
            others = (*(model._rec_names_search or ()), *CODE_FIELDS) if model._name != USERS else ()
            names = [name, *(each for each in others if self._is_text(model, each) and self._is_open(model, each))]
            domains: list[Any] = [[(each, operator, text)] for each in names]
            negative = operator.startswith("not")
            if shown := self._shown_as(model, names, text):
                domains.append([("id", "not in" if negative else "in", shown)])
            return compat.joined("&" if negative else "|", domains)
        raise Invalid(f"{model._name} records cannot be found by name. Use an id.")

    def _shown_as(self, model: models.BaseModel, names: list[str], text: str) -> list[int]:
        """The records whose displayed name holds the text, where Odoo puts that name together: "[Code] Name"."""
        parts = [part.strip() for part in re.split(r"[\[\](),/]| - ", text[:200]) if part.strip()][:4]
        if parts == [text.strip()] or not parts:
            return []
        domains = [[(name, "=ilike", escape_psql(part))] for name in names for part in parts]
        candidates = self._search(model, compat.joined("|", domains))
        return list(candidates.filtered(lambda record: folded(text) in folded(record.display_name or "")).ids)

    def _is_text(self, model: models.BaseModel, name: str | None) -> bool:
        field = model._fields.get(name or "")
        return bool(field and (field.store or field.search) and field.type in ("char", "text"))

    def _is_open(self, model: models.BaseModel, name: str) -> bool:
        return self.access.sees_whole(model, model._fields[name])

    def _name_field(self, model: models.BaseModel) -> str | None:
        """No policy hides it, since it shows as the record's name."""
        if not self._is_text(model, model._rec_name):
            return None
        refusal = self.access.of_field(model, model._fields[model._rec_name]).refusal
        return model._rec_name if not refusal or refusal.code == "policy" else None

    def matching(self, model: models.BaseModel, text: str) -> tuple[models.BaseModel, bool]:
        """The records called `text`, and True; failing that, those whose name contains it, and False."""
        text = text.strip()
        name = self._name_field(model)
        if name and (exact := self._search(model, [(name, "=ilike", escape_psql(text))])):
            return exact.filtered(lambda record: record[name] == text) or exact, True
        partial = self._search(model, self.domain(model, "ilike", text)) if text else model
        exact = partial.filtered(lambda record: folded(record.display_name or "") == folded(text))
        return exact or partial, bool(exact)

    def near(self, model: models.BaseModel, text: str) -> models.BaseModel:
        """Records whose name is spelt almost like `text`, best first."""
        name = self._name_field(model)
        words = re.findall(r"\w{3,}", text[:80])[:4]
        if not name or not words:
            return model.browse()
        stems = [(name, "ilike", escape_psql(stem)) for word in words for stem in (word[:STEM], word[-STEM:])]
        wanted = folded(text)[:80]

        def likeness(record: models.BaseModel) -> float:
            whole = folded(record[name] or "")[:80]
            return max(SequenceMatcher(None, wanted, part).ratio() for part in (whole, *whole.split()))

        # All words first: in a large table, records that share one stem would crowd out the right one.
        for domain in (stems[::2], compat.joined("|", [[stem] for stem in stems])):
            scored = [(likeness(record), record.id) for record in self._search(model, domain)]
            best = sorted((pair for pair in scored if pair[0] >= LIKELY), key=lambda pair: -pair[0])[:MOST]
            if best:
                return model.browse([id_ for _score, id_ in best])
        return model.browse()

    def among(self, model: models.BaseModel, ids: list[int]) -> models.BaseModel:
        return self._search(model, [("id", "in", ids)])

    def _search(self, model: models.BaseModel, domain: list[Any]) -> models.BaseModel:
        return model.search([*domain, *self.access.limit(model)], limit=CANDIDATES, order="id")

    def none_called(self, model: models.BaseModel, text: str) -> str:
        near = self.near(model, text)
        return f"No {model._name} is called {quote(text)}." + (f" Near matches: {listing(near)}." if near else "")

    def called(self, model: models.BaseModel, value: object) -> models.BaseModel:
        """The records whose id, whole name or whole code this is. Raises if there is none."""
        if not isinstance(value, str) or not value.strip():
            if (id_ := as_id(value)) is None:
                raise Invalid(f"{quote(value)} is neither the id nor the name of a {model._name}.")
            return self.access.records(model, [id_])
        found, exact = self.matching(model, value)
        if whole := found if exact else self._coded(model, value.strip()):
            return whole
        if value.strip().isdecimal():
            return self.called(model, int(value.strip()[:11]))
        if not found:
            raise Invalid(self.none_called(model, value))
        raise Invalid(f"No {model._name} is called exactly {quote(value)}. It is part of: {listing(found)}. Use an id.")

    def _coded(self, model: models.BaseModel, text: str) -> models.BaseModel:
        """By the other fields that Odoo finds a record by, such as a product's reference or a contact's e-mail."""
        names = (*(model._rec_names_search or ()), *CODE_FIELDS) if model._name != USERS else ()
        usable = [name for name in names if self._is_text(model, name) and self._is_open(model, name)]
        domains = [[(name, "=ilike", escape_psql(text))] for name in usable]
        found = self._search(model, compat.joined("|", domains)) if domains else model.browse()
        # Odoo cuts the text to the field's size, so that any word would be some country's code.
        return found.filtered(lambda record: any(folded(record[name] or "") == folded(text) for name in usable))

    def one(self, model: models.BaseModel, value: object) -> int:
        """The one record that an id, a whole name or a whole code stands for."""
        return only(self.called(model, value), value)

    def options(self, field: fields.Field) -> dict[Any, str]:
        return dict(field._description_selection(self.env))

    def option(self, field: fields.Field, value: object) -> Any:
        """The selection value that is, or is labelled, `value`."""
        options = self.options(field)
        wanted = folded(str(value))
        by_key = [key for key in options if key == value] or [key for key in options if folded(str(key)) == wanted]
        found = by_key or [key for key, label in options.items() if folded(label) == wanted]
        if not found:
            english = field._description_selection(self.env(context={"lang": "en_US"}))
            found = [key for key, label in english if folded(label) == wanted]
        if len(found) != 1:
            known = ", ".join(f"{key} ({label})" for key, label in list(options.items())[:40])
            raise Invalid(f"{field.name} cannot be {quote(value)}. Its values are: {known}.")
        return found[0]
