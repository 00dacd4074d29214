"""What a mistaken name was probably meant to be."""

import re
from collections.abc import Iterable, Mapping
from difflib import SequenceMatcher

MOST = 5
LIKELY = 0.66
#: The score of `phone` for `phone_number`.
PART = 0.8
#: Old and everyday names that no spelling distance would find. The most usual model comes first.
MODEL_ALIASES = {
    "res.partner": ("contact", "customer", "client", "partner", "supplier", "vendor", "res.customer", "res.contact"),
    "sale.order": ("quotation", "quote", "order", "sale.quotation", "sales.order"),
    "crm.lead": ("lead", "opportunity", "crm.opportunity", "deal"),
    "account.move": ("account.invoice", "invoice", "bill", "vendor.bill", "credit.note"),
    "account.move.line": ("account.invoice.line", "invoice.line"),
    "product.template": ("product",),
    "hr.employee": ("employee",),
    "project.task": ("task",),
    "stock.picking": ("delivery", "receipt", "transfer"),
    "stock.quant": ("stock", "inventory"),
}
FIELD_ALIASES = {
    "stage_id": ("state", "status"),
    "state": ("status", "stage"),
    "partner_id": ("customer", "client", "contact"),
    "user_id": ("salesperson", "owner", "responsible"),
}


def _plain(text: str) -> str:
    return (
        re.sub(r"[\W_]+", " ", text[:80].casefold()).strip().removesuffix(" ids").removesuffix(" id").removesuffix("s")
    )


def nearest(wanted: str, names: Mapping[str, Iterable[str]]) -> list[str]:
    """The keys of `names` whose own spelling, or one of whose labels, is closest to `wanted`. Best first."""
    target = _plain(wanted)
    matcher = SequenceMatcher(b=target, autojunk=False)

    def score(text: str) -> float:
        plain = _plain(text)
        matcher.set_seq1(plain)
        close = matcher.ratio() if matcher.real_quick_ratio() >= LIKELY and matcher.quick_ratio() >= LIKELY else 0.0
        if close < PART and plain[:1] != target[:1]:
            # Short words share letters by chance, as `city` does with `activity`.
            close = 0.0
        is_part, has_part = f" {target} " in f" {plain} ", f" {plain} " in f" {target} "
        return max(close, LIKELY if target and is_part else 0.0, PART if plain and has_part else 0.0)

    scores = {name: max(map(score, (name, *labels))) for name, labels in names.items()}
    best = max(scores.values(), default=0.0)
    floor = 1.0 if best == 1.0 else LIKELY
    likely = (name for name in scores if scores[name] >= floor)
    return sorted(likely, key=lambda name: (-scores[name], len(name), name))[:MOST]


def did_you_mean(names: Iterable[str]) -> str:
    listed = ", ".join(names)
    return f" Did you mean: {listed}?" if listed else ""


def quote(value: object, most: int = 80) -> str:
    """A caller's value, short enough for a message."""
    text = repr(value)
    return text if len(text) <= most else text[: most - 1] + "…"
