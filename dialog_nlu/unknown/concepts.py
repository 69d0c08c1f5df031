"""The nearest WordNet concept for a noun that has no sense of its own."""

from functools import cache, lru_cache

from dialog_nlu.lexicon.categories import categories
from dialog_nlu.lexicon.concepts import category_of
from dialog_nlu.lexicon.entries import shipped_entry
from dialog_nlu.lexicon.storage import Table
from dialog_nlu.model import Token
from dialog_nlu.unknown.form import known_parts

LONGEST_ENDING = 7

_NAME_CONCEPTS = {"地名": "08630985-n", "人名": "00007846-n"}


@cache
def _by_ending() -> Table:
    """Under `category ending`, the deepest concept that covers most labelled words that end so."""
    return Table("ending-concepts")


def concept_in(key: str, category: str) -> str | None:
    entry = shipped_entry(key)
    if entry is None:
        return None
    labelled = (reading.concept for reading in entry.readings if reading.category == category and reading.concept)
    return next(labelled, None) or next((sense for sense in entry.senses if category_of(sense) == category), None)


@lru_cache(maxsize=5_000)
def nearest_concept(surface: str, tokens: tuple[Token, ...], category: str) -> str:
    """Words that end alike come before the head's own concept: 〜チキン is a dish, and チキン a meat."""
    key = surface.lower()
    if (
        len(tokens) == 1
        and tokens[0].pos3 in _NAME_CONCEPTS
        and category_of(_NAME_CONCEPTS[tokens[0].pos3]) == category
    ):
        return _NAME_CONCEPTS[tokens[0].pos3]  # 北海道 is no kind of 道.
    first, head = known_parts(key, tokens)
    shortest = len(head.lemma) if head else 1 if key[-1] > "ヿ" else 3
    endings = (
        _by_ending().get(f"{category} {key[-length:]}")
        for length in range(min(len(key), LONGEST_ENDING), shortest - 1, -1)
    )
    parts = (concept_in(part.lemma.lower(), category) for part in (head, first) if part)
    found = next(filter(None, endings), None) or next(filter(None, parts), None)
    return found or categories()[category].concept
