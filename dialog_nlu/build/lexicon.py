"""Compiling the categories, the concept graph and the words."""

import math
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

from dialog_nlu.build.labels import Label, dialogue_counts, observed_categories, read_labels
from dialog_nlu.build.sources import Sources, read_tsv
from dialog_nlu.build.wordnet import english_wordnet, japanese_words, synset_id
from dialog_nlu.lexicon.concepts import Concept
from dialog_nlu.lexicon.entries import Entry, Reading
from dialog_nlu.lexicon.storage import MODEL_FORMAT, save_json, save_keys, save_table
from dialog_nlu.lexicon.vectors import vectors
from dialog_nlu.text.tokenizer import tokenize
from dialog_nlu.words.compounds import is_nominal
from dialog_nlu.words.lexemes import NOUN_LIKE

# How often a word is meant in its first, second and third listed category.
_SHARES = {1: (1.0,), 2: (0.85, 0.15), 3: (0.78, 0.14, 0.08), 4: (0.74, 0.12, 0.07, 0.07)}
_LIST_MENTIONS = 3.0
_LEAST_SHARE = 0.05
_SYNONYMS_KEPT = 3


def _hypernyms(synset: Any) -> list[Any]:
    return sorted(synset.hypernyms() + synset.instance_hypernyms())


def _noun_categories(wordnet: Any, anchors: dict[str, set[str]]) -> dict[str, str]:
    """Each noun synset's category: the first that has one of its ancestors as an anchor."""
    found = {}
    for synset in wordnet.all_synsets("n"):
        above = {synset.name(), *(ancestor.name() for ancestor in synset.closure(_hypernyms))}
        found[synset_id(synset)] = next(category for category, names in anchors.items() if names & above)
    return found


def _concepts(
    wordnet: Any, words: dict[str, list[str]], category_of: dict[str, str], resources: Path
) -> dict[str, str]:
    counts = dialogue_counts(resources)
    named = {row[1] for row in read_tsv(resources / "chat-senses.tsv")}

    def clarity(word: str) -> tuple[float, str]:
        """Common words with few senses name a concept best."""
        key = word.lower()
        return -(1 + math.log1p(counts.get(key, 0)) + 2 * (vectors().row(key) is not None)) / math.sqrt(
            1 + len(words[word])
        ), word

    synonyms = defaultdict(list)
    for word in sorted(words, key=clarity):
        for synset in words[word]:
            synonyms[synset].append(word)
    records = {}
    for synset in wordnet.all_synsets():
        identifier = synset_id(synset)
        if identifier in category_of or identifier in synonyms or synset.hyponyms() or synset.name() in named:
            hypernyms = tuple(map(synset_id, _hypernyms(synset)))
            names = tuple(synonyms[identifier][:_SYNONYMS_KEPT])
            english = synset.lemma_names()[0].replace("_", " ")
            records[identifier] = Concept(
                identifier, category_of.get(identifier), hypernyms, english, names
            ).to_record()
    return records


def _shares(listed: tuple[str, ...], observed: Counter[str]) -> dict[str, float]:
    """How often a word has each category: by its order in the list, corrected by its labelled mentions."""
    kept = listed[: len(_SHARES)]
    odds = {category: _LIST_MENTIONS * share for category, share in zip(kept, _SHARES[len(kept)], strict=True)}
    for category, count in observed.items():
        if category in odds or count > 1:
            odds[category] = odds.get(category, 0.0) + count
    total = sum(odds.values())
    floored = {category: max(value / total, _LEAST_SHARE) for category, value in odds.items()}
    return {category: floored[category] / sum(floored.values()) for category in sorted(odds, key=lambda c: -odds[c])}


def _labelled_readings(
    label: Label, shares: dict[str, float], senses: list[str], wordnet: Any, category_of: dict[str, str]
) -> tuple[Reading, ...]:
    """The label's concept for a category is its English noun's first synset there, the word's own if it can be."""
    named = [synset_id(synset) for english in label.concepts for synset in wordnet.synsets(english, "n")]
    named.sort(key=lambda synset: synset not in senses)
    return tuple(
        Reading(category, share, next((synset for synset in named if category_of[synset] == category), None))
        for category, share in shares.items()
    )


def _wordnet_readings(senses: list[str], category_of: dict[str, str]) -> tuple[Reading, ...]:
    counts = Counter(category_of[synset] for synset in senses if synset in category_of)
    return tuple(Reading(category, count / counts.total(), None) for category, count in counts.most_common())


def _needs_listing(word: str) -> bool:
    """Whether the tokeniser may miss the word (鬼滅の刃) and a match in running text is unlikely to be chance."""
    tokens = tokenize(word)
    hiragana = sum("ぁ" <= character <= "ゖ" for character in word)
    if len(tokens) < 2 or (all(map(is_nominal, tokens)) and tokens[-1].pos1 != "接頭辞" and hiragana < 2):
        return False
    if any(token.pos1 in ("助詞", "助動詞", "連体詞", "代名詞") for token in (tokens[0], tokens[-1])):
        return len(word) >= 5
    return len(word) >= (4 if hiragana == len(word) else 3)


def _is_noun_like(word: str) -> bool:
    """Whether UniDic calls the word a noun although it is used as an adjective or an adverb."""
    tokens = tokenize(word + "の")
    return len(tokens) == 2 and tokens[0].pos1 == "名詞" and tokens[0].pos3 in NOUN_LIKE


def build_lexicon(sources: Sources) -> None:
    wordnet = english_wordnet(sources.nltk_data)
    rows = list(read_tsv(sources.resources / "categories.tsv"))
    category_of = _noun_categories(wordnet, {category: set(anchors.split()) for category, _, anchors, _ in rows})
    save_json(
        "categories",
        [(c, ja, synset_id(wordnet.synset(anchors.split()[0])), covers) for c, ja, anchors, covers in rows],
    )
    words = japanese_words(sources.nltk_data)
    save_table("concepts", _concepts(wordnet, words, category_of, sources.resources))

    senses_of: dict[str, list[str]] = defaultdict(list)
    entries = {}
    for word, synsets in words.items():
        key = word.lower()
        senses = senses_of[key] = list(dict.fromkeys(senses_of[key] + synsets))
        entries[key] = Entry(word, "wordnet", _wordnet_readings(senses, category_of), tuple(senses))
    every_label = read_labels(sources.resources)
    for key, label in every_label.items():
        if not label.categories and _is_noun_like(label.word):
            entries[key] = Entry(label.word, "wordnet", (), tuple(senses_of[key]))
    labels = {key: label for key, label in every_label.items() if label.categories}
    observed = observed_categories(sources.resources)
    for key, label in labels.items():
        readings = _labelled_readings(
            label, _shares(label.categories, observed[key]), senses_of[key], wordnet, category_of
        )
        entries[key] = Entry(label.word, "vocabulary", readings, tuple(senses_of[key]))
    save_table("words", {key: entry.to_record(key) for key, entry in entries.items()})
    save_keys("names", sorted(key for key, label in labels.items() if _needs_listing(label.word)))


def start_model() -> None:
    save_json("format", {"format": MODEL_FORMAT})
