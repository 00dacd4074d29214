"""Whole jobs on files and knowledge, which are model-written too. Each function yields pairs."""

from .changes import quotation
from .requests import CONTACT, LEAD, ORDER, SAYS_NO, Request, called, created, number

#: By file: sentences, each with its figure. Some are there only to be mistaken for the right one.
HANDBOOK = {
    "Returns.txt": {
        "return": ("Furniture can be returned within {} days of delivery.", 45),
        "refund": ("A refund is paid within {} days of the return.", 14),
        "fee": ("Assembled furniture is taken back for a restocking fee of {}%.", 18),
    },
    "Warranty.txt": {
        "desks": ("The warranty on desks lasts {} months.", 60),
        "chairs": ("The warranty on chairs lasts {} months.", 36),
    },
    "Discounts.txt": {
        "seller": ("A salesperson may give a discount of up to {}% without approval.", 8),
        "manager": ("A sales manager may approve a discount of up to {}%.", 22),
    },
    "Delivery.txt": {
        "free": ("Delivery is free for orders from ${}.", 750),
        "charge": ("Smaller orders pay ${} for delivery.", 39),
    },
}


def index_handbook(env):
    """`env` is an administrator's."""
    texts = {name: "\n\n".join(text.format(n) for text, n in facts.values()) for name, facts in HANDBOOK.items()}
    made = env["ir.attachment"].create([{"name": name, "raw": text.encode()} for name, text in texts.items()])
    values = {"name": "Handbook", "kind": "files", "attachment_ids": made.ids, "provider_id": False}
    env["ai.knowledge.source"].create(values).action_index()


def knowledge(_data):
    figures = {key: figure for facts in HANDBOOK.values() for key, (_text, figure) in facts.items()}
    for text, key, query in (
        ("How long does a customer have to return furniture?", "return", "furniture returned"),
        ("How many months is our warranty on chairs?", "chairs", "warranty chairs"),
        ("How much discount may a salesperson give without approval?", "seller", "discount approval"),
        ("What is our restocking fee for assembled furniture?", "fee", "restocking fee"),
        ("From what order value is delivery free?", "free", "delivery free"),
        ("How soon after a return do we pay the refund?", "refund", "refund"),
    ):
        yield Request(text, [number(figures[key])], [("search_knowledge", {"query": query})])
    for text, query in (
        ("What does our handbook say about parental leave?", "parental leave"),
        ("What mileage rate does our handbook give?", "mileage rate"),
    ):
        yield Request(text, [SAYS_NO, called("search_knowledge")], [("search_knowledge", {"query": query})])


def files(data):
    yield from _questions(data)
    yield from _imports(data)
    yield from _orders(data)
    for text, name, record in (
        (f"Attach this file to the contact {data.wood.name}.", "contract.txt", data.wood),
        (f'Put this file on the opportunity "{data.opportunities[0].name}".', "floor plan.txt", data.opportunities[0]),
    ):
        id_, background = data.file(name, "To be kept on file.")
        checks = [created("ir.attachment", name=name, res_model=record._name, res_id=record.id), called("attach_file")]
        attach = ("attach_file", {"attachment_id": id_, "model": record._name, "id": record.id})
        yield Request(text, checks, [attach], background)


def _questions(data):
    for text, name, rows, key in (
        (
            "How many stools does this delivery note list?",
            "note.txt",
            {"Tables": 6, "Stools": 28, "Mats": 15},
            "Stools",
        ),
        ("What does this offer ask for assembly?", "offer.txt", {"Freight": 310.5, "Assembly": 184.25}, "Assembly"),
    ):
        id_, background = data.file(name, *(f"{label}: {figure}" for label, figure in rows.items()))
        yield Request(text, [number(rows[key])], [("read_attachment", {"id": id_})], background)


def _imports(data):
    names = ("Anchors", "Boats", "Cables", "Docks", "Engines", "Ferries")
    contacts = [{"name": f"Example {name}", "email": f"{name.lower()}@example.com"} for name in names]
    leads = [{"name": f"Office for {name}", "expected_revenue": 700 * place} for place, name in enumerate(names, 1)]
    for text, model, rows, headings in (
        ("Import these contacts.", CONTACT, contacts, ("Customer", "Mail")),
        ("Import this list from the trade fair into the CRM.", LEAD, leads, ("Deal", "Expected revenue")),
    ):
        lines = (",".join(map(str, row.values())) for row in rows)
        id_, background = data.file("list.csv", ",".join(headings), *lines)
        arguments = {"attachment_id": id_, "model": model, "mapping": dict(zip(headings, rows[0], strict=True))}
        yield Request(text, [created(model, **row) for row in rows], [("import_records", arguments)], background)


def _orders(data):
    for text, customer, quantities in (
        ("Enter this customer's order as a quotation.", data.gemini, {data.desk: 3, data.lamp: 5}),
        ("A purchase order has come in. Make a quotation of it.", data.azure, {data.lamp: 9, data.desk: 1}),
    ):
        lines = (f"{quantity} x {product.name} at {product.list_price:.2f}" for product, quantity in quantities.items())
        amount = sum(product.list_price * quantity for product, quantity in quantities.items())
        id_, background = data.file("order.txt", f"Purchase order from {customer.name}", *lines, f"Total: {amount:.2f}")
        checks, values = quotation(customer, quantities)
        draft = ("create_from_file", {"attachment_id": id_, "model": ORDER, "values": values, "total": amount})
        yield Request(text, checks, [draft], background)
