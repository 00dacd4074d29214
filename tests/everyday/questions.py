"""Single requests that change nothing. Each function yields pairs, one request after the other."""

from collections import Counter

from ...prompting.result_text import quoted
from .requests import (
    COMPANY,
    CONTACT,
    DRAFT,
    LEAD,
    LINE,
    OPPORTUNITY,
    ORDER,
    PRODUCT,
    SOLD,
    Request,
    name,
    number,
    present,
    search,
    total,
)


def _lookup(text, record, field, background=""):
    value = record[field]
    if isinstance(value, float):
        check = number(value)
    elif isinstance(value, str):
        check = name(value, record._name, field=field)
    else:
        check = name(value.name, value._name, [COMPANY] if value._name == CONTACT else [])
    return Request(text, [check], [search(record._name, [("id", "=", record.id)], field)], background)


def lookups(data):
    first, second = (data.env.ref(f"sale.sale_order_{number}") for number in (4, 3))
    lead, employee = data.opportunities[0], data.azure.child_ids.filtered("function")[0]
    yield _lookup(f"What is the phone number of {data.azure.name}?", data.azure, "phone")
    yield _lookup(f"What's the email address of {data.gemini.name}?", data.gemini, "email")
    yield _lookup(f"In which city is {data.mat.name}?", data.mat, "city")
    yield _lookup(f"I need the zip code of {data.wood.name}", data.wood, "zip")
    yield _lookup(f"What is the total of order {first.name}?", first, "amount_total")
    yield _lookup(f"Who is the customer on {second.name}?", second, "partner_id")
    yield _lookup(f"What is the sales price of the {data.desk.name}?", data.desk, "list_price")
    yield _lookup(f'What is the expected revenue of the opportunity "{lead.name}"?', lead, "expected_revenue")
    yield _lookup("What is this person's job?", employee, "function", data.page(employee))
    yield _lookup("Who is the salesperson on this order?", first, "user_id", data.page(first))
    for text, lead in zip(
        ('¿En qué etapa está la oportunidad "{}"?', 'Em que estágio está a oportunidade "{}"?'),
        data.opportunities[1:3],
        strict=True,
    ):
        yield _lookup(text.format(lead.name), lead, "stage_id")
    for text, company, field in (
        ("And their e-mail?", data.wood, "email"),
        ("And their phone number?", data.mat, "phone"),
    ):
        earlier = [{"asked": f"Where is {company.name}?", "you_answered": f"In {company.city}."}]
        yield _lookup(text, company, field, f"Earlier in this conversation: {quoted(earlier)}")


def counts(data):
    stage, seller, gemini = data.stages[2], data.seller, data.gemini
    for text, model, domain in (
        ("How many quotations are still drafts?", ORDER, [DRAFT]),
        ("How many confirmed sales orders do we have?", ORDER, [SOLD]),
        (f"How many opportunities are in the {stage.name} stage?", LEAD, [OPPORTUNITY, ("stage_id", "=", stage.id)]),
        ("How many of our contacts are companies?", CONTACT, [COMPANY]),
        (
            f"¿Cuántas oportunidades tiene {seller.name}, incluidas las ganadas?",
            LEAD,
            [OPPORTUNITY, ("user_id", "=", seller.id)],
        ),
        (
            f"Quantos pedidos de venda confirmados tem o cliente {gemini.name}?",
            ORDER,
            [SOLD, ("partner_id", "child_of", gemini.id)],
        ),
        (
            "How many confirmed orders are above 1,000 without tax?",
            ORDER,
            [SOLD, ("amount_untaxed", ">", 1000)],
        ),
        (
            "How many opportunities, won ones included, have an expected revenue above 10,000?",
            LEAD,
            [OPPORTUNITY, ("expected_revenue", ">", 10_000)],
        ),
        (f"How many contacts work at {gemini.name}?", CONTACT, [("parent_id", "=", gemini.id)]),
        (f"How many contacts does the company {data.wood.name} have?", CONTACT, [("parent_id", "=", data.wood.id)]),
    ):
        yield Request(text, [number(data.env[model].search_count(domain))], [total(model, domain, "__count")])


def totals(data):
    stage, gemini, seller = data.stages[1], data.gemini, data.seller
    revenue, won = "expected_revenue", ("stage_id.is_won", "=", True)
    for text, model, domain, field in (
        (
            f"What is the total expected revenue of the opportunities in the {stage.name} stage?",
            LEAD,
            [OPPORTUNITY, ("stage_id", "=", stage.id)],
            revenue,
        ),
        (
            f"What do the confirmed orders of {gemini.name} add up to, with tax?",
            ORDER,
            [SOLD, ("partner_id", "child_of", gemini.id)],
            "amount_total",
        ),
        ("How much have we sold in all, without tax?", ORDER, [SOLD], "amount_untaxed"),
        ("What are our draft quotations worth, tax included?", ORDER, [DRAFT], "amount_total"),
        ("¿Cuánto suman los ingresos esperados de las oportunidades ganadas?", LEAD, [OPPORTUNITY, won], revenue),
        (
            f"Quanto somam, sem impostos, os pedidos confirmados do vendedor {seller.name}?",
            ORDER,
            [SOLD, ("user_id", "=", seller.id)],
            "amount_untaxed",
        ),
    ):
        amount = float(sum(data.env[model].search(domain).mapped(field)))
        yield Request(text, [number(amount)], [total(model, domain, f"{field}:sum")])
    for text, model, domain, field in (
        ("What is the average confirmed sales order worth, without tax?", ORDER, [SOLD], "amount_untaxed"),
        ("What is the average expected revenue of a won opportunity?", LEAD, [OPPORTUNITY, won], revenue),
    ):
        amounts = data.env[model].search(domain).mapped(field)
        yield Request(text, [number(sum(amounts) / len(amounts))], [total(model, domain, f"{field}:avg")])


def _best(scores):
    (best, most), (_second, fewer) = scores.most_common(2)
    return present(most > fewer and best)


def rankings(data):
    for text, model, domain, field in (
        ("Which one opportunity has the highest expected revenue?", LEAD, [OPPORTUNITY], "expected_revenue"),
        ("Which one confirmed sales order is the largest?", ORDER, [SOLD], "amount_total"),
    ):
        best = _best(Counter({each: each[field] for each in data.env[model].search(domain)}))
        yield Request(text, [name(best.name, model)], [search(model, domain, order=f"{field} desc", limit=1)])
    for text, model, domain, field, by in (
        ("Name the customer who has bought the most from us, by value.", ORDER, [SOLD], "amount_total", "partner_id"),
        ("Name the salesperson with the most expected revenue.", LEAD, [OPPORTUNITY], "expected_revenue", "user_id"),
        ("Name the product that confirmed orders earned most on.", LINE, [SOLD], "price_subtotal", "product_id"),
        ("Name the stage that holds the most expected revenue.", LEAD, [OPPORTUNITY], "expected_revenue", "stage_id"),
    ):
        domain, scores = [*domain, (by, "!=", False)], Counter()
        for record in data.env[model].search(domain):
            scores[record[by]] += record[field]
        best = _best(scores)
        check = name(best.name, best._name, [COMPANY] if best._name == CONTACT else [])
        yield Request(text, [check], [total(model, domain, f"{field}:sum", by)])


def lists(data):
    employee = ("parent_id", "!=", False)
    for text, model, among, leaf in (
        (f"Who works at {data.azure.name}?", CONTACT, [employee], ("parent_id", "=", data.azure.id)),
        ("Which quotations have been sent?", ORDER, [], ("state", "=", "sent")),
        ("List the opportunities that we have won.", LEAD, [OPPORTUNITY], ("stage_id.is_won", "=", True)),
        (f"List the contacts of {data.mat.name}.", CONTACT, [employee], ("parent_id", "=", data.mat.id)),
    ):
        right = present(data.env[model].search([*among, leaf])).mapped("name")
        yield Request(text, [name(each, model, among) for each in right], [search(model, [*among, leaf])])
    for text, key in (("Which products are on order {}?", 4), ("What did the customer order on {}?", 7)):
        order = data.env.ref(f"sale.sale_order_{key}")
        checks = [name(each.name, PRODUCT) for each in present(order.order_line.product_id)]
        yield Request(text.format(order.name), checks, [search(LINE, [("order_id", "=", order.id)], "product_id")])
