"""What foretells how often a word has a sense, when the word itself was seen seldom or never.

A sense is likely when its synset is common in English SemCor and the word is the usual translation of its lemmas.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable
from functools import cache
from math import log, log1p
from statistics import fmean

import numpy as np

from dialog_nlu.build.senses.corpus import Corpus
from dialog_nlu.build.senses.spaces import Spaces
from dialog_nlu.lexicon.concepts import category_of
from dialog_nlu.lexicon.entries import shipped_entry
from dialog_nlu.lexicon.storage import Floats

_ENDINGS = (("ies", "y"), ("ied", "y"), ("s", ""), ("es", ""), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", ""))


class _Counts:
    """Counts from which a document can be left out, so that training sees what a new text would."""

    def __init__(self) -> None:
        self._by_document: dict[Hashable, Counter[str]] = defaultdict(Counter)
        self._totals: Counter[Hashable] = Counter()

    def add(self, document: str, *keys: Hashable) -> None:
        for key in keys:
            self._by_document[key][document] += 1
            self._totals[key] += 1

    def times(self, key: Hashable, without: str) -> int:
        return self._totals[key] - self._by_document[key][without] if key in self._totals else 0

    def documents(self, key: Hashable, without: str) -> int:
        return len(self._by_document[key]) - (without in self._by_document[key]) if key in self._totals else 0


class _Translations:
    """How often words occur, and occur together, in WordNet's glosses and their Japanese translations."""

    def __init__(self, corpus: Corpus) -> None:
        lemmas = {lemma for synset in corpus.synsets.values() for lemma in synset.lemmas}
        possible = {
            word: {lemma for sense in senses for lemma in corpus.synsets[sense].lemmas}
            for word, senses in corpus.senses.items()
            if len(senses) > 1
        }

        @cache
        def forms(word: str) -> tuple[str, str]:
            stems = (word[: -len(end)] + base for end, base in _ENDINGS if word.endswith(end) and word[len(end) + 2 :])
            return word, next((stem for stem in stems if stem in lemmas), word)

        self.english: Counter[str] = Counter()
        self.japanese: Counter[str] = Counter()
        self.together: Counter[tuple[str, str]] = Counter()
        self.defines: Counter[tuple[str, str]] = Counter()
        self.illustrates: Counter[tuple[str, str]] = Counter()
        for glosses, used in ((corpus.definitions, self.defines), (corpus.examples, self.illustrates)):
            for synset, text, words in glosses:
                english = {form for word in re.findall("[a-z]+", text.lower()) for form in forms(word)}
                self.english.update(english)
                japanese = {word.lemma for word in words} | {token.base for word in words for token in word.tokens}
                for word in possible.keys() & japanese:
                    self.japanese[word] += 1
                    used[word, synset] += 1
                    self.together.update((word, lemma) for lemma in english & possible[word])


class PriorFeatures:
    def __init__(self, corpus: Corpus, spaces: Spaces) -> None:
        self._corpus, self._spaces, self._translations = corpus, spaces, _Translations(corpus)
        self._polysemy = Counter((lemma, key[-1]) for key, its in corpus.synsets.items() for lemma in its.lemmas)
        self._synonyms = defaultdict(list)
        for word, senses in corpus.senses.items():
            for sense in senses:
                self._synonyms[sense].append(word)
        self._japanese, self._english = _Counts(), _Counts()
        for document, _, _, _, word, senses in corpus.tagged:
            for sense in corpus.synsets.keys() & senses:
                lemmas = corpus.synsets[sense].lemmas
                self._japanese.add(document, word, sense, (word, sense), *((word, lemma) for lemma in lemmas))
        for document, sentences in corpus.english.items():
            for lemma, sense in (pair for sentence in sentences for pair in sentence):
                synset = corpus.synsets[sense]
                near = (("next to", other) for other in synset.hypernyms + synset.related)
                self._english.add(document, sense, (lemma, sense), (lemma, sense[-1]), *near)
        self._from_dictionary, self._kinship = cache(self._dictionary_rows), cache(self._measure_kinship)

    def rows(self, word: str, without: str = "") -> Floats:
        """A row for each sense of the word, as it would be had the document `without` never been read.

        The first column is the logarithm of the word's own count.
        """
        senses = self._corpus.senses[word]
        counted = np.array([self._corpus_row(word, sense, without) for sense in senses])
        rows = np.hstack([counted, self._synonym_rows(word, without), self._from_dictionary(word)])
        of_word = np.log1p([self._japanese.times(word, without), len(senses), self._translations.japanese[word]])
        return np.hstack([rows, rows - rows.max(0), np.tile(of_word, (len(senses), 1))]).astype(np.float32)

    def _measure_kinship(self, word: str, other: str) -> Floats:
        """By shared senses, by vectors and by the first character."""
        ours, theirs = set(self._corpus.senses[word]), set(self._corpus.senses[other])
        return np.array(
            [len(ours & theirs) / len(ours | theirs), self._spaces.kinship(word, other), word[0] == other[0]]
        )

    def _synonym_rows(self, word: str, without: str) -> Floats:
        """How often words like this one had each sense: what is known of 子供 holds for 子ども."""
        senses, documents = self._corpus.senses[word], self._japanese.documents
        rows = np.zeros((len(senses), 3), np.float32)
        for row, sense in zip(rows, senses, strict=True):
            for other in self._synonyms[sense]:
                if other != word and (count := documents((other, sense), without)):
                    row += self._kinship(word, other) * count / (documents(other, without) + 1) ** 0.5
        return np.log1p(3 * rows)

    def _dictionary_rows(self, word: str) -> Floats:
        senses, synsets, glosses = self._corpus.senses[word], self._corpus.synsets, self._translations
        shared = Counter(lemma for sense in senses for lemma in synsets[sense].lemmas)
        alike = Counter(kind for sense in senses for kind in (sense[-1], synsets[sense].file))
        entry = shipped_entry(word)
        readings = entry.readings if entry and entry.source == "vocabulary" else ()
        labelled = {reading.category: reading.share for reading in readings}
        rows = []
        for sense in senses:
            lemmas = synsets[sense].lemmas
            polysemy = [self._polysemy[lemma, sense[-1]] for lemma in lemmas]
            together = [glosses.together[word, lemma] for lemma in lemmas]
            english = [glosses.english[lemma] for lemma in lemmas]
            others = [self._corpus.senses[other] for other in self._synonyms[sense] if other != word]
            overlaps = [len(set(its).intersection(senses)) / len(its) for its in others] or [0.0]
            own_share = sum(count / ways for count, ways in zip(together, polysemy, strict=True))
            counts = [
                *synsets[sense].traits,
                own_share,
                sum(count / ways for count, ways in zip(english, polysemy, strict=True)),
                max(english),
                min(polysemy),
                fmean(polysemy),
                max(shared[lemma] for lemma in lemmas),
                glosses.illustrates[word, sense],
                glosses.defines[word, sense],
                len(others),
                fmean([len(its) for its in others] or [0]),
                alike[sense[-1]],
                alike[synsets[sense].file],
            ]
            shares = [
                max(both / (count + 2) for both, count in zip(together, english, strict=True)),
                max(together) / (glosses.japanese[word] + 2),
                own_share / (glosses.japanese[word] + 2),
                max(shared[lemma] / ways for lemma, ways in zip(lemmas, polysemy, strict=True)),
                fmean(overlaps),
                max(overlaps),
                labelled.get(category_of(sense) or "", 0.0),
                bool(labelled) and sense[-1] == "n" and category_of(sense) not in labelled,
                *(sense[-1] == letter for letter in "nvar"),
            ]
            rows.append([*map(log1p, counts), *shares])
        return np.hstack([np.array(rows, np.float32), self._spaces.likeness(word, senses)])

    def _corpus_row(self, word: str, sense: str, without: str) -> list[float]:
        japanese, english, glosses = self._japanese, self._english, self._translations
        total, own = japanese.times(word, without), japanese.times((word, sense), without)
        in_japanese, in_english = japanese.times(sense, without), english.times(sense, without)
        chances, by_gloss, by_corpus, expected, elsewhere = [], 0.0, [], 0.0, 0
        for lemma in self._corpus.synsets[sense].lemmas:
            here, anywhere = english.times((lemma, sense), without), english.times((lemma, sense[-1]), without)
            chances.append((here + 1 / self._polysemy[lemma, sense[-1]]) / (anywhere + 1))
            by_gloss += chances[-1] * (glosses.together[word, lemma] + 0.1)
            by_corpus.append((japanese.times((word, lemma), without) + 0.1) / (total + 1))
            expected += here * glosses.together[word, lemma] / (glosses.english[lemma] + 2)
            elsewhere += anywhere - here
        counts = [
            own,
            japanese.documents((word, sense), without),
            in_japanese - own,
            japanese.documents(sense, without),
            in_english,
            english.documents(sense, without),
            max(0, in_english - in_japanese),
            english.documents(("next to", sense), without),
            10 * expected,
            elsewhere,
        ]
        return [
            *map(log1p, counts),
            own / (total + 1),
            (own + 0.2) / (in_english + 2),
            max(chances),
            fmean(chances),
            by_gloss / (glosses.japanese[word] + 2),
            log(0.01 + by_gloss),
            max(by_corpus),
            max(share * chance for share, chance in zip(by_corpus, chances, strict=True)),
        ]
