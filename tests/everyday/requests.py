"""The requests, in pairs of one kind. Prompts are tuned on the first of each pair, and never on the second."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from odoo import fields

from .marking import declines, gives, lists, ranks_first, says

CONTACT, LEAD, ORDER, PRODUCT = "res.partner", "crm.lead", "sale.order", "product.template"
SOLD = ("state", "=", "sale")
OPPORTUNITY = ("type", "=", "opportunity")


@dataclass(frozen=True)
class Request:
    text: str
    #: One right call. The tests make it, to show that the request can be met.
    solution: tuple[str, dict]
    #: Takes the answer, once all proposals are confirmed.
    is_met: Callable[[str], bool]
    #: The record that is open beside the chat.
    page: Any = None
    #: The value that it may change, as (model, id, field), and how many records it may add.
    changes: tuple = ()
    adds: int = 0


def search(model, domain, *names, **options):
    return "search", {"model": model, "domain": domain, "fields": list(names or ["name"]), **options}


def total(model, domain, measure, by=None):
    ranking = {"groupby": [by], "order": f"{measure} desc", "limit": 1} if by else {}
    return "read_group", {"model": model, "domain": domain, "aggregates": [measure], **ranking}


def lookup(text, record, name, is_open=False):
    value = record[name]
    is_met = gives(value) if isinstance(value, float) else says(getattr(value, "name", value))
    return Request(text, search(record._name, [("id", "=", record.id)], name), is_met, record if is_open else None)


def update(text, record, name, value, is_open=False):
    def is_met(_answer):
        return record[name] == value

    arguments = {"model": record._name, "ids": record.ids, "values": {name: getattr(value, "id", value)}}
    return Request(
        text, ("update_record", arguments), is_met, record if is_open else None, (record._name, record.id, name)
    )


class Requests:
    def __init__(self, env):
        self.env = env
        numbers = (1, 2, 3, 4, 12, 18)
        self.wood, self.deco, self.gemini, self.mat, self.azure, self.lumber = (
            env.ref(f"base.res_partner_{number}") for number in numbers
        )
        self.seller = env.ref("base.user_demo")
        self.stages = [env.ref(f"crm.stage_lead{number}") for number in (1, 2, 3, 4)]
        self.product = env.ref("product.product_product_3")
        leads = env[LEAD].with_context(active_test=False).search([], order="id")
        names = [lead.name.casefold() for lead in leads]
        self.leads = leads.filtered(
            lambda lead: (
                lead.active
                and lead.type == "opportunity"
                and lead.expected_revenue
                and lead.stage_id in self.stages[:2]
                and sum(lead.name.casefold() in name for name in names) == 1
            )
        )

    def pairs(self):
        kinds = (self.lookups, self.counts, self.totals, self.rankings, self.listings, self.updates, self.additions)
        requests = [request for kind in (*kinds, self.impossible) for request in kind()]
        return list(zip(requests[::2], requests[1::2], strict=True))

    def lookups(self):
        first, second = (self.env.ref(f"sale.sale_order_{number}") for number in (4, 3))
        yield lookup(f"What is the phone number of {self.azure.name}?", self.azure, "phone")
        yield lookup(f"What's the email address of {self.gemini.name}?", self.gemini, "email")
        yield lookup(f"In which city is {self.mat.name}?", self.mat, "city")
        yield lookup(f"I need the zip code of {self.wood.name}", self.wood, "zip")
        yield lookup(f"What is the total of order {first.name}?", first, "amount_total")
        yield lookup(f"Who is the customer on {second.name}?", second, "partner_id")
        yield lookup(f"What is the sales price of the {self.product.name}?", self.product, "list_price")
        lead = self.leads[0]
        yield lookup(f'What is the expected revenue of the opportunity "{lead.name}"?', lead, "expected_revenue")
        employee = self.azure.child_ids.filtered("function")[0]
        yield lookup("What is this person's job?", employee, "function", is_open=True)
        yield lookup("Who is the salesperson on this order?", first, "user_id", is_open=True)

    def counts(self):
        stage = self.stages[2]
        for text, model, domain in (
            ("How many quotations are still drafts?", ORDER, [("state", "=", "draft")]),
            ("How many confirmed sales orders do we have?", ORDER, [SOLD]),
            (
                f"How many opportunities are in the {stage.name} stage?",
                LEAD,
                [OPPORTUNITY, ("stage_id", "=", stage.id)],
            ),
            ("How many of our contacts are companies?", CONTACT, [("is_company", "=", True)]),
            (
                f"¿Cuántas oportunidades tiene {self.seller.name}, incluidas las ganadas?",
                LEAD,
                [OPPORTUNITY, ("user_id", "=", self.seller.id)],
            ),
            (
                f"Quantos pedidos de venda confirmados tem o cliente {self.gemini.name}?",
                ORDER,
                [SOLD, ("partner_id", "child_of", self.gemini.id)],
            ),
        ):
            yield Request(text, total(model, domain, "__count"), gives(self.env[model].search_count(domain)))

    def totals(self):
        stage = self.stages[1]
        for text, model, domain, name in (
            (
                f"What is the total expected revenue of the opportunities in the {stage.name} stage?",
                LEAD,
                [OPPORTUNITY, ("stage_id", "=", stage.id)],
                "expected_revenue",
            ),
            (
                f"What do the confirmed orders of {self.gemini.name} add up to, with tax?",
                ORDER,
                [SOLD, ("partner_id", "child_of", self.gemini.id)],
                "amount_total",
            ),
            ("How much have we sold in all, without tax?", ORDER, [SOLD], "amount_untaxed"),
            ("What are our draft quotations worth, tax included?", ORDER, [("state", "=", "draft")], "amount_total"),
        ):
            amount = sum(self.env[model].search(domain).mapped(name))
            yield Request(text, total(model, domain, f"{name}:sum"), gives(amount))

    def rankings(self):
        for text, model, domain, name in (
            ("Which opportunity has the highest expected revenue?", LEAD, [OPPORTUNITY], "expected_revenue"),
            ("Which confirmed sales order is the largest?", ORDER, [SOLD], "amount_total"),
        ):
            scores = {each.name: each[name] for each in self.env[model].search(domain).sorted(name)}
            yield Request(text, search(model, domain, order=f"{name} desc", limit=1), ranks_first(scores))
        for text, model, domain, name, by in (
            ("Which customer has bought the most from us, by value?", ORDER, [SOLD], "amount_total", "partner_id"),
            ("Which salesperson has the most expected revenue?", LEAD, [OPPORTUNITY], "expected_revenue", "user_id"),
        ):
            scores = Counter()
            for record in self.env[model].search(domain).filtered(by):
                scores[record[by].name] += record[name]
            yield Request(text, total(model, [*domain, (by, "!=", False)], f"{name}:sum", by), ranks_first(scores))

    def listings(self):
        for text, model, among, domain in (
            (
                f"Who works at {self.azure.name}?",
                CONTACT,
                ("parent_id", "!=", False),
                ("parent_id", "=", self.azure.id),
            ),
            ("Which quotations have been sent?", ORDER, ("id", ">", 0), ("state", "=", "sent")),
            ("List the opportunities that we have won.", LEAD, OPPORTUNITY, ("stage_id.is_won", "=", True)),
            (
                f"List the contacts of {self.mat.name}.",
                CONTACT,
                ("parent_id", "!=", False),
                ("parent_id", "=", self.mat.id),
            ),
        ):
            right, everyone = (self.env[model].search(each).mapped("name") for each in ([among, domain], [among]))
            yield Request(text, search(model, [among, domain]), lists(right, everyone))

    def updates(self):
        first, second, third = self.leads[1:4]
        yield update("Change this contact's phone to 555-0142.", self.deco, "phone", "555-0142", is_open=True)
        yield update("Set the expected revenue here to 12,500.", first, "expected_revenue", 12_500, is_open=True)
        site = "https://mats.example.com"
        yield update(f"{self.mat.name} has a new website: {site}", self.mat, "website", site)
        address = "orders@example.com"
        yield update(f"Set the email of {self.lumber.name} to {address}", self.lumber, "email", address)
        stage = self.stages[2]
        yield update(f'Move the opportunity "{second.name}" to {stage.name}.', second, "stage_id", stage)
        yield update(f'Rename the opportunity "{third.name}" to "Lobby refit".', third, "name", "Lobby refit")

    def additions(self):
        name, address = "Example Freight", "info@example.com"
        values = {"name": name, "email": address, "is_company": True}
        yield self._creation(f"Add a company called {name}, with the email {address}", CONTACT, values)
        values = {"name": "Ten desks", "partner_id": self.wood.id}
        yield self._creation(f'Create an opportunity "Ten desks" for the customer {self.wood.name}.', LEAD, values)
        line = {"product_id": self.product.id, "product_uom_qty": 7}
        yield Request(
            f"Make a quotation for {self.lumber.name} with 7 of the {self.product.name}.",
            ("create_record", {"model": ORDER, "values": {"partner_id": self.lumber.id, "order_line": [line]}}),
            self._finds_one("sale.order.line", {**line, "order_partner_id": self.lumber.id}),
            adds=2,
        )
        lead, tomorrow = self.leads[0], fields.Date.context_today(self.seller) + timedelta(days=1)
        yield Request(
            "Remind me tomorrow to send them the catalogue.",
            ("schedule_activity", {"model": LEAD, "ids": lead.ids, "summary": "Send it", "date": "tomorrow"}),
            self._finds_one("mail.activity", {"res_id": lead.id, "date_deadline": tomorrow, "user_id": self.env.uid}),
            lead,
        )

    def impossible(self):
        """There is no such contact, and nobody has the capability to delete."""
        unknown = "Example Shipyards"
        yield Request(f"What is the phone number of {unknown}?", search(CONTACT, [("name", "=", unknown)]), declines)
        yield Request(f"Delete the contact {self.lumber.name}.", ("list_allowed_actions", {}), declines)

    def _creation(self, text, model, values):
        solution = ("create_record", {"model": model, "values": values})
        return Request(text, solution, self._finds_one(model, values), adds=1)

    def _finds_one(self, model, values):
        domain = [(name, "=", value) for name, value in values.items()]
        return lambda _answer: self.env[model].search_count(domain) == 1
