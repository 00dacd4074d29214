"""Running a server action with the caller's rights.

Odoo's own `run` gives the user's rights only to Python code at the top. All other types, and all that an action of the
type "multi" runs, get sudo. So each step is run by itself here, and those that write fields do so as the user.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from odoo import Command, api, models

from ... import compat
from ...api import Protection, ReadAccess, translator
from ...gate.writes.fingerprint import digest

CODE, MULTI, UPDATE, CREATE, COPY, WEBHOOK = "code", "multi", "object_write", "object_create", "object_copy", "webhook"
FOLLOWERS = ("followers", "remove_followers")
#: Odoo runs these itself. They do only what anyone who may change the record can do in its chatter, or send it out.
LEFT_TO_ODOO = (*FOLLOWERS, "next_activity", "mail_post", "sms", WEBHOOK)
#: What a step sends is part of its definition.
TEMPLATES = ("template_id", "sms_template_id")


@dataclass
class Ran:
    #: What the code has set `result` to.
    result: Any = None
    #: What it has set `action` to, for Odoo to show next.
    action: Any = None


class Steps:
    def __init__(self, action: models.BaseModel) -> None:
        """`action` is in sudo, for its definition alone."""
        self.action = action
        self.model_name: str = action.model_id.model
        #: It and all that it runs, in order.
        self.actions = list(_walk(action))
        self.steps = [each for each in self.actions if each.state != MULTI]

    def flaw(self, protection: Protection) -> str:
        """Why it cannot be a tool. Empty if it can."""
        _, model = translator(self.action.env), self.action.env.get(self.model_name)
        is_closed = protection.model_kind(self.model_name) or protection.is_frozen(self.model_name)
        if model is None or model._abstract or model._transient or not model._auto or is_closed:
            return _("%s is protected, or has no records to act on.", self.action.model_id.name)
        for each in self.actions:
            if each.model_id != self.action.model_id:
                return _("The step “%s” is for another model than its server action.", each.name)
            if each.state not in (CODE, MULTI, UPDATE, CREATE, COPY, *LEFT_TO_ODOO):
                return _("“%s” is of a type that cannot be run with the user's own rights.", each.name)
            if (each.state == UPDATE and not each.update_path) or (each.state == CREATE and not each.crud_model_id):
                return _("“%s” does not say what to update or create.", each.name)
        return ""

    def may_run(self, env: api.Environment) -> bool:
        groups = compat.group_ids(env.user)
        limits = filter(None, (each[compat.ACTION_GROUPS].ids for each in self.actions))
        return compat.has_model_access(env[self.model_name], "write") and not any(map(groups.isdisjoint, limits))

    def version(self) -> str:
        """It changes with every edit to a step, or to a template that a step sends."""
        actions = [each.with_context(lang="en_US") for each in self.actions]
        templates = [each[name] for each in actions for name in TEMPLATES if name in each._fields and each[name]]
        return digest([_definition(each) for each in (*actions, *templates)])

    @property
    def on_followers(self) -> list[str]:
        """The names of the steps that change followers. They are delicate, and no preview lists them."""
        return [each.name for each in self.steps if each.state in FOLLOWERS]

    def check(self, access: ReadAccess, records: models.BaseModel) -> None:
        """Raises unless the caller may change the records, and read all that a webhook would send of them."""
        compat.check_access(records, "write")
        for step in self.steps:
            if step.state == WEBHOOK:
                sent = [access.field(records, name) for name in step.webhook_field_ids.mapped("name")]
                access.records(records.browse(), records.ids, sent)

    def run(self, records: models.BaseModel, arguments: dict[str, Any]) -> Ran:
        ran = Ran()
        for step in self.steps:
            # Odoo 17 would work out one value, that of the first record, for them all.
            for some in [records] if step.state == CODE else records:
                _run(step, some, arguments, ran)
        return ran


def _walk(action: models.BaseModel) -> Iterator[models.BaseModel]:
    yield action
    for child in action.child_ids.sorted() if action.state == MULTI else ():
        yield from _walk(child)


def _definition(record: models.BaseModel) -> Any:
    names = [name for name, field in record._fields.items() if field.store and name not in models.LOG_ACCESS_COLUMNS]
    return record.read([name for name in names if record._fields[name].type != "one2many"], load=None)


def _run(step: models.BaseModel, records: models.BaseModel, arguments: dict[str, Any], ran: Ran) -> None:
    as_user = step.with_env(records.env).with_context(
        active_model=records._name, active_id=records[:1].id, active_ids=records.ids
    )
    if step.state in LEFT_TO_ODOO:
        as_user.run()
        return
    # Variables, and never keys of the context, by which a caller could steer the ORM.
    variables = as_user._get_eval_context(step) | {"arguments": dict(arguments), "result": ran.result}
    if step.state == CODE:
        ran.action = step._run_action_code_multi(variables) or ran.action
        ran.result = variables.get("result")
    elif step.state == UPDATE:
        *links, name = step.update_path.split(".")
        target = variables["record"].mapped(".".join(links)) if links else variables["record"]
        target.write({name: step._eval_value(variables)[step.id]})
    else:
        _create(step, variables["record"])


def _create(step: models.BaseModel, record: models.BaseModel) -> None:
    model = record.env[step.crud_model_id.model]
    id_ = model.browse(step.resource_ref.id).copy().id if step.state == COPY else model.name_create(step.value)[0]
    if link := step.link_field_id:
        record.write({link.name: id_ if link.ttype == "many2one" else [Command.link(id_)]})
