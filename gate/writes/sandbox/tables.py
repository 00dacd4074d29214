"""Reading rows as the database holds them, past the ORM's cache and rights. The results decide; they are not shown."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from odoo import api, fields, models
from odoo.tools import SQL

Row = dict[str, Any]
#: Changed by every write, and so no part of what a write does.
STAMPS = ("id", "create_uid", "create_date", "write_uid", "write_date", "parent_path")
#: An attachment's checksum stands for these.
FILE_COLUMNS = ("db_datas", "index_content", "store_fname")


@dataclass(frozen=True)
class Reference:
    """A foreign key that the database follows when its target is deleted."""

    table: str
    column: str
    cascades: bool


@dataclass(frozen=True)
class Layout:
    #: The model that each table holds.
    models: dict[str, str]
    #: The many2many fields that each link table holds, as (model, field).
    links: dict[str, list[tuple[str, str]]]
    #: By the table that they point to.
    references: dict[str, list[Reference]]

    @classmethod
    def read(cls, env: api.Environment) -> "Layout":
        stored = [model for model in env.values() if model._auto and not model._abstract]
        links, references = defaultdict(list), defaultdict(list)
        for model in stored:
            for field in filter(is_link, model._fields.values()):
                links[field.relation].append((model._name, field.name))
        env.cr.execute(
            """SELECT target.relname, source.relname, attname, confdeltype = 'c'
                 FROM pg_constraint
                 JOIN pg_class source ON source.oid = conrelid
                 JOIN pg_class target ON target.oid = confrelid
                 JOIN pg_attribute ON attrelid = conrelid AND attnum = conkey[1]
                WHERE contype = 'f' AND confdeltype IN ('c', 'n', 'd')"""
        )
        for target, *reference in env.cr.fetchall():
            references[target].append(Reference(*reference))
        return cls({model._table: model._name for model in reversed(stored)}, dict(links), dict(references))


def is_link(field: fields.Field) -> bool:
    return bool(field.type == "many2many" and field.store and field.relation)


def read_rows(model: models.BaseModel, ids: Collection[int]) -> dict[int, Row]:
    dropped = [*STAMPS, *(FILE_COLUMNS if model._name == "ir.attachment" else ())]
    table = SQL.identifier(model._table)
    model.env.cr.execute(
        SQL("SELECT id, to_jsonb(t) - %s::text[] FROM %s t WHERE id = ANY(%s)", dropped, table, [*ids])
    )
    return dict(model.env.cr.fetchall())


def read_links(model: models.BaseModel, field: fields.Field, ids: Collection[int]) -> dict[int, list[int] | None]:
    own, other, table = map(SQL.identifier, (field.column1, field.column2, field.relation))
    query = "SELECT %s, array_agg(%s ORDER BY %s) FROM %s WHERE %s = ANY(%s) GROUP BY 1"
    model.env.cr.execute(SQL(query, own, other, other, table, own, [*ids]))
    return {**dict.fromkeys(ids), **dict(model.env.cr.fetchall())}


def read_properties(model: models.BaseModel, name: str, ids: Collection[int]) -> dict[int, Row | None]:
    """Odoo 17's company-dependent values, in the form that later ones give them: by company."""
    model.env["ir.property"].flush_model()
    model.env.cr.execute(
        """SELECT split_part(res_id, ',', 2)::int, jsonb_object_agg(coalesce(company_id, 0), CASE type
                    WHEN 'float' THEN to_jsonb(value_float)
                    WHEN 'integer' THEN to_jsonb(value_integer)
                    WHEN 'boolean' THEN to_jsonb(value_integer <> 0)
                    WHEN 'many2one' THEN to_jsonb(nullif(split_part(value_reference, ',', 2), '')::int)
                    WHEN 'date' THEN to_jsonb(value_datetime::date)
                    WHEN 'datetime' THEN to_jsonb(value_datetime)
                    ELSE to_jsonb(coalesce(value_text, md5(value_binary))) END)
             FROM ir_property WHERE fields_id = %s AND res_id = ANY(%s) GROUP BY 1""",
        [model.env["ir.model.fields"]._get(model._name, name).id, [f"{model._name},{id_}" for id_ in ids]],
    )
    return {**dict.fromkeys(ids), **dict(model.env.cr.fetchall())}


def read_apart(model: models.BaseModel, name: str, ids: Collection[int]) -> dict[int, Any]:
    """A stored field that has no column."""
    field = model._fields[name]
    if field.company_dependent:
        return read_properties(model, name, ids)
    if field.type == "many2many":
        return read_links(model, field, ids)
    model.env.cr.execute(
        "SELECT res_id, checksum FROM ir_attachment WHERE res_model = %s AND res_field = %s AND res_id = ANY(%s)",
        [model._name, name, [*ids]],
    )
    return {**dict.fromkeys(ids), **dict(model.env.cr.fetchall())}


def is_apart(field: fields.Field) -> bool:
    if field.company_dependent:
        return not field.store and not field.related
    return is_link(field) or bool(field.type == "binary" and field.store and field.attachment)
