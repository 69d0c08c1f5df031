"""Reading the labelled word lists in resources/."""

import re
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

from dialog_nlu.build.sources import read_tsv
from dialog_nlu.text.marks import read_marked
from dialog_nlu.text.normalize import lookup_key, normalize
from dialog_nlu.text.tokenizer import tokenize

_TITLED = ("work", "game", "organization")
_COUNTED = re.compile("[^0-9一]+[0-9一二三]人|[ァ-ー]+[0-9一]杯|[時日月][0-9一]+[分日]")
"""As one word, 子供2人 would hide its number from a slot."""


class Label(NamedTuple):
    word: str
    categories: tuple[str, ...]
    """Likeliest first; empty for a string that is not a word."""
    concepts: tuple[str, ...]
    """English WordNet nouns for the word or just above it."""


def dialogue_counts(resources: Path) -> dict[str, int]:
    return {lookup_key(word): int(count) for word, _, count in read_tsv(resources / "vocabulary.tsv")}


def observed_categories(resources: Path) -> dict[str, Counter[str]]:
    """For common words with several categories, how often each was meant in a sample of training utterances."""
    observed: dict[str, Counter[str]] = defaultdict(Counter)
    for word, category, *_ in read_tsv(resources / "readings.tsv"):
        observed[lookup_key(word)][category] += 1
    return observed


def _merge(labels: dict[str, Label], word: str, categories: list[str], concept: str = "", adds: bool = False) -> None:
    """The first list to have a word decides its categories, unless a later one `adds` readings."""
    key = lookup_key(word)
    old = labels.get(key) or Label(normalize(word).text, (), ())
    merged = (*old.categories, *categories) if adds or not old.categories else old.categories
    concepts = (*old.concepts, concept) if concept else old.concepts
    labels[key] = Label(old.word, tuple(dict.fromkeys(merged)), concepts)


def _categories(field: str) -> list[str]:
    return [] if field == "-" else field.split(",")


def read_labels(resources: Path) -> dict[str, Label]:
    """Every labelled word by its lookup key, less those that are held out."""
    labels: dict[str, Label] = {}
    for word, categories, _ in read_tsv(resources / "vocabulary.tsv"):
        _merge(labels, word, _categories(categories))
    for word, categories, concept in read_tsv(resources / "nouns.tsv"):
        _merge(labels, word, _categories(categories), concept)
    for word, category, concept, *_ in read_tsv(resources / "ambiguous.tsv"):
        _merge(labels, word, [category], concept, adds=True)
    marked: dict[str, Counter[str]] = defaultdict(Counter)
    for path in sorted((resources / "examples").glob("*.txt")):
        for _, sentence in read_marked(path):
            for start, end, category in sentence.marks:
                marked[sentence.text[start:end]][category] += 1
    for word, counts in marked.items():
        commonest = [category for category, _ in counts.most_common(2)]
        is_phrase = any(token.pos1 in ("助詞", "形容詞") for token in tokenize(normalize(word).text))
        if not is_phrase or commonest[0] in _TITLED:  # 魔女の宅急便 is a word, and 車の運転 is not.
            _merge(labels, word, commonest)
    for word, _ in read_tsv(resources / "held-out.tsv"):
        labels.pop(lookup_key(word), None)
    return {key: label for key, label in labels.items() if not _COUNTED.fullmatch(key)}
