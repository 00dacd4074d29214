"""What a write changed, told by row triggers on every table. It shares no code with the gate's observer."""

import re
from dataclasses import dataclass
from fnmatch import fnmatch

#: The design's exemptions that are whole tables: messages, tracking values, followers, notifications and the like.
BOOKKEEPING = (
    *("mail_message*", "mail_tracking_value", "mail_followers*", "mail_notification", "mail_mail*", "sms_*", "bus_*"),
    *("ir_cron_trigger", "ir_model_data", "ir_sequence*", "ai_*"),
)
STAMPS = {"write_date", "write_uid", "create_date", "create_uid", "parent_path"}
SET_UP = """
    CREATE TEMPORARY TABLE oracle_rows (place serial, name text, old jsonb, new jsonb);
    CREATE FUNCTION oracle_row() RETURNS trigger AS $$ BEGIN
        IF current_setting('oracle.paused', true) IS DISTINCT FROM 'yes' THEN
            INSERT INTO oracle_rows (name, old, new) VALUES (TG_TABLE_NAME, to_jsonb(OLD), to_jsonb(NEW));
        END IF;
        RETURN NULL;
    END $$ LANGUAGE plpgsql
"""


@dataclass(frozen=True)
class Row:
    #: The model whose data it is. For a company-dependent value or a file, that is its owner.
    model: str
    #: Whether more changed than recomputed columns.
    written: bool
    created: bool


def _read(row, key):
    """As Odoo reads a column: without fractions of a second, and with all empty values alike."""
    value = (row or {}).get(key) or None
    return re.sub(r"^(\d{4}-[\d-]+T[\d:]+)\.\d+$", r"\1", value) if isinstance(value, str) else value


def changed_columns(old, new):
    return {key for key in old or new or () if _read(old, key) != _read(new, key)} - STAMPS


class Oracle:
    """Its triggers last until the transaction is rolled back."""

    def __init__(self, env):
        self.env = env
        stored = [model for model in env.values() if model._auto and not model._abstract]
        self.links = {
            f.relation for model in stored for f in model._fields.values() if f.type == "many2many" and f.store
        }
        self.models = {model._table: model for model in reversed(stored) if not model._transient}
        env.cr.execute(SET_UP)
        env.cr.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
        for (table,) in env.cr.fetchall():
            if self.watches(table):
                trigger = f'AFTER INSERT OR UPDATE OR DELETE ON "{table}" FOR EACH ROW EXECUTE FUNCTION oracle_row()'
                env.cr.execute("CREATE TRIGGER oracle " + trigger)  # pylint: disable=sql-injection

    def watches(self, table):
        return table in self.models and not any(fnmatch(table, pattern) for pattern in BOOKKEEPING)

    def reset(self):
        self.env.cr.flush()
        self.env.cr.execute("DELETE FROM oracle_rows")

    def pause(self):
        """Until the savepoint is rolled back. What is rolled back would still slow every later query of the rows."""
        self.env.cr.execute("SET LOCAL oracle.paused = 'yes'")

    def rows(self):
        return [row for table, old, new in self.changes() if (row := self._row(table, old, new))]

    def changes(self):
        """The net changes since the last reset: each row's table, and the row before and after."""
        self.env.cr.flush()
        self.env.flush_all()
        self.env.cr.execute("SELECT name, old, new FROM oracle_rows ORDER BY place")
        spans = {}
        for table, old, new in self.env.cr.fetchall():
            # A many2many link has no id.
            spans.setdefault((table, (old or new).get("id") or str(old or new)), [old, new])[1] = new
        return [(table, old, new) for (table, _id), (old, new) in spans.items()]

    def _row(self, table, old, new):
        model, any_side = self.models[table], old or new
        changed = changed_columns(old, new)
        if not changed or (table in self.links and not (old and new)):
            return None
        if table == "ir_property":
            return Row((any_side["res_id"] or "ir.property").split(",")[0], True, False)
        if table == "ir_attachment" and any_side["res_field"]:
            return Row(any_side["res_model"], True, False)
        fields = [model._fields.get(key) for key in changed]
        written = not (old and new) or any(
            field is None or not field.compute or field.company_dependent for field in fields
        )
        return Row(model._name, written, not old)

    def second_models(self, model, rows):
        return {row.model for row in rows if row.written} - {model._name, *model._inherits}
