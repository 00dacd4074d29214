"""Putting the addon's rows of one database in place of those of its twin, which has the same people and contacts.

Odoo's own tables are for Odoo's upgrade service or OpenUpgrade to move. The twin stands for their result.
"""

from contextlib import closing

from psycopg2.extras import Json

from devkit import addon

TABLES = r"SELECT tablename FROM pg_tables WHERE tablename LIKE 'ai\_%'"
#: Each column of the addon's that links to one of Odoo's tables.
LINKS = r"""
    SELECT conrelid::regclass::text, attname, confrelid::regclass::text
      FROM pg_constraint JOIN pg_attribute ON attrelid = conrelid AND attnum = conkey[1]
     WHERE contype = 'f' AND conrelid::regclass::text LIKE 'ai\_%' AND confrelid::regclass::text NOT LIKE 'ai\_%'
"""
#: What installing made has other ids in each Odoo. These names tell which rows are the same.
NAMES = """
    SELECT 'ir_model', id, model FROM ir_model
    UNION ALL SELECT 'ir_model_fields', id, model || '.' || name FROM ir_model_fields
    UNION ALL SELECT replace(model, '.', '_'), res_id, module || '.' || name FROM ir_model_data
               WHERE model NOT IN ('ir.model', 'ir.model.fields')
"""
COLUMNS = r"""
    SELECT table_name, column_name, udt_name, is_nullable FROM information_schema.columns WHERE table_name LIKE 'ai\_%'
"""
VIEWS = "SELECT type, arch_db, id FROM ir_ui_view JOIN ai_customization_ir_ui_view_rel ON ir_ui_view_id = id"
ACTIONS = "SELECT view_mode, id FROM ir_act_window WHERE id IN (SELECT action_id FROM ai_customization)"


def align_ids(database):
    """From here on, twins give the same ids to the same new records."""
    database.sql("SELECT setval(oid, 100000) FROM pg_class WHERE relkind = 'S' AND relname LIKE '%id_seq'")


def columns(database):
    return set(database.sql(COLUMNS))


def rows_of(database):
    """By table."""
    query = "SELECT to_jsonb(t) FROM {0} t ORDER BY to_jsonb(t) -> 'id', t::text"
    return {table: [row for (row,) in database.sql(query.format(table))] for (table,) in database.sql(TABLES)}


def transplant(source, twin):
    """With the views and actions that customizing made, as an upgrade that does not convert them leaves them."""
    rows = _rows(source, twin)
    with closing(twin.connect()) as connection, connection, connection.cursor() as cursor:
        # No foreign key is checked or followed, so the order of the tables does not matter.
        cursor.execute("SET LOCAL session_replication_role = replica")
        for table, own in rows.items():
            cursor.execute(f"DELETE FROM {table}")
            query = f"INSERT INTO {table} SELECT * FROM jsonb_populate_recordset(NULL::{table}, %s)"
            cursor.execute(query, [Json(own)])
            if own and "id" in own[0]:
                cursor.execute(f"SELECT setval('{table}_id_seq', greatest(max(id), 100000)) FROM {table}")
        views = [(kind, Json(arch), id_) for kind, arch, id_ in source.sql(VIEWS)]
        cursor.executemany("UPDATE ir_ui_view SET type = %s, arch_db = %s WHERE id = %s", views)
        cursor.executemany("UPDATE ir_act_window SET view_mode = %s WHERE id = %s", source.sql(ACTIONS))
        [version] = source.sql("SELECT latest_version, name FROM ir_module_module WHERE name = %s", [addon.NAME])
        cursor.execute("UPDATE ir_module_module SET latest_version = %s WHERE name = %s", version)


def _rows(source, twin):
    """By table, with the twin's ids in the links to Odoo's tables."""
    rows = rows_of(source)
    theirs = {(table, name): id_ for table, id_, name in twin.sql(NAMES)}
    ids = {(table, id_): theirs[table, name] for table, id_, name in source.sql(NAMES) if (table, name) in theirs}
    for table, column, target in source.sql(LINKS):
        for row in rows[table]:
            row[column] = ids.get((target, row[column]), row[column])
    return rows
