from datetime import timedelta
from typing import Any

from babel import Locale

from odoo import _, api, fields, models, tools
from odoo.exceptions import AccessError, ValidationError

from ..gate.policy.rules import Unevaluable
from ..gate.writes.checks import conditions
from ..net.addresses import normal
from ..net.errors import OutsideError
from ..tools.knowledge.parts import FILES, PAGES, RECORDS
from .ai_agent import AI_ADMIN

TEXT_TYPES = ("char", "text", "html")
MOST_PAGES = 500
#: A change to any of these has every document looked at again.
CONTENT = {
    "kind",
    "model_id",
    "domain",
    "field_ids",
    "with_chatter",
    "with_attachments",
    "attachment_ids",
    "urls",
    "lang",
}


class AiKnowledgeSource(models.Model):
    """Where knowledge comes from. Other users may read only a source of files, which lets them open those."""

    _name = "ai.knowledge.source"
    _description = "AI Knowledge Source"
    _order = "name, id"

    name = fields.Char(required=True)
    active = fields.Boolean(default=True)
    kind = fields.Selection(
        [(RECORDS, "Records"), (FILES, "Files"), (PAGES, "Web Pages")], "Type", default=RECORDS, required=True
    )
    model_id = fields.Many2one("ir.model", ondelete="cascade", domain=[("transient", "=", False)])
    model_name = fields.Char("Technical Name", related="model_id.model")
    domain = fields.Char("Only These Records")
    field_ids = fields.Many2many("ir.model.fields", string="Fields")
    with_chatter = fields.Boolean("Chatter", help="The messages and notes that people wrote on the records.")
    with_attachments = fields.Boolean("Attachments")
    attachment_ids = fields.Many2many("ir.attachment", string="Files", copy=False)
    urls = fields.Text("Addresses", help="One on each line. Each page is fetched once a day, and no link is followed.")
    group_ids = fields.Many2many(
        "res.groups", string="Available to", ondelete="restrict", help="Empty means all AI users."
    )
    lang = fields.Selection(
        lambda self: self.env["res.lang"].get_installed(),
        "Language",
        default=lambda self: self.env.lang or "en_US",
        required=True,
        help="For a text that is too short to tell which of the installed languages it is in.",
    )
    user_id = fields.Many2one(
        "res.users",
        "Indexed as",
        default=lambda self: self.env.user,
        required=True,
        domain=[("share", "=", False)],
        help="Only what this user may read is indexed. Each question is then answered with its asker's own rights.",
    )
    provider_id = fields.Many2one(
        "ai.provider",
        "Embeddings by",
        domain=[("embedding_model", "!=", False)],
        default=lambda self: self.env["ai.provider"].search([("embedding_model", "!=", False)], limit=1),
        help="All of the source's text is sent to it, and so is each query.",
    )
    embedded_with = fields.Char(compute="_compute_embedded_with", compute_sudo=True, groups=AI_ADMIN)

    @api.depends("provider_id.embedding_model")
    def _compute_embedded_with(self) -> None:
        for source in self:
            provider = source.provider_id
            source.embedded_with = provider.embedding_model and f"{provider.id}:{provider.embedding_model}"

    @api.onchange("model_id")
    def _onchange_model(self) -> None:
        self.update({"field_ids": False, "domain": False})

    @api.constrains("kind", "model_id", "field_ids", "domain", "with_chatter", "with_attachments")
    def _check_records(self) -> None:
        protection = self.env["ai.gate"]._get_protection()
        for source in self.filtered(lambda source: source.kind == RECORDS):
            if not source.model_id or not (source.field_ids or source.with_chatter or source.with_attachments):
                raise ValidationError(_("Choose a model, and its fields, its chatter or its attachments."))
            model = self.env[source.model_name]
            if protection.model_kind(model._name) or model._transient or not (model._auto and model._log_access):
                raise ValidationError(
                    _("%s is protected, or has no records of its own to index.", source.model_id.name)
                )
            for each in source.field_ids:
                field = model._fields.get(each.name) if each.model == model._name else None
                if not (field and field.store and field.type in TEXT_TYPES) or field.company_dependent:
                    raise ValidationError(_("%s is not a stored text field of this model.", each.field_description))
            if source.with_chatter and "message_follower_ids" not in model._fields:
                raise ValidationError(_("%s has no chatter.", source.model_id.name))
            try:
                conditions.check(model, conditions.cleaned(source.domain) or "[]")
            except Unevaluable as error:
                raise ValidationError(_("The condition is not a usable domain: %s", error)) from None

    @api.constrains("kind", "urls")
    def _check_urls(self) -> None:
        for source in self.filtered(lambda source: source.kind == PAGES):
            try:
                count = len(source._urls())
            except OutsideError as error:
                raise ValidationError(error.message) from None
            if not 0 < count <= MOST_PAGES:
                raise ValidationError(_("Give 1 to %s addresses, one on each line.", MOST_PAGES))

    @api.model_create_multi
    def create(self, vals_list: list[dict[str, Any]]) -> Any:
        sources = super().create(vals_list)
        sources._on_changed()
        return sources

    def write(self, vals: dict[str, Any]) -> Any:
        result = super().write(vals)
        if vals.keys() & {*CONTENT, "active", "user_id", "provider_id"}:
            self._on_changed()
        return result

    def unlink(self) -> Any:
        self.env.registry.clear_cache()
        return super().unlink()

    def _on_changed(self) -> None:
        for_others = any(source.user_id != self.env.user for source in self.filtered("active"))
        if for_others and not self.env.is_system():
            raise AccessError(_("Only Settings users can have a source indexed as someone else. Choose yourself."))
        for source in self:
            source._take_files()
        self.env.registry.clear_cache()

    def _take_files(self) -> None:
        """An upload belongs to no record at first. Once it is the source's, those who may read that can open it."""
        new = self.attachment_ids.filtered(lambda file: (file.res_model, file.res_id) != (self._name, self.id))
        if any(file.res_id or file.create_uid != self.env.user for file in new):
            raise ValidationError(_("Upload the files here. One that is on another record cannot be linked."))
        new.write({"res_model": self._name, "res_id": self.id})
        self._stray_files().unlink()

    def _stray_files(self) -> Any:
        """Those that were taken off the form, or uploaded to it and never saved."""
        return (
            self.attachment_ids.search([("res_model", "=", self._name), ("res_id", "in", self.ids)])
            - self.attachment_ids
        )

    @api.autovacuum
    def _gc_stray_files(self) -> None:
        strays = self.search([("kind", "=", FILES)])._stray_files()
        strays.filtered(lambda file: file.create_date < fields.Datetime.now() - timedelta(hours=1)).unlink()

    def _urls(self) -> list[str]:
        return list(dict.fromkeys(map(normal, (self.urls or "").split())))

    def _domain(self, env: api.Environment) -> list[Any]:
        return conditions.as_domain(env, conditions.cleaned(self.domain) or "[]")

    def _configs(self) -> dict[str, str]:
        """By language: PostgreSQL's text search configuration, or the one that knows no language."""
        known, configs = self._known_configs(), {}
        for code in {"en_US", self.lang, *dict(self.env["res.lang"].get_installed())}:
            name = Locale("en").languages.get(code[:2] if code[2:3] in "_@" else code, "simple")
            configs[code] = next((word for word in name.lower().split() if word in known), "simple")
        return configs

    @api.model
    @tools.ormcache()
    def _known_configs(self) -> frozenset[str]:
        self.env.cr.execute("SELECT cfgname FROM pg_ts_config")
        return frozenset(name for (name,) in self.env.cr.fetchall())

    @api.model
    def _offered(self, groups: frozenset[int]) -> Any:
        # sudo: the configuration binds every user, whether or not they may read it.
        sources = self.sudo().with_context(active_test=True)
        return sources.search(["|", ("group_ids", "=", False), ("group_ids", "in", list(groups))])

    @api.model
    @tools.ormcache()
    def _any(self) -> bool:
        # sudo: only whether there is one.
        return bool(self.sudo().search_count([("active", "=", True)], limit=1))
