"""Reading what the sense model is trained on."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from dialog_nlu.build.sources import Sources, existing, read_jsonl
from dialog_nlu.build.wordnet import english_wordnet, japanese_rows, japanese_words, synset_id
from dialog_nlu.lexicon.entries import Lexicon
from dialog_nlu.senses.focus import focus
from dialog_nlu.words.segment import Lexeme
from dialog_nlu.words.segmenter import Segmenter

DICTIONARY = "dictionary"
"""Stands for the document of an example sentence of Japanese WordNet."""
_TAGGED_WORD = re.compile(r'lemma="([^"]+)"[^>]*lexsn="([^";]+)')


class Synset(NamedTuple):
    """Nothing here comes from WordNet's sense counts or sense order, which were taken from all of SemCor."""

    file: str
    lemmas: list[str]
    hypernyms: list[str]
    related: list[str]
    traits: list[float]
    """Counts and flags that tell how central a synset is."""


class Instance(NamedTuple):
    document: str
    topic: str | None
    words: list[Lexeme]
    position: int
    word: str
    senses: list[str]


class Gloss(NamedTuple):
    synset: str
    english: str
    japanese: list[Lexeme]


@dataclass(frozen=True)
class Corpus:
    synsets: dict[str, Synset]
    senses: dict[str, list[str]]
    """The synsets of each Japanese word, by lookup key."""
    definitions: list[Gloss]
    examples: list[Gloss]
    tagged: list[Instance]
    english: dict[str, list[list[tuple[str, str]]]]
    """SemCor's sentences as (lemma, synset), for the documents of `tagged` and no others."""

    def dictionary_instances(self) -> Iterator[Instance]:
        """The paper's DL+: an example sentence of a synset is tagged with it wherever one of its words occurs."""
        for synset, _, words in self.examples:
            for index, word in enumerate(words):
                if word.entry and synset in word.entry.senses:
                    yield Instance(DICTIONARY, None, words, index, word.entry.lemma.lower(), [synset])


def _synset(synset: Any) -> Synset:
    lemmas = synset.lemmas()
    derived = [
        other.synset() for lemma in lemmas for other in lemma.derivationally_related_forms() + lemma.pertainyms()
    ]
    related = synset.similar_tos() + synset.also_sees() + synset.verb_groups() + synset.attributes() + derived
    hyponyms = synset.hyponyms()
    numbers = [int(lemma.key().split(":")[2]) for lemma in lemmas]
    traits = [
        *map(len, (lemmas, hyponyms, related, synset.examples(), synset.definition(), synset.frame_ids())),
        len(synset.part_meronyms() + synset.member_meronyms() + synset.part_holonyms()),
        synset.pos() == "s",
        lemmas[0].name()[0].isupper(),
        bool(synset.topic_domains()),
        bool(synset.usage_domains() + synset.region_domains()),
        any(lemma.antonyms() for lemma in lemmas),
        min(numbers),
        numbers.count(0) / len(numbers),
    ]
    return Synset(
        synset.lexname(),
        [lemma.name().lower() for lemma in lemmas],
        sorted(map(synset_id, synset.hypernyms() + synset.instance_hypernyms())),
        sorted(map(synset_id, hyponyms + related)),
        traits,
    )


def _english_document(nltk_data: Path, name: str, by_key: dict[str, str]) -> list[list[tuple[str, str]]]:
    folder = existing(nltk_data / "corpora" / "semcor")
    path = next(folder.glob(f"*/tagfiles/{name}.xml"), folder / f"{name}.xml")
    sentences = map(_TAGGED_WORD.findall, existing(path).read_text(encoding="utf-8").split("<s "))
    return [
        [(lemma, by_key[f"{lemma}%{key}"]) for lemma, key in sentence if f"{lemma}%{key}" in by_key]
        for sentence in sentences
    ]


def read_tagged(path: Path, segmenter: Segmenter) -> Iterator[Instance]:
    for row in read_jsonl(path):
        sentence = segmenter.segment(row["text"])
        for span in row["senses"]:
            if focused := focus(segmenter, row["text"], sentence, span["start"], span["end"], span["lemma"]):
                words, index = focused
                yield Instance(row["doc"], row["topic"], words, index, words[index].lemma.lower(), span["synsets"])


def read_corpus(sources: Sources) -> Corpus:
    segmenter = Segmenter(Lexicon())
    synsets, by_key = {}, {}
    for synset in english_wordnet(sources.nltk_data).all_synsets():
        identifier = synset_id(synset)
        synsets[identifier] = _synset(synset)
        by_key.update({lemma.key(): identifier for lemma in synset.lemmas()})
    senses: dict[str, set[str]] = defaultdict(set)
    for word, its in japanese_words(sources.nltk_data).items():
        senses[word.lower()].update(synsets.keys() & its)

    def glosses(kind: str) -> list[Gloss]:
        pairs = zip(japanese_rows(sources.nltk_data, kind), japanese_rows(sources.nltk_data, kind, "eng"), strict=True)
        return [
            Gloss(synset, english, segmenter.segment(japanese).words)
            for (synset, japanese), (_, english) in pairs
            if synset in synsets
        ]

    tagged = list(read_tagged(sources.corpora / "senses" / "train.jsonl.gz", segmenter))
    documents = sorted({instance.document for instance in tagged})
    return Corpus(
        synsets,
        {word: sorted(its) for word, its in sorted(senses.items())},
        glosses("def"),
        glosses("exe"),
        tagged,
        {name: _english_document(sources.nltk_data, name, by_key) for name in documents},
    )
