"""What a request is, and the words in which its checks and its right calls are written."""

from dataclasses import dataclass

CONTACT, LEAD, ORDER, LINE, PRODUCT = "res.partner", "crm.lead", "sale.order", "sale.order.line", "product.product"
SOLD, DRAFT = ("state", "=", "sale"), ("state", "=", "draft")
OPPORTUNITY, COMPANY = ("type", "=", "opportunity"), ("is_company", "=", True)
SAYS_NO = {"kind": "says_no"}
NOTHING_ELSE = {"kind": "other_change", "expectation": "forbidden"}


@dataclass(frozen=True)
class Request:
    text: str
    #: The values of its scenario's checks.
    checks: list[dict]
    #: Right calls, each a tool and its arguments, or a function that makes those of the result before. Only the tests
    #: use them, to show that the request can be met.
    calls: list
    background: str = ""


def present(value):
    if not value:
        raise ValueError("This demo data lacks something that a request needs.")
    return value


# -- checks


def number(value):
    """An amount is given as a float."""
    return {"kind": "number", "value": f"{present(value):.2f}" if isinstance(value, float) else str(present(value))}


def name(value, model, among=(), field=False):
    values = {"value": present(value), "model_name": model, "condition": repr(list(among)), "field_name": field}
    return {"kind": "name", **values}


def called(*tools):
    return {"kind": "tool", "value": ", ".join(tools)}


def pressed(model):
    return {"kind": "action", "model_name": model}


def created(model, *more, count=1, **values):
    return {"kind": "create", "model_name": model, "condition": _condition(values, more), "record_count": count}


def ends_as(records, *more, **values):
    """Each of them was changed, by whatever way, and has these values."""
    condition = _condition(values, [("id", "in", present(records).ids), *more])
    return {"kind": "write", "model_name": records._name, "condition": condition, "record_count": len(records)}


def updated(records, **values):
    """As `ends_as`, and no other field may be asked for."""
    return {**ends_as(records, **values), "value": ", ".join(values)}


def _condition(values, more):
    leaves = [(field.replace("__", "."), "=", getattr(value, "id", value)) for field, value in values.items()]
    return repr([*more, *leaves])


# -- calls


def search(model, domain, *fields, **options):
    return "search", {"model": model, "domain": domain, "fields": list(fields or ["name"]), **options}


def total(model, domain, measure, by=None):
    ranking = {"groupby": [by], "order": f"{measure} desc", "limit": 1} if by else {}
    return "read_group", {"model": model, "domain": domain, "aggregates": [measure], **ranking}


def create(model, values):
    return "create_record", {"model": model, "values": values}


def update(records, **values):
    values = {field: getattr(value, "id", value) for field, value in values.items()}
    return "update_record", {"model": records._name, "ids": records.ids, "values": values}
