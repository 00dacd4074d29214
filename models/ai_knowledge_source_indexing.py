import logging
import time
from datetime import timedelta
from typing import Any

from odoo import _, api, fields, models
from odoo.exceptions import UserError

from .. import compat
from ..db import is_collision, is_lost
from ..llm.errors import ProviderError
from ..runner.diagnosis import Diagnosis
from ..runner.indexing.indexer import Indexer
from ..runner.sweeping import unless_changing
from ..settings import Settings
from ..tools.knowledge.parts import FILE, MESSAGE, RECORDS, of_records
from .ai_agent import AI_ADMIN
from .ai_knowledge_source import CONTENT

_logger = logging.getLogger(__name__)

#: How long the scheduled action works before it commits and starts again, and how long the button does.
CRON_SECONDS, BUTTON_SECONDS = 20, 2
#: So that a burst of edits is indexed in one go.
AFTER_AN_EDIT = timedelta(seconds=10)
#: The first key of the advisory lock under which a source is indexed. The second is its id.
LOCK = 0x41494B53
PROBLEMS_SHOWN = 10
PERCENT = 100
#: These say how much there is, which only administrators may know.
PROGRESS: dict[str, Any] = {"readonly": True, "copy": False, "groups": AI_ADMIN}


class AiKnowledgeSource(models.Model):
    """Indexing a source in the background, and how far that has got."""

    _inherit = "ai.knowledge.source"

    revision = fields.Integer(**PROGRESS)
    is_busy = fields.Boolean("Being Indexed", default=True, **PROGRESS)
    indexed_at = fields.Datetime("Last Completed", **PROGRESS)
    document_count = fields.Integer("Documents", help="Records, messages, files and pages.", **PROGRESS)
    passage_count = fields.Integer("Passages", **PROGRESS)
    progress = fields.Float("Indexed", **PROGRESS)
    embedding_progress = fields.Float("Embedded", **PROGRESS)
    problems = fields.Text(**PROGRESS)

    def write(self, vals: dict[str, Any]) -> Any:
        if "model_id" in vals or "kind" in vals:
            compat.check_access(self, "write")
            # Its passages would otherwise pass for those of the records with the same ids in the new model.
            self.env.cr.execute("DELETE FROM ai_knowledge_document WHERE source_id = ANY(%s)", [self.ids])
            vals = {**vals, "indexed_at": False}
        return super().write({**vals, "is_busy": True} if vals.keys() & {*CONTENT, "provider_id"} else vals)

    def _on_changed(self) -> None:
        super()._on_changed()
        self._cron()._trigger()

    def action_index(self) -> bool:
        """Read every document again. It starts at once, and goes on in the background."""
        deadline = time.monotonic() + BUTTON_SECONDS
        for source in self:
            compat.check_access(source, "write")
            source.revision += 1
            self.env.cr.execute(
                """UPDATE ai_knowledge_passage SET embedded_with = NULL
                    WHERE source_id = %s AND embedded_with IS NOT NULL AND embedding IS NULL""",
                [source.id],
            )
            # sudo: for its settings and its index. Its documents are read as its own user.
            source.sudo()._index(deadline, offline=True)
        self._cron()._trigger()
        return True

    @api.model
    def _cron(self) -> Any:
        # sudo: the addon's own scheduled action, which is only triggered.
        return self.sudo().env.ref("ai_gate.cron_knowledge")

    @api.model
    def _on_edit(self) -> None:
        """Once for each transaction."""
        if not self.env.cr.postcommit.data.get(self._name):
            self.env.cr.postcommit.data[self._name] = True
            self._cron()._trigger(fields.Datetime.now() + AFTER_AN_EDIT)

    @api.model
    def _cron_index(self) -> None:
        deadline = time.monotonic() + CRON_SECONDS
        # Those that are up to date take a moment, so a long one holds up no other.
        for source in self.search([("active", "=", True)], order="is_busy, write_date"):
            source._index(deadline)
        if time.monotonic() >= deadline:
            self._cron()._trigger()

    def _index(self, deadline: float, offline: bool = False) -> None:
        """While `offline`, nothing outside Odoo is waited for."""
        self.env.cr.execute("SELECT pg_try_advisory_xact_lock(%s, %s)", [LOCK, self.id])
        if not self.env.cr.fetchone()[0] or time.monotonic() >= deadline:
            return
        source = self.with_context(lang=self.user_id.lang)
        try:
            with self.env.cr.savepoint():
                figures = source._work(Indexer(source, deadline), offline or Settings.load(self.env).stopped)
        except Exception as error:
            if is_collision(error) or is_lost(error):
                raise
            _logger.warning("The knowledge source %s could not be indexed.", self.id, exc_info=True)
            figures = {"is_busy": False, "problems": _("It could not be indexed. The server's log has the details.")}
        with unless_changing(self.env):
            self.write(figures)

    def _work(self, indexer: Indexer, offline: bool) -> dict[str, Any]:
        left, problems = indexer.read(offline), self._unreadable(indexer)
        problems += self._embed(indexer) if self.embedded_with and not offline else []
        self.env.cr.execute(
            """SELECT count(*), count(*) FILTER (WHERE embedded_with = %(model)s),
                      count(*) FILTER (WHERE embedded_with = %(model)s AND embedding IS NULL),
                      (SELECT count(*) FROM ai_knowledge_document WHERE source_id = %(id)s)
                 FROM ai_knowledge_passage WHERE source_id = %(id)s""",
            {"id": self.id, "model": self.embedded_with or ""},
        )
        passages, embedded, refused, documents = self.env.cr.fetchone()
        if refused:
            problems.append(
                _("Passages that the provider refused to embed, and that only their words find: %s.", refused)
            )
        is_embedding = bool(self.embedded_with) and embedded < passages and (offline or not indexer.has_time)
        return {
            "is_busy": bool(left) or is_embedding,
            "indexed_at": self.indexed_at if left else fields.Datetime.now(),
            "document_count": documents,
            "passage_count": passages,
            "progress": PERCENT * documents / (documents + left) if left else PERCENT,
            "embedding_progress": PERCENT * (embedded - refused) / max(passages, 1),
            "problems": "\n".join([*problems, *self._unread_documents()]) or False,
        }

    def _embed(self, indexer: Indexer) -> list[str]:
        try:
            indexer.embed()
        except (ProviderError, UserError) as error:
            cause = Diagnosis(self.env).explain(error) if isinstance(error, ProviderError) else error.args[0]
            return [_("Embeddings are delayed, and will be tried again. %s", cause)]
        return []

    def _unreadable(self, indexer: Indexer) -> list[str]:
        """What it names, and its user or the policy keeps from the index."""
        if self.kind != RECORDS:
            return []
        named = {each.name: each.field_description for each in self.field_ids}
        named |= {MESSAGE: _("Chatter")} if self.with_chatter else {}
        named |= {FILE: _("Attachments")} if self.with_attachments else {}
        shown = of_records(indexer.access, self)
        if not (hidden := [label for part, label in named.items() if part not in shown]):
            return []
        words = {"parts": ", ".join(hidden), "user": self.user_id.name}
        return [_("Not indexed, because the AI policy or the rights of %(user)s hide it: %(parts)s.", **words)]

    def _unread_documents(self) -> list[str]:
        """The name of a record's file is that record's data, so only its id is told."""
        faulty = [("source_id", "=", self.id), ("problem", "!=", False)]
        documents = self.env["ai.knowledge.document"]
        documents.invalidate_model()
        if self.kind == RECORDS:
            ids = sorted(set(documents.search(faulty).mapped("res_id")))
            words = {"count": len(ids), "ids": ", ".join(map(str, ids[:PROBLEMS_SHOWN]))}
            return (
                [
                    _(
                        "Records with a file or a text that could not be read whole: %(count)s, such as id %(ids)s.",
                        **words,
                    )
                ]
                if ids
                else []
            )
        return [
            each.problem if each.kind == FILE else f"{each.key}: {each.problem}" for each in documents.search(faulty)
        ]

    def _too_long(self, title: str) -> str:
        return str(_("“%s” is so long that its end is not indexed. Split it.", title))
