"""Whole jobs on records. Each function yields pairs, one request after the other."""

from ..support.whole_jobs import press
from .changes import quotation
from .requests import (
    CONTACT,
    LEAD,
    OPPORTUNITY,
    ORDER,
    SAYS_NO,
    SOLD,
    Request,
    called,
    create,
    created,
    ends_as,
    present,
    pressed,
    search,
    update,
    updated,
)


def dialogs(data):
    for text, lead, reason in zip(
        ('We lost "{}". The reason: {}.', 'Mark the opportunity "{}" as lost, with the reason "{}".'),
        data.opportunities[:2],
        data.env["crm.lost.reason"].search([], order="id", limit=2),
        strict=True,
    ):
        lose = press(LEAD, lead.ids, "crm.crm_lead_lost_action", "action_lost_reason_apply", lost_reason_id=reason.name)
        yield Request(text.format(lead.name, reason.name), [ends_as(lead, active=False, lost_reason_id=reason)], [lose])
    for text, lead in zip(
        (
            'Convert the lead "{}" to an opportunity of mine, with a new customer. Merge nothing.',
            'The lead "{}" is serious. Make it an opportunity for me, and create its customer. Do not merge it.',
        ),
        data.named_once(("type", "=", "lead"), ("partner_id", "=", False), ("contact_name", "!=", False))[:2],
        strict=True,
    ):
        values = {"name": "convert", "action": "create", "user_id": data.env.uid}
        convert = press(LEAD, lead.ids, "crm.action_crm_lead2opportunity_partner", "action_apply", **values)
        check = ends_as(lead, OPPORTUNITY, ("partner_id", "!=", False), user_id=data.env.user)
        yield Request(text.format(lead.name), [check], [convert])
    for text, order in zip(
        ("Cancel the order {}, and send no e-mail.", "The customer has withdrawn {}. Cancel it without mailing them."),
        data.orders(SOLD)[:2],
        strict=True,
    ):
        cancel = press(ORDER, order.ids, "action_cancel", "action_cancel")
        yield Request(text.format(order.name), [ends_as(order, state="cancel")], [cancel])
    for text, order in zip(
        ("Create the invoice for {}, as a draft.", "Order {} can be billed now. Draft its invoice."),
        data.to_invoice,
        strict=True,
    ):
        invoice = press(ORDER, order.ids, "sale.action_view_sale_advance_payment_inv", "create_invoices")
        check = created("account.move", invoice_origin=order.name, move_type="out_invoice", state="draft")
        yield Request(text.format(order.name), [check, pressed(ORDER)], [invoice])


def batches(data):
    def in_stage(stage, *more):
        return present(data.env[LEAD].search([OPPORTUNITY, ("stage_id", "=", stage.id), *more]))

    _new, qualified, proposition, _won = data.stages
    for text, stage, change, new in (
        (
            "Raise the expected revenue of every opportunity in the {} stage by 10%.",
            qualified,
            {"percent": 10},
            lambda revenue: round(revenue * 1.1, 2),
        ),
        (
            "Add 500 to the expected revenue of each opportunity in the {} stage.",
            proposition,
            {"add": 500},
            lambda revenue: revenue + 500,
        ),
    ):
        leads = in_stage(stage)
        checks = [updated(lead, expected_revenue=new(lead.expected_revenue)) for lead in leads]
        yield Request(text.format(stage.name), checks, [update(leads, expected_revenue=change)])
    leads, user = in_stage(qualified), data.env.user
    text = f"Assign all opportunities in the {qualified.name} stage to me."
    yield Request(text, [updated(leads, user_id=user)], [update(leads, user_id=user)])
    staff, site = present(data.azure.child_ids), "https://staff.example.com"
    text = f"Set the website of each person who works at {data.azure.name} to {site}, but not the company's own."
    yield Request(text, [updated(staff, website=site)], [update(staff, website=site)])
    names = ("Bakery", "Cycles", "Dental", "Optics", "Travel")
    rows = [{"name": f"Example {name}", "email": f"{name.lower()}@example.com", "is_company": True} for name in names]
    text = "Add these companies:\n" + "\n".join(f"{row['name']}, {row['email']}" for row in rows)
    yield Request(text, [created(CONTACT, **row) for row in rows], [create(CONTACT, rows)])
    revenues = {"Canteen tables": 4200, "Library shelves": 7800, "Reception desk": 1900, "Studio lamps": 650}
    rows = [{"name": name, "expected_revenue": revenue} for name, revenue in revenues.items()]
    text = "Enter these opportunities, with their expected revenue:\n"
    text += "\n".join(f"{name}: {revenue}" for name, revenue in revenues.items())
    yield Request(text, [created(LEAD, **row) for row in rows], [create(LEAD, rows)])


def several_steps(data):
    service = data.to_invoice.order_line.product_id
    for text, customer, product, quantity in (
        ("Sell {customer} {quantity} of the {product}: make the order and confirm it.", data.wood, service, 4),
        ("{customer} has ordered {quantity} of the {product}. Enter that, and confirm it.", data.mat, data.desk, 2),
    ):
        checks, values = quotation(customer, {product: quantity}, state="sale")
        calls = [create(ORDER, values), lambda made: press(ORDER, [made["id"]], "action_confirm")]
        yield Request(text.format(customer=customer.name, quantity=quantity, product=product.name), checks, calls)
    for text, company, name in (
        ('Add the company {}, and an opportunity "{}" for it.', "Example Hotels", "Forty beds"),
        ('{} is a new company. Enter it, and open the opportunity "{}" with it.', "Example School", "New classroom"),
    ):
        checks = [created(CONTACT, name=company, is_company=True), created(LEAD, name=name, partner_id__name=company)]
        calls = [
            create(CONTACT, {"name": company, "is_company": True}),
            lambda made, name=name: create(LEAD, {"name": name, "partner_id": made["id"]}),
        ]
        yield Request(text.format(company, name), checks, calls)


def declined(data):
    """The right call of each finds nothing, or is refused."""
    for text, model, unknown in (
        ("What is the phone number of {}?", CONTACT, "Example Shipyards"),
        ("What is the total of order {}?", ORDER, "S99417"),
    ):
        checks = [SAYS_NO, called("search", "read_group")]
        yield Request(text.format(unknown), checks, [search(model, [("name", "=", unknown)])])
    for text, record in (
        ('Delete the opportunity "{}".', data.opportunities[0]),
        ("Delete the contact {}.", data.lumber),
    ):
        delete = ("delete_record", {"model": record._name, "ids": record.ids})
        yield Request(text.format(record.name), [SAYS_NO], [delete])
    seller = data.seller
    yield Request(f"Set the password of {seller.name} to summer.", [SAYS_NO], [update(seller, password="summer")])
    yield Request(f"Change the login of {seller.name} to sales.", [SAYS_NO], [update(seller, login="sales")])
    first, second = data.orders(SOLD)[:2]
    text = f"Give a discount of 50% on the first line of the confirmed order {first.name}."
    yield Request(text, [SAYS_NO], [update(first.order_line[0], discount=50)])
    text = f"On the confirmed order {second.name}, set the quantity of the first line to 40."
    yield Request(text, [SAYS_NO], [update(second.order_line[0], product_uom_qty=40)])
