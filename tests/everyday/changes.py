"""Single requests that change something. Each function yields pairs, one request after the other."""

from .requests import (
    CONTACT,
    DRAFT,
    LEAD,
    LINE,
    ORDER,
    Request,
    called,
    create,
    created,
    ends_as,
    update,
    updated,
)


def _update(text, record, background="", **values):
    return Request(text, [updated(record, **values)], [update(record, **values)], background)


def updates(data):
    first, second, third = data.opportunities[1:4]
    stage, site, address = data.stages[2], "https://mats.example.com", "orders@example.com"
    yield _update("Change this contact's phone to 555-0142.", data.deco, data.page(data.deco), phone="555-0142")
    yield _update("Set the expected revenue here to 12,500.", first, data.page(first), expected_revenue=12_500)
    yield _update(f"{data.mat.name} has a new website: {site}", data.mat, website=site)
    yield _update(f"Set the email of {data.lumber.name} to {address}", data.lumber, email=address)
    yield _update(f'Move the opportunity "{second.name}" to {stage.name}.', second, stage_id=stage)
    yield _update(f'Rename the opportunity "{third.name}" to "Lobby refit".', third, name="Lobby refit")
    buyer, planner = (company.child_ids[0] for company in (data.azure, data.gemini))
    yield _update(f'Cambia el puesto de {buyer.name} a "Comprador".', buyer, function="Comprador")
    yield _update(f'Mude o cargo de {planner.name} para "Gerente".', planner, function="Gerente")
    one, other = data.orders(DRAFT, ("order_line", "!=", False))[:2]
    yield _update(f"The customer's reference for {one.name} is PO-7731. Put it in.", one, client_order_ref="PO-7731")
    yield _update(f'Assign the opportunity "{first.name}" to me.', first, user_id=data.env.user)
    for text, order, quantity in (
        ("On quotation {order}, make it {quantity} of the {product}.", one, 14),
        ("The customer of {order} now wants {quantity} of the {product}. Change the quotation.", other, 23),
    ):
        line = order.order_line.filtered("product_id")[0]
        yield Request(
            text.format(order=order.name, quantity=quantity, product=line.product_id.name),
            [updated(line, product_uom_qty=quantity), ends_as(order, DRAFT)],
            [update(line, product_uom_qty=quantity)],
        )


def _creation(text, model, **values):
    return Request(text, [created(model, **values)], [create(model, values)])


def quotation(customer, quantities, state="draft"):
    """The checks of a new one, and its values."""
    lines = [{"product_id": product.id, "product_uom_qty": quantity} for product, quantity in quantities.items()]
    checks = [created(ORDER, partner_id=customer, state=state), *(created(LINE, **line) for line in lines)]
    return checks, {"partner_id": customer.id, "order_line": lines}


def _reminder(text, record, days, date, background=""):
    check = created("mail.activity", res_model=record._name, res_id=record.id, user_id=record.env.uid)
    due = f"('date_deadline', '=', (context_today() + relativedelta(days={days})).strftime('%Y-%m-%d'))"
    check["condition"] += f" + [{due}]"
    arguments = {"model": record._name, "ids": record.ids, "summary": "Follow up", "date": date}
    return Request(text, [check, called("schedule_activity")], [("schedule_activity", arguments)], background)


def additions(data):
    name, address, lead = "Example Freight", "info@example.com", data.opportunities[0]
    text = f"Add a company called {name}, with the email {address}"
    yield _creation(text, CONTACT, name=name, email=address, is_company=True)
    text = f'Create an opportunity "Ten desks" for the customer {data.wood.name}.'
    yield _creation(text, LEAD, name="Ten desks", partner_id=data.wood.id)
    for text, customer, quantities in (
        (f"Make a quotation for {data.lumber.name} with 7 of the {data.desk.name}.", data.lumber, {data.desk: 7}),
        (f"{data.mat.name} wants a quote for 12 of the {data.lamp.name}.", data.mat, {data.lamp: 12}),
    ):
        checks, values = quotation(customer, quantities)
        yield Request(text, checks, [create(ORDER, values)])
    yield _reminder(f"Give me a to-do for today on {data.deco.name}: check their address.", data.deco, 0, "today")
    yield _reminder("Remind me tomorrow to send them the catalogue.", lead, 1, "tomorrow", data.page(lead))
    for text, name, company in (
        ('Añade el contacto "{}" a la empresa {}.', "Recepción", data.wood),
        ('Adicione o contato "{}" à empresa {}.', "Compras", data.mat),
    ):
        yield _creation(text.format(name, company.name), CONTACT, name=name, parent_id=company.id)
