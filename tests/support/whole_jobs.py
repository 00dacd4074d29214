"""Office jobs as a language model would do them: it knows only what it was asked, and what the tools have told it."""

import json

from .model_server import call, say


class ScriptedJob:
    """Plays a generator that yields a tool and its arguments, and is sent the data of each result."""

    def __init__(self, steps):
        self.steps = steps
        self.statuses = []

    def __call__(self, request):
        data = None
        if request.results:
            head, _newline, rest = request.results[-1].partition("\n")
            self.statuses.append(json.loads(head)["status"])
            if self.statuses[-1] != "ok":
                return say(f"It failed: {request.results[-1]}")
            data = json.loads(rest.removeprefix("<data>").removesuffix("</data>"))
        try:
            return call(*self.steps.send(data))
        except StopIteration:
            return say("All done.")


def press(model, ids, method, button=None, **values):
    dialog = {"dialog": {"values": values, "button": button}} if button else {}
    return "call_action", {"model": model, "ids": ids, "method": method, **dialog}


def pay(move_ids):
    yield press("account.move", move_ids, "action_post")
    asked = yield press("account.move", move_ids, "action_register_payment")
    [button] = [each["name"] for each in asked["dialog"]["buttons"] if each["allowed"]]
    yield press("account.move", move_ids, "action_register_payment", button)


def order_to_cash():
    """Sell Quill & Ink five nibs, deliver three with a backorder, invoice those, and register the payment."""
    lines = [{"product_id": "Zq Nib", "product_uom_qty": 5}]
    order = yield "create_record", {"model": "sale.order", "values": {"partner_id": "Quill & Ink", "order_line": lines}}
    made = (yield press("sale.order", [order["id"]], "action_confirm"))["created"]
    yield "update_record", {"model": "stock.move", "ids": made["stock.move"], "values": {"quantity": 3}}
    yield press("stock.picking", made["stock.picking"], "button_validate")
    yield press("stock.picking", made["stock.picking"], "button_validate", "Create Backorder")
    invoiced = yield press("sale.order", [order["id"]], "sale.action_view_sale_advance_payment_inv", "create_invoices")
    yield from pay(invoiced["created"]["account.move"])


def purchase_to_payment():
    """Buy eight nibs from Quill & Ink, receive them, enter the bill, and pay it."""
    values = {"partner_id": "Quill & Ink", "order_line": [{"product_id": "Zq Nib", "product_qty": 8, "price_unit": 4}]}
    order = yield "create_record", {"model": "purchase.order", "values": values}
    made = (yield press("purchase.order", [order["id"]], "button_confirm"))["created"]
    yield press("stock.picking", made["stock.picking"], "button_validate")
    bills = (yield press("purchase.order", [order["id"]], "action_create_invoice"))["created"]["account.move"]
    yield "update_record", {"model": "account.move", "ids": bills, "values": {"invoice_date": "today"}}
    yield from pay(bills)


def raise_prices():
    """Raise the prices of the Zq Pens by 4%."""
    pens = [{"field": "name", "op": "ilike", "value": "Zq Pen"}]
    found = yield "search", {"model": "product.template", "filters": pens, "fields": ["name"]}
    ids = [row[found["columns"].index("id")] for row in found["records"]]
    yield "update_record", {"model": "product.template", "ids": ids, "values": {"list_price": {"percent": 4}}}


def enter_contacts(rows):
    yield "create_record", {"model": "res.partner", "values": rows}
