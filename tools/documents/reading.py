"""`read_attachment` and `attach_file`."""

from odoo import _lt, models
from odoo.tools import human_size

from ...api import Arguments, Change, Done, Kind, Operation, ReadAccess, Result, Tool, Values, schemas, translator
from ...documents import content, limits
from ...documents.einvoice import EInvoice
from ...documents.file import File
from ...gate.outcome import PagingNote
from ...gate.writes.chatter_request import ChatterRequest
from ..results import paging
from . import files

#: The key of a result that lists the pages which a model is sent as images.
IMAGE_PAGES = "image_pages"


def read_attachment(access: ReadAccess, arguments: Arguments) -> Result:
    attachment = files.find(access, arguments["id"])
    access.findings.tainted = True
    file, offset = files.opened(attachment), arguments.get("offset", 0)
    found = content.read(file)
    result = paging.page("text", found.text, offset, _notes(access, file, bool(found.images)))
    end = result.get("next_offset", len(found.text))
    images = [(page, place) for page, place in found.images if offset <= place < end]
    if len(images) > limits.IMAGES:
        end = images[limits.IMAGES][1]
        more = PagingNote(
            f"Only the pages before page {images[limits.IMAGES][0]} are shown. For more, use offset {end}."
        )
        notes = [note for note in result.get("notes", ()) if not isinstance(note, PagingNote)]
        result = {"text": found.text[offset:end], "next_offset": end, "notes": [*notes, more]}
    pages = {IMAGE_PAGES: [page for page, _place in images[: limits.IMAGES]]} if images else {}
    return {"id": attachment.id, "name": file.name, **result, **pages}


def _notes(access: ReadAccess, file: File, has_images: bool) -> list[str]:
    notes = []
    if has_images and not access.context.origin.run_id:
        notes.append("What an image or a scanned page says is not in `text`. Only Odoo's own assistant is sent it.")
    if "write" in access.context.held and EInvoice.of(file):
        notes.append("This holds an electronic invoice. For a bill, call create_from_file without `values`.")
    return notes


def attach_file(access: ReadAccess, arguments: Arguments) -> Change:
    _, values = translator(access.env), Values(access)
    model = values.target(arguments["model"], Operation.WRITE)
    ids = values.request(Operation.WRITE, model, [arguments["id"]], {}).ids
    file = files.opened(files.find(access, arguments["attachment_id"]))

    def attach(record: models.BaseModel) -> Done:
        copy = files.attach(record, file)
        result = {"id": record.id, "attachment_id": copy.id}
        return Done(record, result, told=((copy._name, copy.id),), rests_on=file.checksum)

    return Change(
        ChatterRequest(Operation.WRITE, model._name, ids),
        _("Attach a file: %s", access.model_label(model)),
        attach,
        ((_("File"), f"{file.name} ({human_size(len(file.data))})"),),
        adds=True,
    )


READ_ATTACHMENT = Tool(
    name="read_attachment",
    label=_lt("Read a file"),
    description="Read a file that the user sent, or that a record has, by its id.",
    schema={
        **schemas.arguments({"id": schemas.ID}, {"offset": schemas.COUNT}),
        "x-aliases": {"attachment_id": "id"},
    },
    capabilities=("read",),
    handler=read_attachment,
    category="documents",
    tags=("read", "documents"),
)
ATTACH_FILE = Tool(
    name="attach_file",
    label=_lt("Attach a file"),
    description="Attach a copy of a file to a record.",
    schema=schemas.arguments({"attachment_id": schemas.ID, "model": schemas.MODEL, "id": schemas.ID}),
    capabilities=("write",),
    handler=attach_file,
    category="documents",
    tags=("write", "documents"),
    kind=Kind.WRITE,
)
