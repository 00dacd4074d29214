"""The words by which models and fields are known, in one language. All users share it, and get it filtered."""

import math
from collections import defaultdict
from dataclasses import dataclass

from odoo import api, models

from ...util.suggest import MODEL_ALIASES
from ...util.words import words
from ..common_models import COMMON_MODELS

#: What a match in each kind of text counts for.
LABEL, NAME, OPTION, HELP = 1.0, 0.8, 0.7, 0.25
#: People mean the everyday models far more often than their hundreds of helpers.
EVERYDAY = 1.5
#: Their values name kinds of record: "Customer Invoice".
KIND_FIELDS = ("move_type", "type", "state")


@dataclass(frozen=True)
class Topic:
    model: str
    field: str | None = None
    #: For a kind of record: the field and the value that select it.
    kind: tuple[str, str] | None = None


class DocsIndex:
    def __init__(self, env: api.Environment) -> None:
        #: Each text: what it is about, what it counts for, and how many words it has.
        self._texts: list[tuple[Topic, float, int]] = []
        self._by_word: dict[str, list[int]] = defaultdict(list)
        # sudo: the names of Odoo's screens, which only steer the ranking.
        for screen in (
            env["ir.actions.act_window"].sudo().search_fetch([("target", "!=", "new")], ["name", "res_model"])
        ):
            if screen.res_model in env:
                self._add(Topic(screen.res_model), screen.name, OPTION)
        for model in env.values():
            if not model._abstract and not model._transient:
                self._add_model(model)

    def _add_model(self, model: models.BaseModel) -> None:
        env, name = model.env, model._name
        for label in {env["ir.model"]._get(name).name, model._description, *MODEL_ALIASES.get(name, ())}:
            self._add(Topic(name), label, LABEL)
        self._add(Topic(name), name, NAME)
        for field in model._fields.values():
            topic = Topic(name, field.name)
            for label in {field._description_string(env), field.string}:
                self._add(topic, label, LABEL)
            self._add(topic, field.name, NAME)
            self._add(topic, field._description_help(env), HELP)
            if (
                field.name in KIND_FIELDS
                and field.type == "selection"
                and field.store
                and isinstance(field.selection, list)
            ):
                for value, label in field._description_selection(env):
                    self._add(
                        Topic(name, kind=(field.name, value)), label, LABEL if field.name == "move_type" else OPTION
                    )

    def _add(self, topic: Topic, text: str | None, weight: float) -> None:
        found = set(words(str(text or "")))
        for word in found:
            self._by_word[word].append(len(self._texts))
        self._texts.append((topic, weight * (EVERYDAY if topic.model in COMMON_MODELS else 1), len(found)))

    def ranked(self, query: str) -> list[Topic]:
        """Best first: by how much of the query a text covers, rare words most, and by how little else it says."""
        rarity = {word: 1 / math.log(len(self._by_word[word]) + 2) for word in words(query) if word in self._by_word}
        hits: dict[int, list[float]] = defaultdict(list)
        for word, worth in rarity.items():
            for place in self._by_word[word]:
                hits[place].append(worth)
        scores: dict[Topic, float] = defaultdict(float)
        for place, worths in hits.items():
            topic, weight, length = self._texts[place]
            score = weight * (sum(worths) / sum(rarity.values())) ** 2 * (len(worths) / length) ** 0.3
            scores[topic] = max(scores[topic], score)
        return sorted(scores, key=lambda topic: (-scores[topic], len(topic.model), topic.model, topic.field or ""))
