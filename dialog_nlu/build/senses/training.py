"""Training both methods on a corpus."""

from collections import Counter, defaultdict
from functools import cache
from typing import NamedTuple

import numpy as np

from dialog_nlu.build.senses.corpus import Corpus, Instance
from dialog_nlu.build.senses.features import PriorFeatures
from dialog_nlu.build.senses.prior import Case, Prior
from dialog_nlu.build.senses.spaces import Spaces
from dialog_nlu.lexicon.storage import Floats
from dialog_nlu.senses.decision_list import DecisionList, learn_list
from dialog_nlu.senses.evidence import paper_evidence, vote_evidence
from dialog_nlu.senses.fitting import Choice, fit_rules
from dialog_nlu.senses.shipped import own_class, synset_classes

_SIMILARITY_SCALE = 5
# How firmly each kind of rule is held to zero. Chosen on training documents that were held out.
_OWN_PENALTY, _SYNSET_PENALTY, _FILE_PENALTY, _POS_PENALTY = 12.0, 30.0, 40.0, 8.0
_LEAST_WEIGHT = 0.015


class Vote(NamedTuple):
    priors: dict[str, dict[str, float]]
    rules: dict[str, dict[str, float]]
    """The weights by class and evidence."""
    vectors: dict[str, Floats]


def _ambiguous(corpus: Corpus, instances: list[Instance]) -> list[Instance]:
    return [one for one in instances if len(its := corpus.senses.get(one.word, ())) > 1 and set(its) & set(one.senses)]


def train_lists(corpus: Corpus, with_dictionary: bool = True) -> dict[str, DecisionList]:
    """The paper's DL+, or its DL without the dictionary's example sentences."""
    examples = defaultdict(list)
    for one in _ambiguous(corpus, [*corpus.tagged, *(corpus.dictionary_instances() if with_dictionary else ())]):
        evidence = paper_evidence(one.words, one.position, one.topic)
        examples[one.word] += [(evidence, sense) for sense in one.senses if sense in corpus.senses[one.word]]
    return {word: learn_list(its) for word, its in examples.items()}


def _penalty(name: str, piece: str) -> float:
    if " " in name:
        return _OWN_PENALTY
    return _POS_PENALTY if len(name) == 1 else _FILE_PENALTY if "." in name else _SYNSET_PENALTY


def _merged(rules: dict[str, dict[str, float]], corpus: Corpus) -> dict[str, dict[str, float]]:
    """Without the rules that weigh next to nothing, and with a part of speech's added to each of its files."""
    files = {synset.file: key[-1] for key, synset in corpus.synsets.items()}
    for file, letter in files.items():
        own, common = rules[file], rules[letter]
        rules[file] = {piece: own.get(piece, 0.0) + common.get(piece, 0.0) for piece in own.keys() | common.keys()}
    kept = {
        name: {
            piece: round(weight, 2)
            for piece, weight in sorted(weights.items())
            if abs(weight) >= _LEAST_WEIGHT * (3 if name in files else 1)
        }
        for name, weights in rules.items()
        if name not in files.values()
    }
    return {name: weights for name, weights in kept.items() if weights}


def train_vote(corpus: Corpus, spaces: Spaces) -> Vote:
    """The default rules and the vectors come first, and the other rules are fitted to what those leave unexplained."""
    features = PriorFeatures(corpus, spaces)
    rows = cache(features.rows)
    views = cache(lambda word, without: np.stack([spaces.views(sense, without) for sense in corpus.senses[word]]))
    instances = _ambiguous(corpus, corpus.tagged)
    # A word keeps its sense throughout a document, so its repeats there say little that is new.
    repeats = Counter((one.word, one.document) for one in instances)
    cases = []
    for one in instances:
        right = np.array([sense in one.senses for sense in corpus.senses[one.word]], np.float32)
        similarities = views(one.word, one.document) @ spaces.context(one) * _SIMILARITY_SCALE
        wanted = right / right.sum() * repeats[one.word, one.document] ** -0.5
        cases.append(Case(rows(one.word, one.document), similarities, wanted))
    prior = Prior(cases)

    @cache
    def classes(word: str) -> list[list[str]]:
        senses = corpus.senses[word]
        return [[own_class(word, s), *synset_classes(s), corpus.synsets[s].file, s[-1]] for s in senses]

    choices = [
        Choice(
            vote_evidence(one.words, one.position, one.topic),
            classes(one.word),
            (case.wanted > 0).tolist(),
            (scores + case.similarities @ prior.mix).tolist(),
            float(case.wanted.sum()),
        )
        for one, case, scores in zip(instances, cases, prior.scores([case.features for case in cases]), strict=True)
    ]
    words = [word for word, senses in corpus.senses.items() if len(senses) > 1]
    scores = prior.scores([features.rows(word) for word in words])
    senses = sorted({sense for word in words for sense in corpus.senses[word]})
    return Vote(
        {w: dict(zip(corpus.senses[w], its.tolist(), strict=True)) for w, its in zip(words, scores, strict=True)},
        _merged(fit_rules(choices, _penalty), corpus),
        {sense: prior.mix @ spaces.views(sense) * _SIMILARITY_SCALE for sense in senses},
    )
