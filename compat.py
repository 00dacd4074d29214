"""Every difference between Odoo 17, 18 and 19 that Python code meets. Nothing else tests the version."""

from datetime import timedelta
from typing import Any

from odoo import api, fields, models, release
from odoo.tools import config, float_round

SERIES: int = release.version_info[0]
SINCE_18 = SERIES >= 18
#: Odoo 19 or later.
MODERN = SERIES >= 19
#: The field of `res.users` that holds the groups given to a user.
USER_GROUPS = "group_ids" if MODERN else "groups_id"
#: The same, with the groups that those imply.
ALL_USER_GROUPS = "all_group_ids" if MODERN else "groups_id"
#: The field of `res.groups` that holds the users given that group.
GROUP_USERS = "user_ids" if MODERN else "users"
#: The field of a window action that holds the groups that may open it.
ACTION_GROUPS = "group_ids" if MODERN else "groups_id"
#: Whether company-dependent values are rows of `ir.property`. Otherwise they are JSON columns, keyed by company.
HAS_PROPERTY_ROWS = not SINCE_18
#: Whether a pivot gets its figures from `read_group`, which a model may override, and not from `_read_group`.
PIVOT_USES_READ_GROUP = not MODERN
#: The fields of a unit of measure that say what it converts to, and at what rate.
UOM_FIELDS = ("factor", "relative_uom_id" if MODERN else "category_id")
#: Whether Odoo sends a webhook only after the commit. Otherwise it does so in the middle of the write.
WEBHOOK_WAITS_FOR_COMMIT = MODERN
#: The tag and the type of a list view.
LIST = "list" if SINCE_18 else "tree"
CHATTER = (
    "<chatter/>"
    if SINCE_18
    else """<div class="oe_chatter"><field name="message_follower_ids"/><field name="activity_ids"/>
            <field name="message_ids"/></div>"""
)
#: As a field's `groups`: only sudo reads, searches or sorts by it.
NO_ACCESS = "."
#: As arguments of a number's field: lists and graphs do not add it up.
NO_TOTAL = {"aggregator" if SINCE_18 else "group_operator": None}


def group_ids(user: models.BaseModel, stored: list[int] | None = None) -> frozenset[int]:
    """All of a user's groups, implied ones included. `stored` is what the table of memberships has, if it is known."""
    if MODERN:
        return frozenset(user._get_group_ids())
    # sudo: which groups a user is in decides their rights, and is not shown.
    return frozenset(user.sudo().groups_id.ids if stored is None else stored)


def check_access(records: models.BaseModel, operation: str) -> None:
    """Raise `AccessError` unless the ACLs and record rules allow the ORM's `operation`."""
    if SINCE_18:
        records.check_access(operation)
        return
    records.check_access_rights(operation)
    if records:
        records.check_access_rule(operation)


def has_model_access(model: models.BaseModel, operation: str) -> bool:
    if SINCE_18:
        return bool(model.browse().has_access(operation))
    return bool(model.check_access_rights(operation, raise_exception=False))


def has_field_access(model: models.BaseModel, field: fields.Field) -> bool:
    if not field.groups:
        return True
    if MODERN:
        return bool(model._has_field_access(field, "read"))
    if SINCE_18:
        return bool(field.is_accessible(model.env))
    return field.groups != NO_ACCESS and bool(model.user_has_groups(field.groups))


def name_domain(model: models.BaseModel, operator: str, text: str) -> list[Any]:
    """A domain for what a user would find by typing `text` in a field that links to `model`."""
    if SINCE_18:
        return [("display_name", operator, text)]
    return [("id", "in", model.with_context(active_test=False)._name_search(text, operator=operator))]


def joined(operator: str, domains: list[list[Any]]) -> list[Any]:
    """These domains as one, with `&` or `|` between them."""
    if MODERN:
        return list((fields.Domain.AND if operator == "&" else fields.Domain.OR)(domains))
    from odoo.osv import expression  # Importing it makes Odoo 19 warn.

    return list((expression.AND if operator == "&" else expression.OR)(domains))


def company_default(model: models.BaseModel, field: fields.Field) -> Any:
    """What a company-dependent field holds in the active company until it is set, as `write` takes it."""
    value = (
        field.get_company_dependent_fallback(model)
        if SINCE_18
        else model.env["ir.property"]._get(field.name, model._name)
    )
    return value.id if isinstance(value, models.BaseModel) else value


def usual_function(field: fields.Field) -> str | None:
    """How Odoo's own views total the field."""
    return field.aggregator if SINCE_18 else field.group_operator


def not_private(model: models.BaseModel, specs: list[str]) -> list[Any]:
    """The domain that keeps other people's private meetings out of groups and totals of their details.

    Odoo 19 adds it in `_read_group`. Odoo 17 and 18 do so only in `read_group`.
    """
    if MODERN or model._name != "calendar.event":
        return []
    details = {spec.partition(":")[0] for spec in specs} - model._get_public_fields() - {"__count"}
    if not details:
        return []
    if SINCE_18:
        # A meeting can also be private by its owner's default.
        return list(model._get_default_privacy_domain())
    return ["|", ("privacy", "!=", "private"), ("user_id", "=", model.env.uid)]


def rounded(field: fields.Field, record: models.BaseModel, number: float) -> float:
    """As the field rounds. Odoo 19 keeps all the digits of a price, so there it is to those that the screen shows."""
    if MODERN and field.type == "float" and (digits := field.get_min_display_digits(record.env)):
        # A price that had more digits keeps as many.
        own = len(f"{record[field.name]:.10f}".rstrip("0").partition(".")[2])
        return float(float_round(number, max(digits, own)))
    return float(field.convert_to_cache(number, record))


def uom_family(unit: models.BaseModel) -> int:
    """The same number for all units of measure that convert into one another."""
    return int(unit.parent_path.partition("/")[0] if MODERN else unit.category_id.id)


def new_api_key(env: api.Environment, scope: str, name: str) -> str:
    """Since Odoo 18 it lasts as long as the user's groups allow."""
    if not SINCE_18:
        return str(env["res.users.apikeys"]._generate(scope, name))
    # sudo: only the longest life that the user's groups give a key.
    days = max(env.user.sudo()[ALL_USER_GROUPS].mapped("api_key_duration")) or 1
    return str(env["res.users.apikeys"]._generate(scope, name, fields.Datetime.now() + timedelta(days=days)))


def parse_config(args: list[str]) -> list[str]:
    """Read a command's options as Odoo's server does, start logging, and return the databases that they name."""
    config.parse_config(args, **({"setup_logging": True} if SINCE_18 else {}))
    names = config["db_name"] if MODERN else (config["db_name"] or "").split(",")
    return [name.strip() for name in names if name.strip()]


def rebuild_models(env: api.Environment) -> None:
    """From the custom models and fields that this transaction sees."""
    env.registry.clear_cache(*(("default", "stable") if MODERN else ("default",)))
    (env.registry._setup_models__ if MODERN else env.registry.setup_models)(env.cr)


def cached_records(model: models.BaseModel, field: fields.Field) -> models.BaseModel:
    """The saved records for which the ORM's cache holds this field, in whatever context."""
    if MODERN:
        ids = field._get_all_cache_ids(model.env)
    else:
        ids = model.env.cache.get_records(model, field, all_contexts=True)._ids
    return model.browse([id_ for id_ in ids if isinstance(id_, int)])


def import_invoice(bill: models.BaseModel, tree: Any) -> bool:
    """Have Odoo's importer fill in a new bill from XML, and say whether it knows the format.

    Its usual way in would commit, and would put an error in the chatter in place of raising it.
    """
    file_data = {"xml_tree": tree, "type": "xml", "name": "invoice.xml", "mimetype": "text/xml", "attachment": None}
    if MODERN:
        file_data["import_file_type"] = bill._get_import_file_type(file_data)
    decoder = bill._get_edi_decoder(file_data, new=True)
    if decoder:
        (decoder["decoder"] if MODERN else decoder)(bill, file_data, True)
    return bool(decoder)
