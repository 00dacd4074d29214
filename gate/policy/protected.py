"""What no rule opens to the record tools, and what needs more than a rule on its model.

Shell patterns match a model's name, or `model:field`. Another addon extends them in `ai.gate._get_protection`.
"""

import re
from dataclasses import dataclass
from enum import Enum
from fnmatch import translate
from functools import lru_cache


class ProtectionKind(Enum):
    """Why a model or field is out of reach."""

    SECRET = "secret"
    SECURITY = "security"
    TECHNICAL = "technical"


USERS = "res.users"
#: All that shows of a user.
USER_FIELDS = frozenset({"id", "name", "display_name"})
MAGIC_FIELDS = frozenset({"id", "create_uid", "create_date", "write_uid", "write_date", "parent_path", "display_name"})
#: Only these can hold a secret: `has_token` and `token_expiry` do not.
SECRET_TYPES = frozenset({"char", "text", "html", "binary", "json"})


@lru_cache(maxsize=64)
def _compiled(patterns: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile("|".join(map(translate, patterns)) or "(?!)")


@lru_cache(maxsize=65_536)
def matches(patterns: tuple[str, ...], name: str) -> bool:
    return _compiled(patterns).match(name) is not None


@dataclass(frozen=True)
class Protection:
    #: No write may reach these, even as a side effect.
    security_models: tuple[str, ...] = (
        "ai.*",
        "res.users",
        "res.users.apikeys*",
        "res.groups*",
        "ir.model.access",
        "ir.rule",
        "ir.config_parameter",
        "auth*",
        "res.company.ldap",
    )
    #: The link tables that grant rights, whichever side writes them.
    security_tables: tuple[str, ...] = (
        "res_groups_users_rel",
        "res_groups_implied_rel",
        "res_company_users_rel",
        "rule_group_rel",
    )
    #: Wizards and records that lead to security data. Asking for them is the same as asking for it.
    security_routes: tuple[str, ...] = (
        "res.users.*",
        "res.device*",
        "change.password.*",
        "portal.wizard*",
        "portal.share",
    )
    secret_models: tuple[str, ...] = ("payment.token", "iap.account", "certificate.*", "auditlog.http.session")
    #: Matched against text and binary fields only.
    secret_fields: tuple[str, ...] = (
        "*:*password*",
        "*:*passwd*",
        "*:*passphrase*",
        "*:*_pass",
        "*:*secret",
        "*:*secret_*",
        "*:*token",
        "*:*token_*",
        "*:*_key",
        "*:*apikey*",
        "*:*api_key*",
        "*:*credential*",
        "*:*hmac*",
        "*:pin",
        "*:*signup_url",
        "*:share_url",
        "*:invitation_url",
        "*:videocall_location",
        "*:*kiosk_url",
        "*:portal_url",
        "*:survey_start_url",
    )
    technical_models: tuple[str, ...] = (
        "ir.*",
        "res.config*",
        "base.*",
        "base_import.*",
        "bus.*",
        "mail.*",
        "discuss.*",
        "sms.*",
        "snailmail.*",
        "fetchmail.*",
        "web_editor.*",
        "web_tour.*",
        "reset.view.*",
        "wizard.ir.*",
        "publisher_warranty.*",
        # These hold copies of other records' values, which no rule on a field would reach.
        "auditlog.*",
        "queue.job*",
    )
    #: Exceptions to `technical_models`: business data that happens to live in a technical addon.
    business_models: tuple[str, ...] = ("mail.activity", "mail.activity.type", "base.partner.merge.automatic.wizard")
    #: Readable, never writable.
    frozen_models: tuple[str, ...] = (
        "res.partner.bank",
        "res.company",
        "res.lang",
        # Odoo's rights let every employee write a review, and so approve in someone else's name.
        "tier.review",
        "tier.definition",
        "tier.validation.exception",
    )
    #: Figures that follow from other records, each with the way to change it. Setting one would go past those records.
    ledger_fields: tuple[tuple[str, str], ...] = (
        ("stock.quant:quantity", "inventory_quantity, action_apply_inventory"),
        ("stock.quant:inventory_quantity_auto_apply", "inventory_quantity, action_apply_inventory"),
        ("stock.quant:reserved_quantity", "stock.picking, action_assign"),
    )
    #: Writable only by a rule on the field, and never without a person.
    delicate_fields: tuple[str, ...] = (
        "*:state",
        "*:auto_post",
        "*:partner_bank_id",
        "*:message_partner_ids",
        "*:message_follower_ids",
    )
    #: What the ORM writes for its own accounts. As side effects, these are neither judged nor shown.
    bookkeeping_models: tuple[str, ...] = (
        "mail.message*",
        "mail.tracking.value",
        "mail.followers",
        "mail.notification*",
        "mail.mail",
        "mail.push",
        "mail.link.preview",
        "sms.sms",
        "sms.tracker",
        "snailmail.letter",
        "bus.*",
        "ir.cron.trigger",
        "ir.model.data",
        "ir.property",
        "ir.logging",
        "ir.sequence*",
    )
    #: Bookkeeping that only tells what was done or read.
    log_models: tuple[str, ...] = ("auditlog.log*", "auditlog.http.*")
    #: Bookkeeping whose new records are work to be done later, each with the field that names the work.
    job_models: tuple[tuple[str, str], ...] = (("queue.job", "method_name"),)
    #: The Python modules whose callbacks after a commit only keep books, or send what a preview lists anyway.
    bookkeeping_code: tuple[str, ...] = (
        "odoo.addons.account.models.partner",
        "odoo.addons.ai_gate.gate.*",
        "odoo.addons.ai_gate.models.*",
        "odoo.addons.ai_gate.runner.*",
        "odoo.addons.base.*",
        "odoo.addons.bus.*",
        "odoo.addons.mail.*",
    )
    #: The abstract models that lock a document while it is being approved, each with the field of its reviews.
    approval_mixins: tuple[tuple[str, str], ...] = (("tier.validation", "review_ids"),)
    #: Lists that say nothing of the business. They need no allow where all other reading does.
    reference_models: tuple[str, ...] = (
        "res.currency",
        "res.country",
        "res.country.state",
        "res.lang",
        "uom.uom",
        "uom.category",
        "mail.activity.type",
    )

    def model_kind(self, model: str) -> ProtectionKind | None:
        if matches(self.secret_models, model):
            return ProtectionKind.SECRET
        if matches(self.security_models, model) or matches(self.security_routes, model):
            return ProtectionKind.SECURITY
        if matches(self.technical_models, model) and not matches(self.business_models, model):
            return ProtectionKind.TECHNICAL
        return None

    def is_secret(self, model: str, field: str, field_type: str) -> bool:
        return field_type in SECRET_TYPES and matches(self.secret_fields, f"{model}:{field}")

    def is_security(self, model: str) -> bool:
        return matches(self.security_models, model)

    def is_frozen(self, model: str) -> bool:
        return matches(self.frozen_models, model)

    def is_reference(self, model: str) -> bool:
        return matches(self.reference_models, model)

    def is_delicate(self, model: str, field: str) -> bool:
        return matches(self.delicate_fields, f"{model}:{field}")

    def way_round(self, model: str, field: str) -> str:
        """Empty unless it is a ledger field."""
        return next((way for pattern, way in self.ledger_fields if matches((pattern,), f"{model}:{field}")), "")

    def is_bookkeeping(self, model: str) -> bool:
        return matches(self.bookkeeping_models, model) or self.is_log(model) or bool(self.job_name_field(model))

    def is_log(self, model: str) -> bool:
        return matches(self.log_models, model)

    def job_name_field(self, model: str) -> str:
        """Empty unless the model's records are jobs."""
        return dict(self.job_models).get(model, "")

    def is_bookkeeping_code(self, module: str) -> bool:
        return matches(self.bookkeeping_code, module)
