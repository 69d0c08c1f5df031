"""Training both methods on a corpus."""

from collections import Counter, defaultdict
from functools import cache
from math import fsum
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
from dialog_nlu.senses.vote import Candidate, tally

_SIMILARITY_SCALE = 5
# How firmly each kind of rule is held to zero. Chosen on training documents that were held out.
_OWN_PENALTY, _SYNSET_PENALTY, _FILE_PENALTY, _POS_PENALTY = 16.0, 35.0, 80.0, 10.0
_LEAST_WEIGHT = 0.03


class Vote(NamedTuple):
    priors: dict[str, dict[str, float]]
    rules: dict[str, dict[str, float]]
    """The weights by class and evidence."""
    vectors: dict[str, Floats]


def _ambiguous(corpus: Corpus, instances: list[Instance]) -> list[Instance]:
    return [one for one in instances if len(its := corpus.senses.get(one.word, ())) > 1 and set(its) & set(one.senses)]


def train_lists(corpus: Corpus, with_dictionary: bool = True) -> dict[str, DecisionList]:
    """The paper's DL+, or its DL without the dictionary's example sentences."""
    examples: dict[str, list[tuple[set[str], str]]] = defaultdict(list)
    for one in _ambiguous(corpus, [*corpus.tagged, *(corpus.dictionary_instances() if with_dictionary else ())]):
        evidence = paper_evidence(one.words, one.position, one.topic)
        examples[one.word] += [(evidence, sense) for sense in one.senses if sense in corpus.senses[one.word]]
    return {word: learn_list(its) for word, its in examples.items()}


def _penalty(name: str, piece: str) -> float:
    """The narrower the class, the freer its rules, except that grammar tells a part of speech plainly."""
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
        name: {piece: round(weight, 2) for piece, weight in sorted(weights.items()) if abs(weight) >= _LEAST_WEIGHT}
        for name, weights in rules.items()
        if name not in files.values()
    }
    return {name: weights for name, weights in kept.items() if weights}


def _pos_scores(choices: list[Choice]) -> list[Floats]:
    """What rules shared by a whole part of speech, on their own, add to each sense of each choice."""
    narrowed = [choice._replace(classes=[names[-1:] for names in choice.classes]) for choice in choices]
    rules = fit_rules(narrowed, _penalty)
    candidates = {letter: Candidate(letter, 0.0, ((letter, weights),)) for letter, weights in rules.items()}
    scores = []
    for choice in narrowed:
        totals = {letter: fsum(tally(one, set(choice.evidence)).values()) for letter, one in candidates.items()}
        scores.append(np.array([totals[letter] for (letter,) in choice.classes], np.float32))
    return scores


def train_vote(corpus: Corpus, spaces: Spaces) -> Vote:
    """The default rules and the vectors come first, and the other rules are fitted to what those leave unexplained."""
    features = PriorFeatures(corpus, spaces)
    rows = cache(features.rows)
    views = cache(lambda word, without: np.stack([spaces.views(sense, without) for sense in corpus.senses[word]]))

    @cache
    def classes(word: str) -> list[list[str]]:
        senses = corpus.senses[word]
        return [[own_class(word, s), *synset_classes(s), corpus.synsets[s].file, s[-1]] for s in senses]

    instances = _ambiguous(corpus, corpus.tagged)
    # A word keeps its sense throughout a document, so its repeats there say little that is new.
    repeats = Counter((one.word, one.document) for one in instances)
    choices = [
        Choice(
            vote_evidence(one.words, one.position, one.topic),
            classes(one.word),
            [sense in one.senses for sense in corpus.senses[one.word]],
            rows(one.word, one.document)[:, 0].tolist(),
            repeats[one.word, one.document] ** -0.5,
        )
        for one in instances
    ]
    cases = [
        Case(
            rows(one.word, one.document),
            views(one.word, one.document) @ spaces.context(one) * _SIMILARITY_SCALE,
            offsets,
            np.array(choice.right, np.float32) * (choice.importance / sum(choice.right)),
        )
        for one, choice, offsets in zip(instances, choices, _pos_scores(choices), strict=True)
    ]
    prior = Prior(cases)
    choices = [
        choice._replace(offsets=(scores + case.similarities @ prior.mix).tolist())
        for choice, case, scores in zip(choices, cases, prior.scores([case.features for case in cases]), strict=True)
    ]
    words = [word for word, senses in corpus.senses.items() if len(senses) > 1]
    scores = prior.scores([features.rows(word) for word in words])
    senses = sorted({sense for word in words for sense in corpus.senses[word]})
    return Vote(
        {w: dict(zip(corpus.senses[w], its.tolist(), strict=True)) for w, its in zip(words, scores, strict=True)},
        _merged(fit_rules(choices, _penalty), corpus),
        {sense: prior.mix @ spaces.views(sense) * _SIMILARITY_SCALE for sense in senses},
    )
