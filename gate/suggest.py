"""What a mistaken name was probably meant to be."""

import re
from collections.abc import Iterable, Mapping
from difflib import SequenceMatcher

MOST = 5
LIKELY = 0.66
#: Old and everyday names that no spelling distance would find.
MODEL_ALIASES = {
    "account.move": ("account.invoice", "invoice", "bill", "vendor.bill", "credit.note"),
    "account.move.line": ("account.invoice.line", "invoice.line"),
    "res.partner": ("contact", "customer", "client", "partner", "supplier", "vendor", "res.customer", "res.contact"),
    "sale.order": ("quotation", "quote", "order", "sale.quotation", "sales.order"),
    "crm.lead": ("lead", "opportunity", "crm.opportunity", "deal"),
    "product.template": ("product",),
    "hr.employee": ("employee",),
    "project.task": ("task",),
    "stock.picking": ("delivery", "receipt", "transfer"),
    "stock.quant": ("stock", "inventory"),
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
        return max(close, LIKELY if target and f" {target} " in f" {plain} " else 0.0)

    scores = {name: max(map(score, (name, *labels))) for name, labels in names.items()}
    best = max(scores.values(), default=0.0)
    floor = 1.0 if best == 1.0 else LIKELY
    return sorted((name for name in scores if scores[name] >= floor), key=lambda name: (-scores[name], len(name)))[
        :MOST
    ]


def did_you_mean(names: Iterable[str]) -> str:
    listed = ", ".join(names)
    return f" Did you mean: {listed}?" if listed else ""


def quote(value: object, most: int = 80) -> str:
    """A caller's value, short enough for a message."""
    text = repr(value)
    return text if len(text) <= most else text[: most - 1] + "…"
