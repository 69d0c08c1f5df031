"""The built-in noun categories."""

from functools import cache
from typing import NamedTuple

from dialog_nlu.lexicon.storage import load_json
from dialog_nlu.text.normalize import lookup_key

ABSTRACT = frozenset(("other", "activity", "time", "feeling"))


class Category(NamedTuple):
    id: str
    japanese: str
    concept: str
    """The synset that stands for a word of which only the category is known."""
    covers: str


@cache
def categories() -> dict[str, Category]:
    """The categories by id, in the order of the model's columns."""
    return {row[0]: Category(*row) for row in load_json("categories")}


def builtin_category(name: str) -> str | None:
    """The id of the built-in category with this id or Japanese name, in any case or width."""
    key = lookup_key(name)
    return next((category.id for category in categories().values() if key in (category.id, category.japanese)), None)
