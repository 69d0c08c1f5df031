"""WordNet's synsets and their hypernym graph."""

from functools import cache, lru_cache

from msgspec import Struct

from dialog_nlu.lexicon.storage import Table


class Concept(Struct, frozen=True, gc=False):
    id: str
    category: str | None
    """None for verbs, adjectives and adverbs."""
    hypernyms: tuple[str, ...]
    english: str
    synonyms: tuple[str, ...]
    """The commonest few Japanese words for it."""

    @property
    def name(self) -> str:
        return self.synonyms[0] if self.synonyms else self.english

    def to_record(self) -> str:
        return "\t".join((self.category or "", " ".join(self.hypernyms), self.english, "|".join(self.synonyms)))


@cache
def _table() -> Table:
    return Table("concepts")


@lru_cache(maxsize=4_000)
def concept(synset: str) -> Concept | None:
    """The synset with an id such as 07555863-n."""
    record = _table().get(synset)
    if record is None:
        return None
    category, hypernyms, english, synonyms = record.split("\t")
    names = tuple(synonyms.split("|")) if synonyms else ()
    return Concept(synset, category or None, tuple(hypernyms.split()), english, names)


@lru_cache(maxsize=2_000)
def category_of(synset: str) -> str | None:
    """Most synsets are asked nothing else, so no `Concept` is made."""
    return (_table().get(synset) or "").partition("\t")[0] or None


@lru_cache(maxsize=10_000)
def hypernym_paths(synset: str) -> tuple[tuple[str, ...], ...]:
    """Every path from the synset itself up to a root."""
    found = concept(synset)
    if found is None or not found.hypernyms:
        return ((synset,),)
    return tuple((synset, *path) for hypernym in found.hypernyms for path in hypernym_paths(hypernym))


@lru_cache(maxsize=10_000)
def ancestors(synset: str) -> frozenset[str]:
    """The synset and all that are above it."""
    return frozenset(step for path in hypernym_paths(synset) for step in path)


def describe(synset: str) -> str:
    """A sense by its synonyms and hypernyms: `猫, ネコ < ネコ科 < 肉食動物`."""
    found = concept(synset)
    if found is None:
        return synset
    above = (concept(hypernym) for hypernym in hypernym_paths(synset)[0][1:3])
    return " < ".join([", ".join(found.synonyms[:3]) or found.english, *(step.name for step in above if step)])
