"""The texts of a source's documents, read as the source's user and under the AI policy."""

from collections.abc import Sequence
from typing import NamedTuple

from odoo import models

from ... import options
from ...documents import content
from ...gate.access.read_access import ReadAccess
from ...net.addresses import Guard, entries
from ...net.interrupt import Interrupt
from ...outside.web import Web
from ...tools.documents import files, reports
from ...tools.knowledge import parts
from ...util.text import storable
from .listing import FIELDS, Listed, Listing

TITLE_CHARS = 200


class Text(NamedTuple):
    part: str
    title: str
    text: str
    #: That of a translation. Otherwise the language is found from the text.
    lang: str | None = None


class Reader:
    def __init__(self, access: ReadAccess, listing: Listing, batch: Sequence[Listed]) -> None:
        """The ORM fetches the records and messages of the `batch` together."""
        self.access = access
        self.env = access.env
        self.listing = listing
        self._records = [each.res_id for each in batch]
        self._messages = [int(each.key) for each in batch if each.kind == parts.MESSAGE]

    def texts(self, listed: Listed) -> list[Text]:
        """Raises a `Denial`, an `OutsideError` or an `AccessError` if the document cannot be read."""
        if listed.kind == parts.PAGE:
            guard = Guard(entries(self.access.context.settings.web_domains), options.private_hosts())
            _url, title, text = Web(guard, Interrupt()).page(listed.key)
            return [Text(listed.kind, storable(title)[:TITLE_CHARS] or listed.key, storable(text))]
        if listed.kind == parts.FILE:
            id_ = int(listed.key)
            file = files.find(self.access, id_) if listed.res_id else self.env[files.ATTACHMENT].browse(id_)
            # A printed report may show a field that the policy hides from someone who asks later.
            if listed.res_id and reports.is_stored(self.env[file.res_model].browse(listed.res_id), file.name):
                return []
            return [Text(listed.kind, file.name[:TITLE_CHARS], content.read(files.opened(file)).text)]
        record = self.env[self.listing.source.model_name].browse(listed.res_id).with_prefetch(self._records)
        if listed.kind == FIELDS:
            return self._of_fields(record)
        message = self.env["mail.message"].browse(int(listed.key)).with_prefetch(self._messages)
        return [Text(listed.kind, _title(record), parts.text_of(message, message._fields["body"]))]

    def _of_fields(self, record: models.BaseModel) -> list[Text]:
        """A translated field gives each of its texts once."""
        found: dict[tuple[str, str], Text] = {}
        languages = dict.fromkeys(["en_US", *dict(self.env["res.lang"].get_installed())])
        for field in filter(None, map(record._fields.get, self.listing.parts)):
            for lang in (languages if field.translate else [None]) if self.access.sees(record, field) else ():
                translated = record.with_context(lang=lang) if lang else record
                text = parts.text_of(translated, field)
                found.setdefault((field.name, text), Text(field.name, _title(translated), text, lang))
        return list(found.values())


def _title(record: models.BaseModel) -> str:
    return storable(record.display_name or "")[:TITLE_CHARS]
