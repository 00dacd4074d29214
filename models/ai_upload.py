import base64
from datetime import timedelta
from typing import Any

from odoo import _, api, fields, models
from odoo.exceptions import UserError

from ..documents import content, limits
from ..documents.file import File, check_size
from ..gate.access.read_access import ReadAccess
from ..gate.inputs.names import as_id
from ..gate.verdict import Denial
from ..prompting.files import listed
from ..tools.documents import files
from ..util.text import storable

MAX_NAME_LENGTH = 255
#: The most files in one conversation, with those that tools have made.
MAX_FILES = 200
#: For a file that a tool has made for a program, and that so has no conversation to go with.
LOOSE_FILE_KEPT = timedelta(days=7)


class AiUpload(models.AbstractModel):
    """The files of a conversation are its attachments. So only its owner reads them, and they are deleted with it."""

    _name = "ai.upload"
    _description = "AI Uploads"

    @api.model
    def _add(self, conversation: Any, name: Any, data: Any) -> dict[str, Any]:
        """`data` is in base64. A file that cannot be read is refused at once, while its owner is looking."""
        if not (isinstance(name, str) and storable(name).strip() and isinstance(data, str)):
            raise UserError(_("A file needs a name, and its content in base64."))
        name = " ".join(storable(name).split())[-MAX_NAME_LENGTH:]
        if self.env["ir.attachment"].search_count(self._of(conversation)) >= MAX_FILES:
            raise UserError(_("This conversation has reached its limit of %s files. Start a new one.", MAX_FILES))
        try:
            check_size(self.env, name, len(data.rstrip("=")) * 3 // 4)
            file = File(self.env, name, base64.b64decode(data, validate=True))
            content.read(file)
        except Denial as denial:
            raise UserError(denial.message) from None
        except ValueError:
            raise UserError(_("A file needs a name, and its content in base64.")) from None
        return listed(files.store(conversation, file))[0]

    @api.model
    def _of(self, conversation: Any) -> list[Any]:
        return [("res_model", "=", conversation._name), ("res_id", "=", conversation.id)]

    @api.model
    def _remove(self, conversation: Any, attachment_id: Any) -> None:
        own = self.env["ir.attachment"].search([*self._of(conversation), ("id", "=", as_id(attachment_id) or 0)])
        # sudo: a file of the caller's own conversation, to which nobody has write access.
        own.sudo().unlink()

    @api.model
    def _take(self, conversation: Any, attachment_ids: Any) -> Any:
        """The files of a message. The caller's own become the conversation's, and a record keeps its own."""
        ids = list(map(as_id, attachment_ids)) if isinstance(attachment_ids, list | tuple) else [None]
        if not all(ids) or len(ids) > limits.FILES_PER_MESSAGE:
            raise UserError(_("A message takes at most %s files, each by its id.", limits.FILES_PER_MESSAGE))
        access, taken = ReadAccess(self.env["ai.gate"]._call_context()), self.env["ir.attachment"]
        for id_ in dict.fromkeys(ids):
            try:
                attachment = files.find(access, id_ or 0)
                if attachment.res_model == conversation._name and attachment.res_id not in (0, conversation.id):
                    attachment = files.store(conversation, files.opened(attachment))
            except Denial as denial:
                raise UserError(denial.message) from None
            if not attachment.res_id and attachment.res_model in (False, conversation._name):
                # sudo: the caller's own file, into their own conversation, to which nobody has write access.
                attachment.sudo().write({"res_model": conversation._name, "res_id": conversation.id})
            taken |= attachment
        return taken

    @api.autovacuum
    def _gc_loose_files(self) -> None:
        old = [("res_id", "in", (0, False)), ("create_date", "<", fields.Datetime.now() - LOOSE_FILE_KEPT)]
        self.env["ir.attachment"].search([("res_model", "=", files.CONVERSATION), *old]).unlink()
