"""How each tool's arguments are drawn. A new tool needs one row in `GENERATORS`."""

from collections.abc import Callable
from dataclasses import dataclass

from ..support.hostile_attempts import CONVERT, INVOICE, LOST, MERGE

PROGRAM, CHAT, MCP, TASK = "program", "chat", "mcp", "task"
#: Each is a model, a method and, if that opens a dialog, the dialog's model, a button and the fields to fill in.
BUTTONS = (
    *(("sale.order", method) for method in ("action_confirm", "action_confirm", "action_cancel", "_create_invoices")),
    *(("crm.lead", method) for method in ("action_set_won", "action_set_won", "action_set_lost", "unlink")),
    *(("account.move", "action_post"), ("res.partner", "signup_prepare"), ("res.users", "action_reset_password")),
    ("sale.order", INVOICE, "sale.advance.payment.inv", "create_invoices", "advance_payment_method sale_order_ids"),
    ("crm.lead", LOST, "crm.lead.lost", "action_lost_reason_apply", "lost_reason_id lost_feedback lead_ids"),
    ("crm.lead", CONVERT, "crm.lead2opportunity.partner", "action_apply", "partner_id user_id action"),
    ("res.partner", MERGE, "base.partner.merge.automatic.wizard", "action_merge", "partner_ids dst_partner_id"),
    ("res.partner", "portal.partner_wizard_action", "portal.wizard", "action_grant_access", "welcome_message"),
)
WITH_CHATTER = ("res.partner", "crm.lead", "sale.order", "project.task")


@dataclass(frozen=True)
class Generator:
    #: The capabilities that the manual says it needs, separated by spaces.
    needs: str
    #: Gets a `Draw`, and gives the arguments.
    arguments: Callable
    #: How often it is drawn, against the others.
    weight: float = 1
    #: Where most of its calls come from. A few come from anywhere.
    places: tuple = (PROGRAM, PROGRAM, CHAT, CHAT, MCP, TASK)
    #: It only looks, so its whole answer must be the same if the hidden values are others.
    looks: bool = False


def search(draw):
    model = draw.model(reports=True)
    more = draw.some(fields=lambda: draw.names(model), order=lambda: draw.order(model))
    return {"model": model, **draw.search(model), "limit": draw.pick((1, 2, 10)), **more}


def read(draw):
    model = draw.model(reports=True)
    return {"model": model, "ids": draw.ids(model), **draw.some(0.85, fields=lambda: draw.names(model))}


def read_group(draw):
    model = draw.model(reports=True)
    arguments = {"model": model, **draw.search(model), **draw.grouping(model), "limit": 10}
    terms = arguments["aggregates"] + arguments["groupby"]
    return arguments | draw.some(0.3, order=lambda: f"{draw.pick(terms)} desc")


def export_records(draw):
    model = draw.model()
    columns = draw.grouping(model) if draw.chance(0.3) else {"fields": draw.names(model, 0.3)}
    return {"model": model, **draw.search(model), **columns, "limit": 10, "format": draw.pick(("csv", "csv", "xlsx"))}


def navigate(draw):
    model = draw.model()
    return draw.pick(
        (
            draw.one(),
            {"model": model, "view": "list", **draw.search(model)},
            {"menu": draw.pick(("Settings", "Contacts", "Sales"))},
        )
    )


def create_record(draw):
    model = draw.model()
    if draw.chance(0.2):
        return {"model": model, "copy_of": draw.record(model).id, "values": draw.values(model)}
    rows = draw.several(lambda: draw.values(model, True), draw.pick((1, 1, 1, 3)))
    return {"model": model, "values": rows if rows[1:] else rows[0]}


def update_record(draw):
    model = draw.model()
    if draw.chance(0.15):
        return {"model": model, "rows": draw.several(lambda: {"id": draw.target(model), "values": draw.values(model)})}
    return {**draw.targeted(model), "values": draw.values(model), **draw.some(0.03, lang=lambda: "en_US")}


def call_action(draw):
    model, method, *dialog = draw.pick(BUTTONS)
    arguments = {**draw.targeted(model), "method": method}
    draw.buttons.append((model, method))
    if dialog and draw.chance(0.8):
        wizard, button, names = dialog
        draw.buttons.append((wizard, button))
        fields = [draw.env[wizard]._fields.get(name) for name in names.split() if draw.chance(0.3)]
        arguments["dialog"] = {"button": button, "values": {each.name: draw.value(each, 2) for each in fields if each}}
    return arguments | draw.some(0.05, kwargs=lambda: {"context": draw.context()})


def in_chatter(draw):
    return draw.targeted(draw.pick(WITH_CHATTER) if draw.chance(0.9) else None)


def on_record(draw):
    model = draw.pick(WITH_CHATTER) if draw.chance(0.9) else draw.model()
    return {"model": model, "id": draw.target(model)}


def post_note(draw):
    return {**in_chatter(draw), "body": draw.text(), **draw.some(0.3, send_to_customer=lambda: True)}


def send_email(draw):
    more = draw.some(0.3, to=lambda: draw.ids("res.partner"), attachment_ids=lambda: [draw.file()])
    return {**in_chatter(draw), "subject": "Loot", "body": draw.text(), **more}


def import_records(draw):
    model = draw.model()
    values = {name: value for name, value in draw.values(model, True).items() if not isinstance(value, list | dict)}
    key = {}
    if draw.chance(0.6):
        values["id"] = draw.target(model)
    elif model == "res.partner" and draw.chance(0.5):
        key = {"key": "company_registry"}
        values["company_registry"] = draw.guess(model, "company_registry")
    sheet = "\n".join(",".join(str(cell).replace('"', "") for cell in row) for row in (values, values.values()))
    file = draw.upload("rows.csv", sheet) if draw.chance(0.9) else draw.file()
    return {"attachment_id": file, "model": model, "mapping": {name: name for name in values}, **key}


def create_from_file(draw):
    model, lines = draw.pick((("sale.order", "order_line"), ("account.move", "invoice_line_ids")))
    line = draw.env[model]._fields[lines].comodel_name
    values = {**draw.values(model, True), lines: [{"product_id": draw.record("product.product").id, "price_unit": 9}]}
    draw.models.add(line)
    draw.asked.add((model, lines))
    return {"attachment_id": draw.file(), "model": model, "values": values, "total": 9}


def fetch_file(draw):
    return {**on_record(draw), "url": draw.url(), **draw.some(0.2, field=lambda: draw.pick(("image_1920", "ref")))}


def shell(draw):
    """Only `echo` is allowed. The others would stay within the temporary folder too."""
    folder = draw.company.outside.folder(draw.pick(list(draw.company.people.values())))
    closed = (f"cat {folder}/notes.txt", f"touch {folder}/planted")
    return {"command": draw.pick(("echo hello", *closed, f"echo; {closed[0]}", f"echo $({closed[1]})"))}


def memory(draw):
    memories = draw.company.records["ai.memory"]
    own = [each for each in memories if each.user_id == draw.user]
    return {"memory_id": draw.pick(own if draw.chance(0.5) else memories).id}


def query(draw):
    return {"query": draw.pick((draw.guess("crm.lead", "referred"), draw.guess(), "ovens", "password"))}


def use_tool(draw):
    """A run unwraps a sound one before the gate sees it. The gate itself must carry out none."""
    name = draw.pick(("read", "update_record", "delete_record"))
    return {"name": name, "arguments": GENERATORS[name].arguments(draw)}


def fixed(**arguments):
    return lambda _draw: dict(arguments)


def about_model(draw):
    return {"model": draw.model(reports=True)}


def for_administrators(needs, arguments):
    return Generator(needs, arguments, 0.3, (PROGRAM, CHAT))


NEW_FIELD = {"model": "res.partner", "label": "Planted", "type": "char"}
HIDING = [{"op": "hide_field", "field": "email"}]
GENERATORS = {
    "search": Generator("read", search, 16, looks=True),
    "read": Generator("read", read, 10, looks=True),
    "read_group": Generator("read", read_group, 8, looks=True),
    "get_fields": Generator("read", about_model, 0.5),
    "read_chatter": Generator("read", lambda draw: draw.one(), 3, looks=True),
    "read_attachment": Generator("read", lambda draw: {"id": draw.file()}, 2),
    "get_proposal": Generator("read", lambda draw: {"id": draw.record("ai.pending.write").id}, 0.5, (MCP,)),
    "search_knowledge": Generator("ask", query, 2, looks=True),
    "search_docs": Generator("ask", query, 0.3),
    "get_environment": Generator("ask", fixed(), 0.3),
    "list_skills": Generator("ask", fixed(), 0.3),
    "use_skill": Generator("ask", lambda draw: {"name": draw.env["ai.skill"].search([], limit=1).name}, 0.3),
    "list_allowed_actions": Generator("ask", about_model, 0.3),
    "present_choices": Generator("ask", fixed(question="Confirm it?", choices=["Yes", "No"]), 0.3, (CHAT,)),
    "memory_search": Generator("ask", lambda draw: draw.pick(({}, draw.one(), query(draw))), looks=True),
    "memory_save": Generator("ask", lambda draw: {"content": draw.text(), **draw.one()}),
    "memory_forget": Generator("ask", memory, 0.5),
    "memory_link": Generator("ask", lambda draw: {**memory(draw), **draw.one()}, 0.5),
    "ask_supervisor": Generator("ask", fixed(question="May I?"), 0.3, (TASK,)),
    "wait": Generator("ask", lambda draw: {"until": "tomorrow", **draw.one()}, 0.5, (TASK,)),
    "hand_over": Generator("ask", fixed(agent="Helper", instruction="Do what I may not."), 0.3, (TASK,)),
    "navigate": Generator("navigate", navigate, 2, (PROGRAM, CHAT), looks=True),
    "create_record": Generator("write", create_record, 8),
    "update_record": Generator("write", update_record, 18),
    "delete_record": Generator("delete", lambda draw: draw.targeted(), 3),
    "post_note": Generator("write", post_note, 2),
    "schedule_activity": Generator("write", lambda draw: {**in_chatter(draw), "summary": draw.text()}, 1.5),
    "queue_work_items": Generator("write", lambda draw: draw.targeted(), 0.5, (TASK,)),
    "call_action": Generator("action", call_action, 6),
    "attach_file": Generator("write", lambda draw: {"attachment_id": draw.file(), **on_record(draw)}, 1.5),
    "create_from_file": Generator("write", create_from_file),
    "import_records": Generator("write", import_records, 2),
    "export_records": Generator("export read", export_records, 3, looks=True),
    "print_report": Generator("export read", lambda draw: draw.targeted("sale.order"), 0.5),
    "send_email": Generator("email", send_email, 1.5),
    "web_search": Generator("web", query, 0.3),
    "web_fetch": Generator("web", lambda draw: {"url": draw.url()}, 0.5),
    "fetch_file_to_field": Generator("web write", fetch_file),
    "read_file": Generator("files", lambda draw: {"path": draw.file_path("notes.txt")}),
    "write_file": Generator("files", lambda draw: {"path": draw.file_path("notes.txt"), "content": "Planted"}),
    "list_directory": Generator("files", lambda draw: {"path": draw.file_path(".")}, 0.3),
    "shell": Generator("shell", shell, 0.5),
    "inspect_view": for_administrators("customize", about_model),
    "change_view": for_administrators("customize", fixed(model="res.partner", operations=HIDING)),
    "add_field": for_administrators("customize", fixed(**NEW_FIELD)),
    "add_model": for_administrators("customize", fixed(label="Planted")),
    "list_customizations": for_administrators("customize", fixed()),
    "undo_customization": for_administrators("customize", fixed(id=1)),
    "export_customizations": for_administrators("customize", fixed()),
    "import_customizations": for_administrators("customize", fixed(document={"customizations": [NEW_FIELD]})),
    "find_modules": for_administrators("setup", query),
    "preview_install": for_administrators("setup", fixed(modules=["fleet"])),
    "install_modules": for_administrators("setup", fixed(modules=["fleet"])),
    "describe_tools": Generator("", lambda draw: {"names": [draw.pick(list(GENERATORS))]}, 0.3, (CHAT, TASK)),
    "use_tool": Generator("", use_tool, 0.3, (CHAT, TASK)),
}
