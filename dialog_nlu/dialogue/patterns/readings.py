"""What a word may be: its categories and concepts, or for a pronoun, the words that it may stand for."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from dialog_nlu.dialogue.patterns.slot import Slot
from dialog_nlu.dialogue.patterns.utterance import Utterance
from dialog_nlu.dialogue.patterns.views import Cut, Meanings
from dialog_nlu.lexicon.categories import categories
from dialog_nlu.lexicon.concepts import ancestors, category_of
from dialog_nlu.lexicon.entries import shipped_entry
from dialog_nlu.model import Word
from dialog_nlu.text.normalize import lookup_key
from dialog_nlu.unknown.form import known_parts

POSSIBLE = 0.03
"""Enough where the pattern's own words, or the bot's question, speak for the type."""

_FORMAL_NOUNS = frozenset("事 物 所 方 為 訳 筈 積り 奴 様 内 侭 感じ 前 後 中 間 頃 因み 他".split())
_CROPS = ("plant", "food")
"""ナス is a vegetable whether it is planted or eaten."""
_REMEMBERED = 30
_THINGS = frozenset(("其れ", "此れ", "彼れ"))
_PLACES = frozenset(("其処", "此処", "彼処", "其方", "彼方"))
_PARTNERS = frozenset(("彼女", "彼"))
"""In chat these name a person, as 彼氏 does, and stand for no earlier word."""
_PLACE_CATEGORIES = frozenset(("place", "organization", "event"))


@lru_cache(maxsize=20_000)
def _concepts_of(lemma: str, category: str) -> frozenset[str]:
    entry = shipped_entry(lookup_key(lemma))
    if entry is None:
        return frozenset()
    alike = _CROPS if category in _CROPS else (category,)
    nearest = [one.concept for one in entry.readings if one.concept and one.category in alike]
    own = [sense for sense in entry.senses if category_of(sense) == category]
    return frozenset().union(*map(ancestors, nearest or own))


@lru_cache(maxsize=2_000)
def _concepts_as_read(lemma: str, category: str, *chosen: str | None) -> frozenset[str]:
    listed = _concepts_of(lemma, category)
    synsets = listed.union(*[ancestors(synset) for synset in chosen if synset])
    return listed if len(synsets) == len(listed) else synsets


def readings(word: Word) -> Iterator[tuple[str, float, frozenset[str]]]:
    """Each category that the word may have, its probability, and the synsets that the word is then under."""
    if word.category:
        synsets = _concepts_as_read(word.lemma, word.category, word.concept, word.sense)
        yield word.category, word.confidence or 0.0, synsets
    for category, probability in word.alternatives:
        if probability >= POSSIBLE:
            yield category, probability, _concepts_of(word.lemma, category)


def names_something(word: Word) -> bool:
    """A noun, and not one that only has a grammatical use: こと, 前, ちなみ(に)."""
    if word.start == 0 and word.text == "うち" and word.category == "place":  # Home, unlike 若いうちに.
        return True
    return word.pos == "noun" and not (len(word.tokens) == 1 and word.tokens[0].lemma in _FORMAL_NOUNS)


def is_listed(word: Word) -> bool:
    """Whether the vocabulary gives its categories. Those of any other word are inferred."""
    entry = None if word.unknown else shipped_entry(lookup_key(word.lemma))
    return entry is not None and entry.source == "vocabulary"


def categories_by_head(word: Word) -> set[str]:
    """Those of its last part, if it was inferred to have one of them: 横浜銀行 is as much a place as 銀行 is."""
    _, head = known_parts(lookup_key(word.lemma), word.tokens)
    listed = {reading.category for reading in head.readings} if head and head.source == "vocabulary" else set()
    return listed if word.category in listed else set()


def _as_word(slot: Slot) -> Word:
    return Word(
        slot.text,
        slot.start,
        slot.end,
        str(slot.value),
        "noun",
        (),
        unknown=slot.unknown,
        category=slot.category,
        confidence=slot.confidence,
        concept=slot.concept,
    )


def antecedents(pronoun: Word, utterance: Utterance) -> list[Word]:
    """What それ or そこ may stand for, the latest first."""
    lemma = pronoun.tokens[0].lemma
    if pronoun.text in _PARTNERS:
        return [replace(pronoun, pos="noun", category="person", confidence=1.0)]
    if lemma not in _THINGS and lemma not in _PLACES:
        return []
    if "antecedents" not in utterance.found:
        nouns = [word for word in utterance.analysis.words if names_something(word)][:_REMEMBERED]
        utterance.found["antecedents"] = [*map(_as_word, utterance.mentioned), *nouns]
    return [
        word
        for word in reversed(utterance.found["antecedents"])
        if (not word.tokens or word.end <= pronoun.start)
        and (word.category in _PLACE_CATEGORIES if lemma in _PLACES else word.category not in ("time", "other"))
    ]


def word_meanings(word: Word, utterance: Utterance) -> set[str]:
    """The categories and synsets that a noun or pronoun may have."""
    found = set()
    for noun in antecedents(word, utterance) if word.pos == "pronoun" else (word,):
        for category, _, synsets in readings(noun):
            found.add(category)
            found |= synsets
        if noun.concept and noun.category not in categories():  # A bot's own category is a kind of this one.
            found.add(category_of(noun.concept) or "")
    return found


def meanings(cut: Cut, utterance: Utterance) -> Meanings:
    """For looking patterns and places up."""
    if cut.meanings is None:
        own = [(word.start, word_meanings(word, utterance)) for word in cut.words if word.pos in ("noun", "pronoun")]
        cut.meanings = Meanings(set().union(*[meant for _, meant in own]), own)
    return cut.meanings
