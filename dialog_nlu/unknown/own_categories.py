"""A bot's own categories, inferred from a handful of words or examples.

An own category is a kind of the built-in ones that its members have: `menu` is a kind of `food`. A word's chance of
being in it is its chance of having those categories, scaled by how much it resembles the nearest member.
"""

import threading
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from dialog_nlu.errors import InputError
from dialog_nlu.lexicon.categories import builtin_category, categories
from dialog_nlu.lexicon.storage import Floats
from dialog_nlu.lexicon.vectors import vectors
from dialog_nlu.model import Evidence
from dialog_nlu.text.normalize import check_text, lookup_key
from dialog_nlu.unknown.decision import Decision
from dialog_nlu.unknown.mixture import weigh_form
from dialog_nlu.words.segment import Lexeme

_FIT_OF_A_STRANGER = 0.65
_FIT_OF_A_TWIN = 0.97
_MOST_BY_VECTOR = 0.8
"""Rare words share vectors, so a shared head is the surer sign."""
_SHARPNESS = 10.0
_LEAST_CHANCE = 0.02
_TYPICAL_SHARE = 0.5


class Member(NamedTuple):
    word: str
    head: str
    vector: Floats | None
    chances: dict[str, float]
    """Of the built-in categories."""


def describe_word(word: Lexeme, decision: Decision) -> Member:
    head = weigh_form(word).form.head
    head_key = head.lemma.lower() if head and len(head.lemma) > (0 if head.lemma > "ヿ" else 2) else word.key
    vector = vectors().vector(word.key)
    chances = decision.chances()
    return Member(word.lemma, head_key, vectors().vector(head_key) if vector is None else vector, chances)


class Summary(NamedTuple):
    kinds: dict[str, float]
    """How typical each built-in category is of the members, up to 1."""
    heads: dict[str, str]
    vector_words: list[str]
    matrix: Floats


@dataclass
class _Category:
    like: str | None = None
    is_open: bool = True
    members: dict[str, Member] = field(default_factory=dict)
    summary: Summary | None = None

    def summarize(self) -> Summary:
        totals: dict[str, float] = {}
        for member in self.members.values():
            for category, chance in member.chances.items():
                totals[category] = totals.get(category, 0.0) + chance
        typical = _TYPICAL_SHARE * max(totals.values(), default=1.0)
        kinds = (
            {self.like: 1.0}
            if self.like
            else {category: min(1.0, total / typical) for category, total in totals.items()}
        )
        heads = {head: member.word for member in self.members.values() for head in (member.head, member.word.lower())}
        rows = {member.word: member.vector for member in self.members.values() if member.vector is not None}
        return Summary(kinds, heads, list(rows), np.array(list(rows.values()), np.float32))


def _resemblance(word: Member, summary: Summary) -> tuple[float, str | None]:
    if word.head in summary.heads:
        return 1.0, summary.heads[word.head]
    if word.vector is None or not summary.vector_words:
        return 0.0, None
    likeness = summary.matrix @ word.vector
    return _MOST_BY_VECTOR * min(1.0, max(0.0, float(likeness.max()))), summary.vector_words[int(likeness.argmax())]


class OwnCategories:
    def __init__(self) -> None:
        self._categories: dict[str, _Category] = {}
        self._lock = threading.Lock()

    def __bool__(self) -> bool:
        return bool(self._categories)

    def names(self) -> list[str]:
        with self._lock:
            return list(self._categories)

    def resolve(self, name: str) -> str:
        """The id for a category's name in any case or width. A new name becomes a new category."""
        key = lookup_key(check_text(name, "category"))
        if not key:
            raise InputError("the category is empty: use a built-in one such as food, or a name of your own")
        with self._lock:
            found = builtin_category(key) or next((own for own in self._categories if lookup_key(own) == key), None)
            if found is None:
                found = name.strip()
                self._categories[found] = _Category()
        return found

    def declare(self, name: str, like: str | None, is_open: bool) -> str:
        """Returns the category's id."""
        kind = None if like is None else builtin_category(like)
        if like is not None and kind is None:
            raise InputError(f"{like!r} is not a built-in category: use one of {', '.join(categories())}")
        name = self.resolve(name)
        if category := self._categories.get(name):
            with self._lock:
                category.like, category.is_open, category.summary = kind, is_open, None
        return name

    def is_open(self, name: str) -> bool:
        """True too for a name that is not declared yet, such as one that another process stored an example of."""
        return name not in self._categories or self._categories[name].is_open

    def add_member(self, name: str, source: str, member: Member) -> None:
        with self._lock:
            self._categories[name].members[source] = member
            self._categories[name].summary = None

    def remove_member(self, source: str) -> None:
        with self._lock:
            for category in self._categories.values():
                if category.members.pop(source, None):
                    category.summary = None

    def _summaries(self) -> dict[str, Summary]:
        with self._lock:
            for category in self._categories.values():
                category.summary = category.summary or category.summarize()
            return {
                name: category.summary
                for name, category in self._categories.items()
                if category.is_open and category.summary
            }

    def chances(self, word: Lexeme, decision: Decision) -> dict[str, tuple[float, Evidence]]:
        """Each open category's probability. Those of the same kind share theirs out by resemblance."""
        builtin = decision.chances()
        summaries = self._summaries()
        fits = {
            name: sum(chance * summary.kinds.get(kind, 0.0) for kind, chance in builtin.items())
            for name, summary in summaries.items()
        }
        fits = {name: fit for name, fit in fits.items() if fit >= _LEAST_CHANCE}
        if not fits:
            return {}
        member = describe_word(word, decision)
        nearest = {name: _resemblance(member, summaries[name]) for name in fits}
        claims = {name: fit * float(np.exp(_SHARPNESS * nearest[name][0])) for name, fit in fits.items()}
        found = {}
        for name, fit in fits.items():
            resemblance, twin = nearest[name]
            chance = (
                fit
                * (_FIT_OF_A_STRANGER + (_FIT_OF_A_TWIN - _FIT_OF_A_STRANGER) * resemblance)
                * claims[name]
                / sum(claims.values())
            )
            details = {
                "category": name,
                "kind_of": decision.category,
                "word": twin,
                "similarity": round(resemblance, 3),
            }
            found[name] = (chance, Evidence("own category", chance, details))
        return found
